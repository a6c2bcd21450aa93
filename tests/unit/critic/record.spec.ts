import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { NO_REMARKS, sheet } from '../../support/critic.js';
import { test } from './consultation.js';

const [OLD, NEW] = ['claude-opus-4-8', 'claude-opus-5-6'];
const by = (model: string): { tier: 'review'; model: string } => ({ tier: 'review', model });
const timeless = (text: string): string =>
  text.replace(/\d{4}-\d\d-\d\d/g, 'DATE').replace(/\b[0-9a-f]{12}\b/g, 'HASH');

test('every score is entered with its model, and is compared only within it', async ({ api, ask, folder }) => {
  api.reply(sheet(9), sheet(9), sheet(8.5));
  await ask(by(OLD), 1, { accessibility: 'axe: no findings' });
  api.always(sheet(6));
  const other = await ask(by(NEW), 2);
  expect([other.baseline, other.findings]).toEqual([undefined, []]);
  const same = await ask(by(OLD), 2);
  expect(same.findings.map(({ message }) => message)).toEqual([
    'The score fell from 9.0 (spread 0.5) to 6.0 (spread 0.0).',
  ]);
  await ask(by(OLD), 2);

  const text = timeless(folder.read(same.record ?? ''));
  expect(text).toMatch(/^<!-- design-gate record, format 1 -->\n\n# Design record: Bakery\n/);
  expect(text.slice(text.indexOf('## '))).toBe(`## Baselines

| Surface | Model | Median | Spread | Version | Date |
| --- | --- | --- | --- | --- | --- |
| home | ${OLD} | 9.0 | 0.5 | HASH | DATE |
| home | ${NEW} | 6.0 | 0.0 | HASH | DATE |

## Rounds

| Surface | Round | Date | Tier | Model | Median | Spread | Verdict | Accessibility | Version |
| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |
| home | 1 | DATE | review | ${OLD} | 9.0 | 0.5 | approved | axe: no findings | HASH |
| home | 2 | DATE | review | ${NEW} | 6.0 | 0.0 | approved | not checked | HASH |
| home | 3 | DATE | review | ${OLD} | 6.0 | 0.0 | approved | not checked | HASH |
`);
});

test("a person's notes and formatting survive, and any title stays text", async ({ api, ask, folder }) => {
  const surface = 'a | b\\ <img src=x> **c** `d` [e](f) &amp; ../価格 https://x.test/a_b\n# g';
  api.always(sheet(7));
  const { record = '' } = await ask('review', 1, { surface });
  const edited = folder.read(record).replace('## Rounds', 'Our *own* note.\n\n## History').replaceAll(' | ', '   |   ');
  folder.write({ [record]: `\ufeff${edited}\nThe end.\n`.replaceAll('\n', '\r\n') });

  api.always(sheet(8));
  expect((await ask('review', 2, { surface })).baseline?.median).toBe(7);
  expect((await ask('review', 3, { surface })).baseline?.median).toBe(8);
  const text = folder.read(record);
  expect(text).toMatch(/Our \*own\* note\.\r\n\r\n## History.*\| 3 \|.*\r\n\r\nThe end\.\r\n$/s);
  expect(text).not.toMatch(/[^\r]\n|[^\\]<img/);
});

test('a record that cannot be trusted stops the critic before any call, and is left alone', async ({
  api,
  ask,
  folder,
}) => {
  api.always(sheet(7));
  const { record = '' } = await ask('review', 1);
  const good = folder.read(record);
  const cases: [string, RegExp][] = [
    [good.replace('format 1', 'format 2'), /has format 2/],
    [`${good}<<<<<<< HEAD\n=======\n>>>>>>> main\n`, /merge conflict/],
    [good.replace('7.0', 'seven'), /baseline of "home" needs numbers/],
    ['# My own file\n', /not a design record/],
  ];
  for (const [text, cause] of cases) {
    folder.write({ [record]: text });
    await expect(ask('review', 2)).rejects.toThrow(cause);
    expect(folder.read(record)).toBe(text);
  }
  const pictures = record.replace(/\.md$/, '');
  folder.write({ [record]: good, [`${pictures}/${readdirSync(folder.path(pictures))[0]}`]: 'version https://git-lfs' });
  await expect(ask('spot', 2)).rejects.toThrow(/Git LFS/);
  expect(api.requests).toHaveLength(3);
});

test('surfaces that are judged at once all reach the record', async ({ api, ask, folder }) => {
  api.always({ json: NO_REMARKS });
  const surfaces = Array.from({ length: 10 }, (_, index) => `page ${index}`);
  const [first] = await Promise.all(surfaces.map((surface, index) => ask('spot', index, { surface })));
  const text = folder.read(first?.record ?? '');
  expect(surfaces.map((surface) => text.split(`| ${surface} |`).length - 1)).toEqual(surfaces.map(() => 2));
});
