// A plugin is installed as a copy, without dependencies. So this starts the project's own design-gate,
// which also gives an agent the same verdict as the project's tests.
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const root = resolve(process.env.DESIGN_GATE_ROOT || process.env.CLAUDE_PROJECT_DIR || '.');

function findPackage() {
  try {
    return dirname(createRequire(join(root, 'package.json')).resolve('playwright-design-gate/package.json'));
  } catch {
    console.error(`playwright-design-gate is not installed in ${root}. Install it there, with @playwright/test.`);
    process.exit(3);
  }
}

process.argv.splice(2, Number.POSITIVE_INFINITY, 'mcp', '--root', root);
await import(pathToFileURL(join(findPackage(), 'dist/cli/main.js')).href);
