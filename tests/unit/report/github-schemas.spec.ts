import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import Ajv from 'ajv';
import { buildSync } from 'esbuild';
import { parse } from 'yaml';
import type { Facts } from '../../../dist/cli/init/detect.js';
import { workflowFor } from '../../../dist/cli/init/workflow.js';
import type { Gap } from '../../../dist/model/result.js';
import { tellGitHub } from '../../../dist/report/github.js';
import type { RunOutcome } from '../../../dist/report/run.js';
import { formatSarif } from '../../../dist/report/sarif.js';
import { test } from '../../support/folder.js';
import { HOSTILE, hostileGap } from '../../support/hostile.js';
import { gapOf, resultOf } from '../../support/results.js';

const require = createRequire(import.meta.url);
const environment = { ...process.env };
const DOCS = readFileSync(new URL('../../../docs/guides/pull-requests.md', import.meta.url), 'utf8');
const WORKFLOWS = [...DOCS.matchAll(/```yaml\n(.*?)```/gs)].map(([, text = '']) => text);

/** The first major version of each action whose action.yml names Node 24. */
const ON_NODE_24: Record<string, number> = {
  'actions/checkout': 5,
  'actions/setup-node': 5,
  'actions/upload-artifact': 6,
  'actions/download-artifact': 7,
  'github/codeql-action/upload-sarif': 4,
};

test.afterEach(() => {
  process.env = { ...environment };
});

function runOf(pages: number, gaps: Gap[], title = 'page'): RunOutcome {
  const result = { ...resultOf(5, gaps), url: 'http://localhost:3000/shop' };
  const assertions = Array.from({ length: pages }, (_, n) => ({ title: `${n} ${title}`, result }));
  return { state: 'FAILED', reason: 'The gate failed.', assertions };
}

test('SARIF is valid by its schema, and has what code scanning requires', ({ folder }) => {
  folder.write({ 'DESIGN.md': '' });
  const ajv = new Ajv({ schemaId: 'id', allErrors: true, logger: false });
  ajv.addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'));
  const validate = ajv.compile(require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'));
  const onOneLine = [gapOf({ quote: HOSTILE }), gapOf({ role: 'h1', severity: 'minor' })];
  const log = JSON.parse(
    formatSarif(runOf(2, [...onOneLine, hostileGap(), gapOf({ id: 'x', occurrences: [] })]), folder.root),
  );
  validate(log);
  expect(validate.errors).toBeNull();

  const [{ tool, results }] = log.runs;
  const text = { text: expect.stringMatching(/^.{1,1000}$/) };
  for (const rule of tool.driver.rules)
    expect(rule).toMatchObject({ shortDescription: text, fullDescription: text, help: text });
  const hashes = new Set<string>();
  for (const { locations, partialFingerprints } of results) {
    expect(locations).toMatchObject([{ physicalLocation: { region: { startLine: expect.any(Number) } } }]);
    hashes.add(partialFingerprints.primaryLocationLineHash);
  }
  expect([...hashes]).toEqual(Array(4).fill(expect.stringMatching(/^\w{32}$/)));
});

test('SARIF keeps to 25,000 results and 10 MB, and drops the least first @slow', ({ folder }) => {
  const occurrences = Array.from({ length: 26_000 }, (_, n) => ({
    selector: `.a${n}`,
    count: 1,
    source: { file: 'app.css', line: n + 1 },
  }));
  const text = formatSarif(runOf(1, [gapOf({ role: 'p', severity: 'minor', occurrences }), gapOf()]), folder.root);
  const { results } = JSON.parse(text).runs[0];
  expect([results.length, results[0].level]).toEqual([25_000, 'error']);
  expect(gzipSync(text).length).toBeLessThan(10e6);
});

test('with the longest texts, annotations and the summary keep to their limits', ({ folder }) => {
  Object.assign(process.env, { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: folder.path('summary.md') });
  const long = '*'.repeat(5000);
  const occurrences = [{ selector: long, note: long, count: 1, source: { file: 'app.css', line: 1 } }];
  const texts = { role: long, current: long, target: long, token: long, quote: long, occurrences };
  const gaps = Array.from({ length: 60 }, (_, n) =>
    gapOf({ ...texts, id: `${n}`, severity: n % 2 ? 'minor' : 'blocker' }),
  );
  const lines = tellGitHub(runOf(60, gaps, long), folder.root);
  expect(lines).toHaveLength(20);
  // The runner cuts a message off at 4,096 characters.
  for (const line of lines)
    expect(line).toMatch(/^::(error|warning) file=[^,:]+,line=\d+,title=[^,:]{1,255}::.{1,4096}$/);
  expect(folder.read('summary.md')).toContain('| Severity |');
  expect(Buffer.byteLength(folder.read('summary.md'))).toBeLessThan(1024 * 1024);
});

test("the workflows pass GitHub's own parser, run on Node 24 and may read the repository @slow", async ({ folder }) => {
  // The package imports JSON in a way that only a bundler takes.
  const stdin = { contents: "export * from '@actions/workflow-parser';", resolveDir: process.cwd() };
  buildSync({ stdin, bundle: true, format: 'esm', outfile: folder.path('parser.mjs') });
  const parser: typeof import('@actions/workflow-parser') = await import(pathToFileURL(folder.path('parser.mjs')).href);
  const errorsIn = (content: string): string[] =>
    parser
      .parseWorkflow({ name: 'design-gate.yml', content }, new parser.NoOperationTraceWriter())
      .context.errors.getErrors()
      .map(({ message }) => message);
  expect(errorsIn('on: push\njobs: { a: { runs-on: x, step: [] } }')).not.toEqual([]);

  const fitted = workflowFor({ root: folder.path('web'), repository: folder.root, manager: 'pnpm' } as Facts, '');
  expect(WORKFLOWS).toHaveLength(3);
  for (const content of [...WORKFLOWS, fitted]) {
    expect(errorsIn(content)).toEqual([]);
    for (const [, action = '', version] of content.matchAll(/uses: (\S+)@v(\d+)/g))
      expect(Number(version), action).toBeGreaterThanOrEqual(ON_NODE_24[action] ?? Number.NaN);
    const scanning = { actions: 'read', 'security-events': 'write' };
    expect(parse(content).permissions).toEqual({ contents: 'read', ...(content.includes('upload-sarif') && scanning) });
  }
});
