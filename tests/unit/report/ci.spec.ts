import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import type { Gap } from '../../../dist/model/result.js';
import { tellGitHub } from '../../../dist/report/github.js';
import { pagesOf, type RunOutcome, shareGaps } from '../../../dist/report/run.js';
import { formatSarif } from '../../../dist/report/sarif.js';
import { formatResult } from '../../../dist/report/summary.js';
import { test } from '../../support/folder.js';
import { HOSTILE, HOSTILE_AS_TEXT, hostileGap } from '../../support/hostile.js';
import { gapOf, resultOf } from '../../support/results.js';

const MEBIBYTE = 1024 * 1024;
const environment = { ...process.env };

test.beforeEach(({ folder }) => {
  folder.write({ '.git/HEAD': '', 'summary.md': '', 'web/DESIGN.md': '' });
  Object.assign(process.env, { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: folder.path('summary.md') });
});

test.afterEach(() => {
  process.env = { ...environment };
});

function runOf(pages: Record<string, Gap[]>): RunOutcome {
  const assertions = Object.entries(pages).map(([title, gaps]) => ({ title, result: resultOf(9.5, gaps) }));
  return { state: 'FAILED', reason: 'The gate failed.', assertions };
}

const at = (file: string, line: number, selector = 'p'): Gap['occurrences'] => [
  { selector, count: 1, source: { file, line, column: 3 } },
];

test('a cause on many pages is one gap, and goes before a rarer one', () => {
  const shared = (selector: string, width: number): Gap =>
    gapOf({ occurrences: at('a.css', 4, selector), widths: [width] });
  const run = runOf({ home: [gapOf({ role: 'h1' }), shared('.buy', 1280)], shop: [shared('.cart', 375)] });
  const [first, ...rest] = shareGaps(pagesOf(run));
  expect(first?.gap).toMatchObject({ widths: [375, 1280], occurrences: [{ count: 2, source: { line: 4 } }] });
  expect([first?.pages.length, rest.length]).toEqual([2, 1]);
});

test('annotations come worst first, ten of a kind, with paths from the top of the repository', ({ folder }) => {
  const many = (severity: Gap['severity'], count: number): Gap[] =>
    Array.from({ length: count }, (_, n) => gapOf({ role: severity + n, severity, occurrences: at('a,b.css', n + 1) }));
  const run = runOf({ home: [...many('blocker', 2), ...many('major', 20), ...many('minor', 20)] });
  const lines = tellGitHub(run, folder.path('web'));
  expect(lines[0]).toBe(
    '::error file=web/a%2Cb.css,line=1,col=3,title=Design gate%3A colors blocker::' +
      'blocker0 background-color: #aa3355 → #5b21b6%0Ap%0AIn home',
  );
  const kinds = lines.map((line) =>
    line
      .match(/^::(\w+) .*colors (\w+)::/)
      ?.slice(1)
      .join(' '),
  );
  expect(kinds).toEqual([
    ...Array(2).fill('error blocker'),
    ...Array(8).fill('error major'),
    ...Array(10).fill('warning minor'),
  ]);
  expect(folder.read('summary.md')).toContain('## The page fails the design gate');
});

test("a gap in someone else's stylesheet is marked on the design's line, and an accepted one not at all", ({
  folder,
}) => {
  const remote = gapOf({ occurrences: at('https://cdn.example/a.css', 9), design: { file: 'DESIGN.md', line: 7 } });
  const lines = tellGitHub(runOf({ home: [remote, gapOf({ role: 'h1', accepted: true })] }), folder.path('web'));
  expect(lines).toEqual([expect.stringContaining('file=web/DESIGN.md,line=7,')]);
});

test('a difference between pages is an error only where it fails one', ({ folder }) => {
  const levelsWith = (facts: Partial<Gap>): string[] => {
    const run = runOf({ home: [gapOf(), gapOf({ role: 'footer', rule: 'site', ...facts })] });
    return tellGitHub(run, folder.root).map((line) => line.slice(2, line.indexOf(' ')));
  };
  expect(levelsWith({})).toEqual(['error', 'error']);
  expect(levelsWith({ advisory: true })).toEqual(['error', 'warning']);
  expect(levelsWith({ severity: 'major' })).toEqual(['error', 'warning']);
  expect(folder.read('summary.md')).toContain('ITERATE<br><code>1 blocker fails at any score</code>');
});

test("a gap's theme, quote and dispute are in the annotation, the summary and SARIF", ({ folder }) => {
  const gap = gapOf({ theme: 'dark', quote: 'Buttons are violet' });
  const run = { ...runOf({ home: [gap] }), disputed: [{ gap: gap.id, reason: 'It is a logo' }] };
  const texts = [tellGitHub(run, folder.root).join(), folder.read('summary.md'), formatSarif(run, folder.root)];
  for (const text of texts) expect(text).toMatch(/in the dark theme.*Buttons are violet.*objects.*It is a logo/);
});

test('the summary keeps within what the step has left, and nothing is said outside GitHub', ({ folder }) => {
  const run = runOf(
    Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`page ${n}`, [gapOf({ role: `r${n}` })]])),
  );
  folder.write({ 'summary.md': 'x'.repeat(MEBIBYTE - 1000) });
  tellGitHub(run, folder.root);
  const summary = folder.read('summary.md');
  expect(summary.slice(MEBIBYTE - 1000)).toContain('500 of 500 pages fail');
  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(MEBIBYTE);

  delete process.env.GITHUB_ACTIONS;
  expect([tellGitHub(run, folder.root), folder.read('summary.md') === summary]).toEqual([[], true]);
});

test('text stays text in annotations, the summary and the log', ({ folder }) => {
  const [line = '', ...others] = tellGitHub(runOf({ [HOSTILE]: [hostileGap()] }), folder.root);
  expect([others, /\p{Cc}/u.test(line)]).toEqual([[], false]);
  expect(decodeURIComponent(line)).toContain(`\nIn ${HOSTILE_AS_TEXT}`);

  const tree = fromMarkdown(folder.read('summary.md'), { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  const row = tree.children.findLast((node) => node.type === 'table')?.children[1];
  expect(row?.children).toHaveLength(10);
  expect(row?.children[0]?.children).toMatchObject([
    { type: 'html', value: '<code>' },
    { type: 'text', value: HOSTILE_AS_TEXT },
    { type: 'html', value: '</code>' },
  ]);

  expect(formatResult(resultOf(5, [hostileGap()]), 'blocker')).not.toMatch(/^\s*::|##\[/m);
});

test('SARIF has a result for each declaration, whose fingerprint survives a move to another line', ({ folder }) => {
  const runAt = (line: number) => {
    const gap = gapOf({
      current: '{0} [a](1)',
      occurrences: [...at('my app.css', line), ...at('my app.css', line + 5)],
    });
    return JSON.parse(formatSarif(runOf({ home: [gap], shop: [gap] }), folder.path('web'))).runs[0];
  };
  const { results, tool } = runAt(4);
  expect(tool.driver.rules).toMatchObject([
    { id: 'colors/role-color', help: { text: expect.stringMatching(/^Body text.*docs\/rules\.md#role-color$/) } },
  ]);
  expect(results).toHaveLength(2);
  expect(results[0]).toMatchObject({
    ruleId: 'colors/role-color',
    level: 'error',
    message: { text: 'button-primary background-color: {{0}} \\[a\\](1) → #5b21b6. In home, shop.' },
    locations: [{ physicalLocation: { artifactLocation: { uri: 'web/my%20app.css' }, region: { startLine: 4 } } }],
  });
  expect(results[0].partialFingerprints).not.toEqual(results[1].partialFingerprints);
  expect(runAt(40).results[0].partialFingerprints).toEqual(results[0].partialFingerprints);
});

test('SARIF gives a place to a gap that has none', ({ folder }) => {
  const { results } = JSON.parse(formatSarif(runOf({ home: [gapOf({ occurrences: [] })] }), folder.path('web')))
    .runs[0];
  expect(results[0].locations).toMatchObject([{ physicalLocation: { artifactLocation: { uri: 'web/DESIGN.md' } } }]);
});

test('the docs show the workflow that the package ships', () => {
  const read = (path: string): string => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
  expect(read('docs/guides/pull-requests.md')).toContain(read('templates/design-gate.yml'));
});
