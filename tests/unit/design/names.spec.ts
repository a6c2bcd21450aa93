import { expect } from '@playwright/test';
import { loadDesignFrom } from '../../../src/design/load.js';
import { listSystems, shortPath } from '../../../src/design/systems/library.js';
import { test } from '../../support/folder.js';
import { values } from './read.js';

test("a file beats the project's system, which beats a brand's", async ({ folder }) => {
  const colors = async (): Promise<string[]> => values(await loadDesignFrom('linear', folder.root), 'color');
  expect((await colors()).length).toBeGreaterThan(10);
  folder.write({ 'design-systems/linear/DESIGN.md': '- Ink: #111111' });
  expect(await colors()).toEqual(['#111111']);
  folder.write({ linear: '- Ink: #222222' });
  expect(await colors()).toEqual(['#222222']);
});

test('only a system that comes with the package is cited by a short path', async ({ folder }) => {
  folder.write({ 'design-systems/house/DESIGN.md': '- Ink: #111111' });
  const cited = async (name: string): Promise<string> =>
    shortPath((await loadDesignFrom(name, folder.root)).tokens[0]?.source.file ?? '');
  expect(await Promise.all(['editorial', 'stripe', 'house'].map(cited))).toEqual([
    'editorial/DESIGN.md',
    'stripe.md',
    'design-systems/house/DESIGN.md',
  ]);
});

test('an unknown name gets suggestions', async ({ folder }) => {
  await expect(loadDesignFrom('strpie', folder.root)).rejects.toThrow('Did you mean "stripe"');
});

test('the brand systems are all listed, and a sample of them has colours, families and sizes', async ({ folder }) => {
  const brands = (await listSystems(folder.root)).filter(({ from }) => from === 'getdesign');
  expect(brands).toHaveLength(76);
  for (const { name } of brands.filter((_, index) => index % 15 === 0)) {
    const groups = (await loadDesignFrom(name, folder.root)).tokens.map(({ group }) => group);
    expect(groups, name).toEqual(expect.arrayContaining(['color', 'fontFamily', 'fontSize']));
  }
});
