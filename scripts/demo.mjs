// Runs the refine loop on a scratch copy of examples/landing, so that the checkout stays as it is.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findBrowser } from '../dist/run/find-browser.js';
import { installInto } from './scratch-install.mjs';

const repository = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'design-gate-demo-'));
const leftovers = ['node_modules', '.pdl', 'test-results'];

cpSync(join(repository, 'examples/landing'), scratch, {
  recursive: true,
  filter: (file) => !leftovers.includes(basename(file)),
});
writeFileSync(join(scratch, 'package.json'), '{ "private": true, "type": "module" }\n');
installInto(scratch);

// Editing a scratch copy is safe on CI too.
const env = { ...process.env, CI: undefined, DESIGN_GATE_BROWSER: findBrowser() };
const playwright = join(repository, 'node_modules/@playwright/test/cli.js');

console.log('examples/landing has drifted from its DESIGN.md. Running "npx playwright test" on a copy of it.');
const { status } = spawnSync(process.execPath, [playwright, 'test'], { cwd: scratch, env, stdio: 'inherit' });
console.log(`\nThe copy is in ${scratch}. Its .pdl folder holds each round's gaps, screenshots and diff.`);
process.exitCode = status ?? 1;
