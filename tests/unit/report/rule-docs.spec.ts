import { existsSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { BUILT_IN, FIXED } from '../../../dist/check/levels.js';
import { summaryOf } from '../../../dist/report/rule-docs.js';
import { formatResult } from '../../../dist/report/summary.js';
import { checkOf, gapOf } from '../../support/results.js';
import { ENTRIES, INTRODUCTION } from '../../support/rules-page.js';

const messageFor = (...rules: string[]): string => {
  const gaps = rules.map((rule, index) => gapOf({ rule, id: `${rule}/${index}` }));
  return formatResult(checkOf(5, gaps).result, 'blocker');
};

test('every rule has an entry, a link in the index, and the line that turns it off', () => {
  expect(ENTRIES.map(({ id }) => id).sort()).toEqual([...BUILT_IN, ...FIXED].sort());
  for (const { id, text } of ENTRIES) {
    expect(INTRODUCTION).toContain(`[\`${id}\`](#${id})`);
    expect(text).toMatch(FIXED.includes(id) ? /can't/ : new RegExp(`\`rules: \\{ '?${id}'?: 'off' \\}\``));
  }
  expect(ENTRIES.filter(({ wrong, right }) => !wrong || !right).map(({ id }) => id)).toEqual(['site', 'annotation']);
});

test('a message names the rule of each gap, and leads to the entries of the built-in ones', () => {
  const message = messageFor('palette', 'our-own', 'spacing', 'palette');
  expect(message.match(/(?<= \[)[\w-]+(?=\]$)/gm)).toEqual(['palette', 'our-own', 'spacing', 'palette']);
  const [, file = '', anchors] = message.match(/Rules explained: (.+?rules\.md)(.+)/) ?? [];
  expect([existsSync(file), anchors]).toEqual([true, '#palette, #spacing']);
  expect(messageFor('our-own')).not.toContain('rules.md');
});

test('each rule has a summary for the reports, in whole sentences and with no link', () => {
  for (const rule of [...BUILT_IN, ...FIXED]) {
    expect(summaryOf(rule), rule).toMatch(/^[A-Z].+\.$/);
    expect(summaryOf(rule), rule).not.toContain('](');
  }
});
