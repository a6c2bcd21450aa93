import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { outcomeMarkdown } from '../../../dist/refine/records/markdown.js';
import { gapLine, mergeGaps } from '../../../dist/report/gaps.js';
import { formatResult } from '../../../dist/report/summary.js';
import { fenced, formatScore } from '../../../dist/report/text.js';
import { gapOf, resultOf } from '../../support/results.js';

test('a gap line states the goal and the place', () => {
  expect(gapLine(gapOf({ token: 'primary' }))).toBe(
    'colors: button-primary background-color #aa3355 → #5b21b6 (primary) app.css:4',
  );
});

test('a gap line is one line of at most 15 words, whatever the values', () => {
  const text = fc.oneof(fc.lorem({ maxCount: 30 }), fc.string({ unit: 'binary' }));
  const property = fc.property(text, text, text, text, (current, target, role, file) => {
    const occurrences = [{ selector: 'p', count: 1, source: { file, line: 1 } }];
    const line = gapLine(gapOf({ current, target, role, token: role, occurrences }));
    return line.split(/\s+/).length <= 15 && line.includes('→') && !/\p{Cc}/u.test(line);
  });
  expect(fc.check(property, { seed: 1 }).counterexample).toBeNull();
});

test('merged gaps hold each cause once, worst first', () => {
  const [minor, blocker] = [gapOf({ role: 'card', severity: 'minor' }), gapOf()];
  expect(mergeGaps([[minor], [blocker, minor]])).toEqual([blocker, minor]);
});

test('the summary says why a high score fails, where to edit and what went unchecked', () => {
  const result = { ...resultOf(9.6, [gapOf({ widths: [375] })]), unchecked: [{ what: 'motion', why: 'no tokens' }] };
  result.criteria.motion.score = null;
  const text = formatResult(result, 'blocker');
  expect(text).toContain('Score 9.6 meets the gate of 9.0, but 1 blocker fails at any score.');
  expect(text).toMatch(/#aa3355 → #5b21b6 at 375px \[role-color\]\n +app\.css:4 {2}\.buy/);
  expect(text).toMatch(/motion +- {2}not checked/);
  expect(text).toContain('motion: no tokens');
});

test('FAILED.md says why a high score fails, and gives widths, quotes, pages and known gaps', () => {
  const gaps = [gapOf({ widths: [375], quote: 'Buttons are violet' }), gapOf({ role: 'h1', accepted: true })];
  const result = {
    ...resultOf(9.93, gaps),
    waivers: [
      { reason: 'A logo', waived: ['palette/color/red'] },
      { gap: 'radius', reason: 'Old', waived: [] },
    ],
  };
  const ending = { state: 'FAILED', reason: 'The gate failed.' } as const;
  const assertions = [...'abcdefg'].map((title) => ({
    ...ending,
    title,
    result,
    failOn: 'blocker' as const,
    scores: [],
  }));
  const text = outcomeMarkdown({ ...ending, assertions, edited: [], notes: [] });
  expect(text).toMatch(/## Notices\n\n```text\nUnused waiver: radius/);
  expect(text).toContain('| a | FAILED (1 blocker fails at any score) |');
  expect(text).toMatch(/app\.css:4\n +at 375px\n +"Buttons are violet"\n +on a, b, c, d, e, f, g\n/);
  expect(text).toMatch(/## Known and waived gaps[^#]*known +colors: h1 .*waived +palette\/color\/red: "A logo"/s);
});

test('text from the page stays text', () => {
  const hostile = '\u001b[2J\u009b31m\r\nPASS\u202e';
  const gap = gapOf({ current: hostile, occurrences: [{ selector: hostile, count: 1, note: hostile }] });
  const text = formatResult(resultOf(5, [gap]), 'blocker');
  expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(text).not.toMatch(/^PASS/m);
  expect(fenced('```\n# escape')).toBe('````text\n```\n# escape\n````');
});

test('a score just under the gate is not rounded up to it', () => {
  expect([8.96, 9, 10].map(formatScore)).toEqual(['8.96', '9.0', '10.0']);
});
