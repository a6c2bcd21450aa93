import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { expect, test } from '@playwright/test';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';
import { REPOSITORY } from '../support/child.js';

const LISTING_HOOK = `import { writeSync } from 'node:fs';
  export function load(url, context, next) { writeSync(1, url + '\\n'); return next(url, context); }`;

test('importing the matcher loads only what scoring needs', () => {
  const script = `import { register } from 'node:module';
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(LISTING_HOOK)}`)});
    await import('playwright-design-gate');`;
  const loaded = execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });

  expect(loaded).toContain('/dist/check/check.js');
  // A bundled package has its name in its path too, so the pattern below finds it.
  expect(loaded).toContain('/css-tree/');
  const heavy =
    /@anthropic-ai|@modelcontextprotocol|@terrazzo|@clack|\/(axe-core|hono|chokidar|execa|commander|pngjs|pixelmatch|parse5|fflate)\//;
  const ofOtherJobs = /\/dist\/(cli|watch|mcp|workbench|sources|reference|site|annotations)\//;
  expect(loaded.split('\n').filter((url) => heavy.test(url) || ofOtherJobs.test(url))).toEqual([]);
});

// This one needs "npm run build": the compiler alone leaves the imports of bundled packages as they are.
test('the build imports only packages that an install brings', async () => {
  const { name, dependencies, peerDependencies } = JSON.parse(readFileSync(`${REPOSITORY}/package.json`, 'utf8'));
  const installed = [name, ...Object.keys({ ...dependencies, ...peerDependencies })];
  const { metafile } = await build({
    absWorkingDir: REPOSITORY,
    entryPoints: globSync('dist/**/*.js', { cwd: REPOSITORY }),
    bundle: true,
    external: ['*'],
    platform: 'node',
    format: 'esm',
    outdir: 'unwritten',
    write: false,
    metafile: true,
    logLevel: 'silent',
  });
  const imported = Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  const packages = imported.filter((path) => !path.startsWith('.') && !isBuiltin(path));

  expect(packages).toContain('zod');
  expect(packages.filter((path) => !installed.some((one) => `${path}/`.startsWith(`${one}/`)))).toEqual([]);
});
