import { readFileSync } from 'node:fs';
import { parseStyleFile, STYLESHEET, WITH_STYLE_BLOCKS } from '../../locate/styles/style-file.js';
import type { Token } from '../../model/design.js';
import type { Gap } from '../../model/result.js';
import { plain, someOf } from '../../report/text.js';
import { kindOf, sameValue } from '../implementers/tokens/kinds.js';
import { definitionsIn, isGlobal } from '../implementers/tokens/themes.js';
import { statsOf } from '../workspace/snapshot.js';

const MOST = { colors: 30, variables: 40 };

/** The design's colours, if the agent has to choose one. */
export function paletteFor(gaps: Gap[], tokens: Token[]): string {
  const colors = gaps.some(leavesColorOpen) ? tokens.filter(({ group }) => group === 'color') : [];
  return someOf(
    colors.map(({ name, value, theme }) => `${name} ${value}${theme ? ` (${theme})` : ''}`),
    MOST.colors,
  );
}

/** The custom properties of these files that hold a value which the gaps may need. */
export function variablesFor(gaps: Gap[], tokens: Token[], paths: string[]): string {
  const palette = gaps.some(leavesColorOpen) ? tokens.filter(({ group }) => group === 'color') : [];
  const wanted = [
    ...gaps.flatMap(({ occurrences }) => occurrences.flatMap(({ changes = [] }) => changes.slice(0, 1))),
    ...palette.map(({ value }) => ({ property: 'color', from: value, to: value })),
  ];
  const definitions = [...new Set(paths)]
    .filter((path) => STYLESHEET.test(path) || WITH_STYLE_BLOCKS.test(path))
    .flatMap((path) => parseStyleFile(path, readText(path)) ?? [])
    .flatMap(definitionsIn)
    .filter((one) => isGlobal(one) && wanted.some((change) => sameValue(kindOf(change), one.value, change.to)));
  return someOf(
    definitions.map(({ prop, value }) => `${prop}: ${plain(value, 60)}`),
    MOST.variables,
  );
}

function leavesColorOpen({ criterion, occurrences }: Gap): boolean {
  return criterion === 'colors' && occurrences.some(({ changes }) => !changes);
}

function readText(path: string): string {
  return statsOf(path)?.isFile() ? new TextDecoder().decode(readFileSync(path)) : '';
}
