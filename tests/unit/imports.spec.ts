import { execFileSync } from 'node:child_process';
import { expect, test } from '@playwright/test';

const LISTING_HOOK = `import { writeSync } from 'node:fs';
  export function load(url, context, next) { writeSync(1, url + '\\n'); return next(url, context); }`;

test('importing the matcher loads only what scoring needs', () => {
  const script = `import { register } from 'node:module';
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(LISTING_HOOK)}`)});
    await import('playwright-design-gate');`;
  const loaded = execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });

  expect(loaded).toContain('/dist/check/check.js');
  const heavy =
    /@anthropic-ai|@modelcontextprotocol|@terrazzo|@clack|\/(axe-core|hono|chokidar|execa|commander|pngjs|pixelmatch|parse5|fflate)\//;
  const ofOtherJobs = /\/dist\/(cli|watch|mcp|workbench|sources|reference|site|annotations)\//;
  expect(loaded.split('\n').filter((url) => heavy.test(url) || ofOtherJobs.test(url))).toEqual([]);
});
