import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });

// The code that runs in the page is sent there as one script.
rmSync('dist/capture/in-page', { recursive: true, force: true });
buildSync({
  entryPoints: ['src/capture/in-page/probe.ts'],
  outfile: 'dist/capture/probe.bundle.js',
  bundle: true,
  globalName: 'bundle',
  target: 'es2022',
});
cpSync('src/report/html/styles', 'dist/report/html/styles', { recursive: true });
chmodSync('dist/cli/main.js', 0o755);
