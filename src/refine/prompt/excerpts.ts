import { readFileSync } from 'node:fs';
import { groupBy, memoize, sumBy } from '../../model/collections.js';
import type { Location } from '../../model/location.js';
import { plain } from '../../report/text.js';

const MOST = { line: 240, block: 240, children: 400, rule: 240 };
const HEADING = /^#{1,6}\s/;
const WHOLE_RULE = /^[^{<]+\{.*\}\s*$/;

/** Chooses the lines, by index, that explain the one at `at`. */
export type Context = (lines: string[], at: number, file: string) => number[];

/** The line with its heading, table header and parent keys, and the rest of its block if that is short. */
export const designSection: Context = (lines, at) => {
  const heading = lines.findLastIndex((line, index) => index <= at && HEADING.test(line));
  const [top = at] = run(lines, at, (line) => line.startsWith('|'));
  const depth = indentOf(lines[at]);
  const block = run(lines, at, (line) => /\w|\|/.test(line) && !HEADING.test(line) && indentOf(line) >= depth);
  const children = run(lines, at, (line) => indentOf(line) > depth).filter((index) => index > at);
  const ifWithin = (most: number, indexes: number[]): number[] => (sizeOf(lines, indexes) <= most ? indexes : []);
  const fitting = [...ifWithin(MOST.block, block), ...ifWithin(MOST.children, children)];
  return [heading, top, ...parentsOf(lines, at), at, ...fitting];
};

/** The line with the selectors and at-rules around it, and its neighbours if they are short and it is no whole rule. */
export const surroundings: Context = (lines, at) => {
  const around = (reach: number): number[] => Array.from({ length: 2 * reach + 1 }, (_, step) => at - reach + step);
  const reaches = WHOLE_RULE.test(lines[at] ?? '') ? [] : [around(2), around(1)];
  const fitting = reaches.find((indexes) => sizeOf(lines, indexes) <= MOST.rule) ?? [];
  return [...parentsOf(lines, at).filter((index) => lines[index]?.trimEnd().endsWith('{')), at, ...fitting];
};

/** Numbered lines under each file's name, every line once. `pathOf` gives nothing for a file that may not be quoted. */
export function excerpts(places: Location[], context: Context, pathOf: (file: string) => string | undefined): string {
  const linesOf = memoize((file: string) => readLines(pathOf(file)));
  const files = groupBy(
    places.filter(({ file, line }) => line <= linesOf(file).length),
    ({ file }) => file,
  );
  return [...files]
    .flatMap(([file, wanted]) => {
      const lines = linesOf(file);
      const indexes = new Set(wanted.flatMap(({ line }) => context(lines, line - 1, file)));
      const quoted = [...indexes]
        .sort((a, b) => a - b)
        .flatMap((index) => {
          const columns = wanted.filter(({ line }) => line === index + 1).map(({ column = 1 }) => column);
          const text = lines[index] ?? '';
          const parts = text.trim() ? (columns.length > 0 ? columns : [1]).map((column) => near(text, column)) : [];
          return [...new Set(parts)].map((part) => `${index + 1}\t${part}`);
        });
      return [plain(file), ...quoted];
    })
    .join('\n');
}

/** Of a minified line, the part at the column. Indentation stays, because an edit has to match it. */
function near(line: string, column: number): string {
  const start = line.length <= MOST.line ? 0 : Math.max(0, column - 1 - MOST.line / 3);
  const part = line.slice(start, start + MOST.line);
  const text = part.match(/^[ \t]*/)?.[0] + plain(part.replace(/\p{Cs}/gu, ''), MOST.line);
  return `${start > 0 ? '…' : ''}${text}${start + MOST.line < line.length ? '…' : ''}`;
}

/** The line and the unbroken run of lines on either side that belong with it. */
function run(lines: string[], at: number, belongs: (line: string) => boolean): number[] {
  let [first, last] = [at, at];
  while (first > 0 && belongs(lines[first - 1] ?? '')) first--;
  while (last < lines.length - 1 && belongs(lines[last + 1] ?? '')) last++;
  return Array.from({ length: last - first + 1 }, (_, step) => first + step);
}

function parentsOf(lines: string[], at: number): number[] {
  const parents: number[] = [];
  for (let [index, depth] = [at - 1, indentOf(lines[at])]; index >= 0 && depth > 0; index--) {
    if (!lines[index]?.trim() || indentOf(lines[index]) >= depth) continue;
    depth = indentOf(lines[index]);
    parents.push(index);
  }
  return parents;
}

function indentOf(line = ''): number {
  return Math.max(0, line.search(/\S/));
}

function sizeOf(lines: string[], indexes: number[]): number {
  return sumBy(indexes, (index) => lines[index]?.length ?? 0);
}

function readLines(file: string | undefined): string[] {
  try {
    return file ? new TextDecoder().decode(readFileSync(file)).split(/\r?\n/) : [];
  } catch {
    return [];
  }
}
