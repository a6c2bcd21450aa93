// A failure here means that Playwright has changed something that it never promised, and that the gate relies on.
import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { unzipSync } from 'fflate';
import { lastFailedFile, shardIn } from '../../dist/playwright/undocumented.js';
import { node, REPOSITORY } from '../support/child.js';
import { Folder } from '../support/folder.js';
import { SPIED_PROJECT } from '../support/spied-run.js';

interface Spied {
  seen: Record<string, Record<string, unknown>>;
  order: string[];
  output: string;
}

test.describe("Playwright's undocumented behaviour @slow", () => {
  test.describe.configure({ mode: 'default' });
  let folder: Folder;
  let run: Spied;

  async function spy(args: string[], env: Record<string, string> = {}): Promise<Spied> {
    folder.write({ log: '' });
    const { all } = await node(['node_modules/@playwright/test/cli.js', ...args], folder.root, { LOG: 'log', ...env });
    const lines = folder.read('log').split('\n').filter(Boolean);
    const events = lines.map((line) => JSON.parse(line));
    return { seen: Object.fromEntries(events), order: events.map(([event]) => event), output: all };
  }

  test.beforeAll(async () => {
    folder = new Folder();
    folder.write(SPIED_PROJECT);
    symlinkSync(join(REPOSITORY, 'node_modules'), folder.path('node_modules'), 'junction');
    run = await spy(['test', '--shard=1/1']);
    expect(run.seen.status, run.output).toBe('failed');
  });

  test.afterAll(() => rmSync(folder.root, { recursive: true, force: true }));

  test("a reporter is told the config's folder and the kind of run", async () => {
    expect(run.seen.options).toEqual({ own: { own: 1 }, configDir: folder.root, mode: 'test' });
    expect((await spy(['test', '--list', '--reporter=./spy.js'])).seen.options?.mode).toBe('list');
  });

  test('a merge says that it is one, and replays the tests without preprocess', async () => {
    const { seen, order } = await spy(['merge-reports', '--reporter=./spy.js', 'blob-report']);
    expect(seen.options?.mode).toBe('merge');
    expect(order).toContain('end retried1');
    expect(order).not.toContain('preprocess');
  });

  test('a blob report starts with its shard', () => {
    const [blob] = readdirSync(folder.path('blob-report'));
    const entries = unzipSync(readFileSync(folder.path(`blob-report/${blob}`)));
    expect(shardIn(entries['report.jsonl'] ?? new Uint8Array())).toEqual({ current: 1, total: 1 });
  });

  test('a run from the command line has its argv', () => {
    expect(run.seen.preprocess).toEqual({ isInteractive: false });
  });

  test("a worker is the runner's child, has what preprocess put in env, and gets functions in use", () => {
    expect(run.seen.worker).toEqual({ isChild: true, hook: 'called' });
  });

  test('onTestEnd comes before the retry, and sees only the retries that the errors have earned', () => {
    expect(run.order.filter((event) => /retried\d/.test(event))).toEqual([
      'begin retried0',
      'end retried0',
      'begin retried1',
      'end retried1',
    ]);
    expect([run.seen['end retried0']?.retries, run.seen['end broken0']?.retries]).toEqual([5, 0]);
  });

  test("the last set-up is torn down first, with the server up and with the reporter's modules", () => {
    expect(run.order.slice(-3)).toEqual(['last teardown', 'first teardown', 'status']);
    expect(run.seen['last teardown']).toEqual({ server: 'up', fromReporter: true });
  });

  test('an attachment can be hidden', () => {
    expect(run.output).toContain('shown (text/plain)');
    expect(run.output).not.toContain('_unseen');
  });

  test('a file that is skipped in onBegin does not run', () => {
    expect(run.seen['end skipped0']?.status).toBe('skipped');
    expect(run.order).not.toContain('skipped ran');
  });

  test('a file of last failures selects any test by its id', async () => {
    folder.write({ 'ids.json': lastFailedFile([String(run.seen['end retried1']?.id)]) });
    const { output } = await spy(['test', '--list', '--last-failed', '--last-failed-file=ids.json', '--reporter=list']);
    expect(output.match(/› \w+$/gm)).toEqual(['› retried']);
  });

  test('a reporter can interrupt the run, which is still torn down', async () => {
    const { seen, order } = await spy(['test', 'spied', '--reporter=./spy.js'], { INTERRUPT: '1' });
    expect(seen.status).toBe('interrupted');
    expect(order).toContain('first teardown');
  });
});
