import { expect } from '@playwright/test';
import { compareWithBaseline, writeBaseline } from '../../dist/check/baseline/compare.js';
import { BaselineFile } from '../../dist/check/baseline/file.js';
import { loadDesignFrom } from '../../dist/design/load.js';
import { locationIn } from '../../dist/locate/lines.js';
import type { DesignResult, Gap } from '../../dist/model/result.js';
import { formatNotices } from '../../dist/report/notices.js';
import { DESIGN } from '../support/bakery.js';
import { type Folder, test } from '../support/folder.js';
import { gapOf, resultOf } from '../support/results.js';

const WIDTHS = [320, 768, 1280];

interface State {
  /** Each `color:` in them is an occurrence of the one gap. */
  files?: Record<string, string>;
  gap?: Partial<Gap>;
  design?: string;
}

/** The result for `after`, beside a baseline that was written for `before`. */
async function compare(folder: Folder, before: State | undefined, after: State): Promise<DesignResult> {
  const file = new BaselineFile(true, folder.root);
  const stage = async ({ files = {}, gap, design = DESIGN }: State) => {
    folder.write(files);
    const occurrences = Object.entries(files).flatMap(([name, text]) =>
      [...text.matchAll(/color:/g)].map(({ index }) => ({
        selector: 'p',
        count: 1,
        source: locationIn({ file: name, text }, index),
      })),
    );
    const found = { ...resultOf(9, [gapOf({ occurrences, ...gap })]), widths: WIDTHS };
    return { found, terms: { file, design: await loadDesignFrom(design, folder.root), root: folder.root } };
  };
  if (before) await stage(before).then(({ found, terms }) => writeBaseline(found, terms));
  const { found, terms } = await stage(after);
  return { ...found, ...compareWithBaseline(found, await file.read(), terms) };
}

test('an accepted value is new in one more declaration, and not in one that is renamed or moved', async ({
  folder,
}) => {
  const before = { files: { 'a.css': '.lead {\r\n  /* { */ color: red }' } };
  const moved = await compare(folder, before, { files: { 'b.css': '\n\n.intro { color: red }' } });
  expect(moved.gaps).toMatchObject([{ accepted: true }]);
  expect(Object.values(JSON.parse(folder.read('design-baseline.json')).gaps)).toEqual([{ places: ['a.css .lead'] }]);

  const spread = await compare(folder, before, { files: { 'a.css': '.card p { color: red }\n.lead{color:red}' } });
  expect(spread.gaps[0]?.accepted).toBeUndefined();
  expect(spread.gaps[0]?.occurrences).toMatchObject([
    { source: { line: 1 }, note: expect.stringContaining('elsewhere') },
  ]);
});

test('one more row that is styled like the others is no new declaration', async ({ folder }) => {
  const row = (id: number): string => `<li id="row-${id}" style="color: red" onClick={() => go(${id})}>Row</li>\n`;
  const before = { files: { 'a.html': row(1) } };
  expect((await compare(folder, before, { files: { 'a.html': row(1) + row(2) } })).gaps[0]?.accepted).toBe(true);
  const { gaps } = await compare(folder, before, { files: { 'a.html': `${row(1)}<h2 style="color: red">` } });
  expect(gaps[0]?.occurrences).toMatchObject([{ source: { line: 2 } }]);
});

test('a baseline that was written without source lines accepts any declaration', async ({ folder }) => {
  const before = { gap: { occurrences: [{ selector: 'p', count: 2 }] } };
  const { gaps } = await compare(folder, before, { files: { 'a.css': 'a { color: red } b { color: red }' } });
  expect(gaps[0]?.accepted).toBe(true);
});

test('accepted breakage is new at a width that was sound', async ({ folder }) => {
  const at = (...widths: number[]): State => ({ gap: { criterion: 'responsive', widths } });
  const newAt = async (before: State, after: State): Promise<number[]> =>
    (await compare(folder, before, after)).gaps.flatMap(({ accepted, widths }) => (accepted ? [] : widths));
  expect(await newAt(at(320), at(320, 768))).toEqual([768]);
  expect(await newAt(at(320, 768), at(768))).toEqual([]);
  // Of these the baseline judged none, and only 1000 lies between two sound widths.
  expect(await newAt(at(320), at(280, 390, 1000, 1920))).toEqual([1000]);
  const swept = { gap: { ...at(800, 840, 900).gap, ranges: [[800, 900]] as [number, number][] } };
  expect(await newAt(swept, at(790, 850))).toEqual([]);
});

test('a new page starts from an empty baseline, and a change of a token is announced', async ({ folder }) => {
  const fresh = await compare(folder, undefined, {});
  expect([fresh.gaps[0]?.accepted, folder.has('design-baseline.json')]).toEqual([undefined, false]);
  expect(formatNotices(fresh)).toEqual([expect.stringContaining('There is no baseline at design-baseline.json')]);

  expect(formatNotices(await compare(folder, {}, { design: `${DESIGN}\nWarm and plain.` }))).toEqual([]);
  const design = DESIGN.replace('primary: "#7c2d12"', 'accent: "#c026d3"\n  primary: "#1d4ed8"');
  expect(formatNotices(await compare(folder, {}, { design }))).toEqual([
    expect.stringContaining('color primary #7c2d12 → #1d4ed8, color accent #c026d3 (added).'),
  ]);
});

test('a colour is accepted in the notation that an earlier baseline has for it', async ({ folder }) => {
  for (const written of ['oklch(0.623 0.214 259.815)', 'lab(54.1736 13.3369 -74.6839)']) {
    const before = { gap: { id: `palette/color/${written}` } };
    const { gaps, baseline } = await compare(folder, before, { gap: { id: 'palette/color/#2b7fff' } });
    expect([gaps[0]?.accepted, baseline?.closed]).toEqual([true, []]);
  }
});

test('a gap is not called closed while its value is part of a new one', async ({ folder }) => {
  const before = { gap: { id: 'palette/color/#c026d3', property: 'color' } };
  const closedBy = async (id: string) =>
    (await compare(folder, before, { gap: { id, property: 'color' } })).baseline?.closed;
  expect(await closedBy('role-color/heading/color/#c026d3')).toEqual([]);
  expect(await closedBy('role-color/heading/color/#1d4ed8')).toEqual([before.gap.id]);
});
