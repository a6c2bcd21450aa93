// What we rely on in Playwright that its documentation doesn't promise. tests/e2e/playwright-behaviour.spec.ts has a
// test for each point here, and for the order of events that the loop counts on.
import type { FullConfig, Suite } from '@playwright/test/reporter';

/** The options that Playwright gives a reporter, besides those in the config. */
interface AddedOptions {
  configDir?: string;
  _mode?: 'test' | 'list' | 'merge';
}

/** Splits what a reporter is constructed with. Under `merge-reports` the events are replayed, and no test runs. */
export function readReporterOptions(options: AddedOptions) {
  const own = Object.entries(options).filter(([name]) => !/^(_|configDir$|onlyFailures$)/.test(name));
  const { configDir = process.cwd(), _mode: mode = 'test' } = options;
  return { own: Object.fromEntries(own), configDir, mode };
}

/** UI mode, watch mode or an IDE. Only `playwright test` fills in `argv`, and an IDE starts a server instead. */
export function isInteractive({ argv = [] }: Pick<FullConfig, 'argv'>): boolean {
  const flags = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  return argv.length === 0 || flags.some((flag) => /^--ui(-host|-port)?(=|$)/.test(flag)) || !!process.env.PWTEST_WATCH;
}

/** Playwright's reports leave out an attachment whose name starts with an underscore. */
export function hiddenAttachment(name: string): string {
  return `_${name}`;
}

/** The content of a `--last-failed-file` that selects these tests. */
export function lastFailedFile(testIds: string[]): string {
  return JSON.stringify({ failedTests: testIds });
}

/** A merge tells a reporter nothing of shards, but the first event in each blob report names its shard. */
export function shardIn(events: Uint8Array): FullConfig['shard'] {
  const { params } = JSON.parse(new TextDecoder().decode(events.subarray(0, events.indexOf(10))));
  return params.shard ?? null;
}

/** For `onBegin`, where there is no `preprocess` (before 1.62). No worker gets a file whose tests are all skipped. */
export function skipFile(file: Suite): void {
  for (const test of file.allTests()) test.expectedStatus = 'skipped';
}

/** A worker is a direct child of the runner, which tells it from a worker of a run that a test has started. */
export function isWorkerOf(runner: number): boolean {
  return process.ppid === runner;
}

/** In the runner: stops the run and its web server as Ctrl-C does. False if no run is listening. */
export function interruptRun(): boolean {
  return process.emit('SIGINT');
}
