import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { node, REPOSITORY } from '../support/child.js';
import { test } from '../support/folder.js';

const read = (name: string): string => readFileSync(join(REPOSITORY, name), 'utf8');

const [table = ''] = read('docs/architecture.md').match(/^\| Folder +\|.*?\n\n/ms) ?? [];
const LAYERS = Array.from(table.matchAll(/^\| `(\w+)\/`/gm), ([, name]) => name);

test('the documented layers are the folders of src', () => {
  const folders = readdirSync(join(REPOSITORY, 'src'), { withFileTypes: true }).filter((one) => one.isDirectory());
  expect(folders.map(({ name }) => name).sort()).toEqual(LAYERS.toSorted());
});

test('Biome refuses every import of a later layer, from any depth, and no other', async ({ folder }) => {
  const forbidden: string[] = [];
  for (const [rank, layer] of LAYERS.entries()) {
    for (const depth of [1, 2, 3, 4]) {
      const file = `src/${layer}/${'inner/'.repeat(depth - 1)}file.ts`;
      const up = '../'.repeat(depth);
      const targets = [...LAYERS.map((other) => `${up}${other}/a.js`), `${up}index.js`, 'playwright-design-gate'];
      const lines = targets.map((target) => (depth === 2 ? `await import('${target}');` : `import '${target}';`));
      folder.write({ [file]: lines.join('\n') });
      forbidden.push(...targets.flatMap((_, index) => (index > rank ? `${file}:${index + 1}` : [])));
    }
  }
  const { overrides } = JSON.parse(read('biome.json'));
  folder.write({ 'biome.json': JSON.stringify({ overrides }) });
  const biome = join(REPOSITORY, 'node_modules/@biomejs/biome/bin/biome');
  const { stdout } = await node([biome, 'lint', '--reporter=github', '--max-diagnostics=none', 'src'], folder.root);
  const refused = String(stdout).matchAll(/noRestrictedImports,file=.*?(src[\\/][^,]+),line=(\d+)/g);
  expect(Array.from(refused, ([, file = '', line]) => `${file.replaceAll('\\', '/')}:${line}`).sort()).toEqual(
    forbidden.sort(),
  );
});

test('only model/write.ts writes files', () => {
  const writers = readdirSync(join(REPOSITORY, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts') && /(write|append|copy)File|createWriteStream/.test(read(`src/${name}`)))
    .map((name) => name.replaceAll('\\', '/'));
  expect(writers.sort()).toEqual(['model/write.ts']);
});
