// Installs what a fresh clone lacks: dependencies, the build and a browser. It imports no dependency until they are there.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function run(program, args, options = {}) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === 'win32' && program === 'npm';
  return spawnSync(program, args, { stdio: 'inherit', shell, ...options }).status === 0;
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

function hasDependencies() {
  const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const names = Object.keys({ ...dependencies, ...devDependencies });
  return names.every((name) => existsSync(join('node_modules', name, 'package.json')));
}

function isBuilt() {
  const built = statSync('dist/cli/main.js', { throwIfNoEntry: false });
  const sources = readdirSync('src', { recursive: true }).map((name) => join('src', name));
  // The build sets the command's mode as its last step.
  const finished = built && (process.platform === 'win32' || (built.mode & 0o100) !== 0);
  return (
    finished &&
    [...sources, 'tsconfig.json', 'scripts/build.mjs', 'scripts/vendor.mjs'].every(
      (file) => statSync(file).mtimeMs < built.mtimeMs,
    )
  );
}

function installFromDebian(...packages) {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return;
  console.log(`Installing Debian's ${packages.join(', ')}.`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], { env });
}

if (!hasDependencies()) {
  console.log('Installing dependencies.');
  if (!run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'])) fail('"npm ci" failed: see above.');
}
if (!isBuilt() && !run(process.execPath, ['scripts/build.mjs'])) fail('The build failed: see above.');

const { findBrowser } = await import('../dist/run/find-browser.js');
if (!findBrowser()) {
  console.log("No browser was found. Installing Playwright's Chromium.");
  run(process.execPath, ['node_modules/@playwright/test/cli.js', 'install', 'chromium'], { timeout: 300_000 });
}
if (!findBrowser()) installFromDebian('chromium', 'fonts-liberation');
if (!findBrowser()) {
  fail('No browser could be installed. Install Chrome or Chromium, and put it on PATH or in DESIGN_GATE_BROWSER.');
}
// The tests open hundreds of pages, which takes a whole browser several times as long.
if (process.argv.includes('--for-tests') && findBrowser() === '/usr/bin/chromium' && !process.env.DESIGN_GATE_BROWSER) {
  installFromDebian('chromium-headless-shell');
}
if (process.argv.includes('--with-oldest-playwright')) {
  const flags = ['--no-package-lock', '--no-audit', '--no-fund'];
  if (!run('npm', ['install', ...flags], { cwd: 'tests/oldest-playwright' })) fail('"npm install" failed: see above.');
}
