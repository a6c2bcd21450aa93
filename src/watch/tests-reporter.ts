import { relative } from 'node:path';
import { isDeepStrictEqual, stripVTControlCharacters } from 'node:util';
import { serialize } from 'node:v8';
import type { FullConfig, Reporter, Suite, TestCase, TestError, TestResult, TestRun } from '@playwright/test/reporter';
import { writeWhole } from '../model/write.js';
import { readAttempt } from '../playwright/attempt.js';
import { ownOptions, rootOf } from '../playwright/protocol.js';
import { interruptRun, skipFile } from '../playwright/undocumented.js';
import type { LoopOptions } from '../refine/options.js';
import { configure } from '../run/config.js';
import { checksDesign } from './design-specs.js';
import { REPORT_FILE, type TestsReport } from './tests-run.js';

const MESSAGE_LINES = 8;

/** The reporter of the child in tests-run.ts. It leaves out all but the design tests, and writes down what they found. */
export default class TestsReporter implements Reporter {
  private readonly report: TestsReport = { checks: [], problems: [], passed: [], tests: 0, guarded: [] };
  private root = process.cwd();
  private hasSelected = false;

  constructor() {
    // Killing the runner would orphan its web server. Its input closes when the parent wants it to stop, or dies.
    process.stdin.resume().on('close', () => interruptRun() || process.exit(130));
  }

  printsToStdio(): boolean {
    return true;
  }

  async preprocess({ config, suite, testRun }: { config: FullConfig; suite: Suite; testRun: TestRun }): Promise<void> {
    this.select(config, suite, (file) => testRun.exclude(file));
  }

  onBegin(config: FullConfig, suite: Suite): void {
    if (!this.hasSelected) this.select(config, suite, skipFile);
  }

  private select(config: FullConfig, suite: Suite, leaveOut: (file: Suite) => void): void {
    this.hasSelected = true;
    this.root = rootOf(config);
    const needed = config.projects.flatMap(({ dependencies, teardown }) => [...dependencies, teardown]);
    const files = suite.suites.filter(({ title }) => !needed.includes(title)).flatMap(({ suites }) => suites);
    const others = files.filter(({ location }) => location && !checksDesign(location.file));
    for (const file of others) leaveOut(file);

    const use = suite.suites.at(-1)?.project()?.use ?? config.projects[0]?.use ?? {};
    const own = [config.configFile, config.globalSetup, config.globalTeardown].flatMap((file) => file ?? []);
    const options = ownOptions(use);
    Object.assign(this.report, {
      tests: files.filter((file) => !others.includes(file)).flatMap((file) => file.allTests()).length,
      guarded: [
        ...own,
        ...suite.suites.flatMap(({ suites }) => suites.flatMap(({ location }) => location?.file ?? [])),
      ],
      loop: options && withoutFunctions(options.loop),
      overriding: options && overriding({ ...options.match, ...options.loop }, this.root),
      browser: {
        name: use.browserName ?? use.defaultBrowserType ?? 'chromium',
        path: use.launchOptions?.executablePath,
        isElsewhere: Boolean(use.channel ?? use.launchOptions?.channel ?? use.connectOptions),
      },
    });
  }

  onError(error: TestError): void {
    if (!error.message?.includes('No tests found')) this.report.problems.push(this.describe(error));
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    if (result.status === 'skipped') return;
    const { passed, checks } = readAttempt(test, result);
    const title = test.titlePath().filter(Boolean).join(' › ');
    this.report.checks.push(...checks);
    if (passed) this.report.passed.push(title);
    else {
      const other = result.errors.find(({ message }) => !/\)\.to\w*Design\w*\(.*\) failed/.test(message ?? ''));
      const error = other ?? (checks.every((check) => check.result.pass) ? result.errors[0] : undefined);
      if (error) this.report.problems.push(`${title}\n${this.describe(error)}`);
    }
  }

  onEnd(): void {
    writeWhole(process.env[REPORT_FILE] ?? '', serialize(this.report));
  }

  private describe({ message, value, location }: TestError): string {
    const place = location ? `${relative(this.root, location.file)}:${location.line}: ` : '';
    const lines = stripVTControlCharacters(message ?? value ?? '').split('\n');
    return place + lines.filter(Boolean).slice(0, MESSAGE_LINES).join('\n');
  }
}

/** The names of the options that design-gate.config.ts doesn't hold with the same value. */
function overriding(options: object, root: string): string[] {
  const { match, loop } = configure(root);
  const shared: Record<string, unknown> = { ...match, ...loop };
  return Object.entries(options).flatMap(([name, value]) => (isDeepStrictEqual(value, shared[name]) ? [] : name));
}

/** A function can't leave this process. The parent gets those in design-gate.config.ts by reading that file itself. */
function withoutFunctions({ hooks = {}, ...loop }: LoopOptions): LoopOptions {
  const commands = Object.entries(hooks).filter(([, hook]) => Array.isArray(hook));
  return commands.length > 0 ? { ...loop, hooks: Object.fromEntries(commands) } : loop;
}
