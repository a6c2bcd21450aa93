import { chmodSync, symlinkSync } from 'node:fs';
import { expect } from '@playwright/test';
import { loadDesignFrom } from '../../../dist/design/load.js';
import { driveLoop } from '../../../dist/refine/drive.js';
import { Project } from '../../../dist/refine/workspace/project.js';
import { type Folder, test } from '../../support/folder.js';
import { expectUntouched, FILES, look, refine, start } from '../../support/scored.js';
import { gapAt, mark, mend, RED } from './mending.js';

const ROUTES = [
  '(shop)/a.css',
  '(old)/a.css',
  'shop/a.css',
  '[id]/a.css',
  'i/a.css',
  '[...all]/a.css',
  '@m/(.)x/a.scss',
];

function editable(folder: Folder, globs: string[]): string[] {
  const project = new Project(folder.root, globs);
  return project
    .editableFiles()
    .map((file) => project.name(file))
    .sort();
}

test('parentheses and brackets are part of a name, and still make patterns', ({ folder }) => {
  folder.write(Object.fromEntries(ROUTES.map((name) => [`app/${name}`, ''])));
  const matched = (...globs: string[]): string =>
    editable(folder, globs)
      .join(' ')
      .replace(/app\/|\/a\.s?css/g, '');
  expect(matched('app/(shop)')).toBe('(shop)');
  expect(matched('app/\\(shop\\)/*.css')).toBe('(shop)');
  expect(matched('app/[id]/**', '**/[...all]')).toBe('[...all] [id]');
  expect(matched('app/@m/(.)x/')).toBe('@m/(.)x');
  expect(matched('app/**', '!app/(old)', '!app/[id]')).toBe('(shop) @m/(.)x [...all] i shop');
  expect(matched('app/[h-j]*/*.(css|scss)')).toBe('i');
});

test('a link inside the project is followed, but not to what is ruled out or outside', async ({ folder }) => {
  folder.write({
    'site/src/own.css': '',
    'site/ui/b.css': '',
    'site/old/c.css': '',
    'site/DESIGN.md': '',
    'out.css': '',
  });
  const [source] = mark(folder, 'site/themes/real.css', 'a { ^color: red }');
  const links = {
    'a.css': '../themes/real.css',
    ui: '../ui',
    'c.css': '../old/c.css',
    'd.css': '../DESIGN.md',
    'e.css': '../../out.css',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, folder.path(`site/src/${name}`));
  const project = new Project(folder.path('site'), ['src/**/*.css', '!old']);
  expect(
    project
      .editableFiles()
      .map((file) => project.name(file))
      .sort(),
  ).toEqual(['src/own.css', 'themes/real.css', 'ui/b.css']);
  await mend(folder, [gapAt({ line: 1, ...source, file: 'site/src/a.css' }, [`color|${RED}`])], ['site/src']);
  expect(folder.read('site/themes/real.css')).toBe('a { color: #5b21b6 }');
});

test('a read-only file is left alone by tokens, and put back after an agent', async ({ folder }) => {
  folder.write(FILES);
  const [source] = mark(folder, 'src/a.css', 'a { ^color: red }');
  chmodSync(folder.path('src/a.css'), 0o444);
  expect(await mend(folder, [gapAt(source, [`color|${RED}`])])).toEqual(['src/a.css is read-only.']);
  const outcome = await refine(folder, `set(10); fs.chmodSync('src/a.css', 0o644); fs.writeFileSync('src/a.css', '')`);
  expect(outcome?.notes.join()).toContain('changed src/a.css, which may not be edited');
  expect(folder.read('src/a.css')).toBe('a { color: red }');
});

test('a stylesheet that gives the design some of its values is protected', async ({ folder }) => {
  folder.write({ ...FILES, 'src/globals.css': ':root { --ink: black }' });
  const source = { file: 'src/globals.css', line: 1 };
  const tokens = [{ group: 'color', name: 'ink', value: 'black', certain: true, supplied: true, source } as const];
  const loop = start(folder, `set(10); fs.writeFileSync('src/globals.css', '')`);
  const outcome = await driveLoop(loop, async () => ({ ...look(folder), design: { files: [], tokens } }));
  expect([outcome?.state, folder.read('src/globals.css')]).toEqual(['STAGNATED', ':root { --ink: black }']);
  expectUntouched(folder);
});

test("Tailwind's theme is one of the design's files only if the design takes values from it", async ({ folder }) => {
  const stated = '## Colors\n\n- Ink: #102030\n- Canvas: #ffffff\n\n## Components\n\n### Button\n\n';
  folder.write({
    'src/app.css': '@theme {\n  --color-brand: #5b21b6;\n}',
    'DESIGN.md': `${stated}- Primary: \`bg-brand\`\n`,
  });
  expect((await loadDesignFrom('DESIGN.md', folder.root)).files).toContain(folder.path('src/app.css'));
  folder.write({ 'DESIGN.md': `${stated}- Primary: background #102030, and never a \`var(--x)\`\n` });
  expect((await loadDesignFrom('DESIGN.md', folder.root)).files).toEqual([folder.path('DESIGN.md')]);
});
