import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { licencesOf } from './licences.mjs';
import { bundleLibraries } from './vendor.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });

// An editor shows each option's help, which the compiler leaves out of a type that comes from a schema.
for (const [file, name] of [
  ['model/options', 'matchOptionsSchema'],
  ['refine/options', 'loopOptionsSchema'],
]) {
  const { shape } = (await import(`../dist/${file}.js`))[name];
  const withHelp = (line, key) => (shape[key] ? `    /** ${shape[key].description} */\n${line}` : line);
  const types = `dist/${file}.d.ts`;
  // The compiler also names the package that declares a type, which a strict package manager doesn't let us import.
  const declared = readFileSync(types, 'utf8').replaceAll('import("playwright-core")', 'import("@playwright/test")');
  writeFileSync(types, declared.replace(/^ {4}(\w+): z\./gm, withHelp));
}

// The code that runs in the page is sent there as one script for the check, and one for its screenshots.
rmSync('dist/capture/in-page', { recursive: true, force: true });
buildSync({
  entryPoints: {
    'capture/probe.bundle': 'src/capture/in-page/probe.ts',
    'report/finder.bundle': 'src/report/finder.ts',
  },
  outdir: 'dist',
  bundle: true,
  globalName: 'bundle',
  target: 'es2022',
});

// The workbench's page comes with its libraries and fonts, and so with their licences.
for (const folder of ['ui', 'overlay']) rmSync(`dist/workbench/${folder}`, { recursive: true, force: true });
const forBrowser = {
  outdir: 'dist/workbench/static',
  entryNames: '[name]',
  bundle: true,
  minify: true,
  target: 'es2022',
};
buildSync({ ...forBrowser, entryPoints: ['src/workbench/overlay/overlay.ts', 'src/workbench/ui/shared-stream.ts'] });
const { metafile } = buildSync({
  ...forBrowser,
  entryPoints: ['src/workbench/ui/app.tsx', 'src/workbench/ui/styles/app.css'],
  format: 'esm',
  loader: { '.woff2': 'file' },
  metafile: true,
});
writeFileSync('dist/workbench/static/LICENSES.txt', licencesOf(metafile));

await bundleLibraries();
cpSync('src/report/html/styles', 'dist/report/html/styles', { recursive: true });
chmodSync('dist/cli/main.js', 0o755);
