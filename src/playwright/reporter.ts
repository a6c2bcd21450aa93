import type { FullConfig, FullResult, Reporter, Suite, TestCase, TestResult } from '@playwright/test/reporter';
import { writeWhole } from '../model/write.js';
import { isNested, type LoopOptions, mayRefine } from '../refine/options.js';
import type { Outcome } from '../refine/outcome.js';
import { onInterrupt } from '../refine/processes/signals.js';
import { formatOutcome, formatProgress } from '../refine/records/progress.js';
import { NOTHING_CHECKED, withdrawVerdict } from '../refine/records/report-checks.js';
import { tellGitHub } from '../report/github.js';
import { formatDifferences } from '../report/site.js';
import { formatPages } from '../report/summary.js';
import { counted, logSafe, paletteFor } from '../report/text.js';
import { configure } from '../run/config.js';
import { heldBack } from './held-back.js';
import { type Listener, listen } from './lease-server.js';
import { failedElsewhere, MERGED_OUTCOME, Merge } from './merge.js';
import { rootOf } from './protocol.js';
import { Run } from './run.js';
import { tickSite } from './site.js';
import { whenTestsEnd } from './teardown.js';
import { readReporterOptions } from './undocumented.js';

/**
 * Writes `.pdl/`, and has the implementer edit between a failed attempt and its retry. Under `merge-reports` it only
 * reports.
 */
export default class DesignGateReporter implements Reporter {
  private readonly options: LoopOptions;
  private readonly configDir: string;
  private readonly mode: 'test' | 'list' | 'merge';
  private readonly closing: string[] = [];
  private output: NodeJS.WriteStream = process.stdout;
  private refines = false;
  private suite?: Suite;
  private config?: FullConfig;
  private run?: Run;
  private merge?: Merge;
  private listener?: Listener;
  private ended?: Promise<Outcome | undefined>;
  private stopListening?: () => void;

  constructor(options: LoopOptions & { configDir?: string } = {}) {
    const { own, configDir, mode } = readReporterOptions(options);
    this.configDir = configDir;
    this.mode = mode;
    this.options = configure(configDir, own).loop;
  }

  printsToStdio(): boolean {
    return false;
  }

  /** `merge-reports` replays every other event but not this one, and must never refine. */
  async preprocess({ config }: { config: FullConfig }): Promise<void> {
    this.refines = mayRefine(this.options) && !heldBack(this.options, config);
    if (this.refines) this.listener = await listen(async (request) => this.run?.answer(request) ?? false);
  }

  onBegin(config: FullConfig, suite: Suite): void {
    if (this.mode === 'list') return;
    this.config = config;
    this.suite = suite;
    const printsData = config.reporter.some(([name, options]) => /^(json|junit)$/.test(name) && !options?.outputFile);
    if (printsData) this.output = process.stderr;
    if (this.mode === 'merge') {
      this.merge = new Merge(this.configDir);
      // The reporters of a merge are not in its config, and any of them may print data.
      this.output = process.stderr;
      return;
    }
    const colors = paletteFor(this.output);
    const run = new Run(config, suite, this.options, (progress) => this.say(formatProgress(progress, colors)));
    this.run = run;
    whenTestsEnd(() => run.recheck());
    if (!this.refines) return;
    this.stopListening = onInterrupt(async (_, signal) => {
      await run.loop.interrupt();
      // Playwright winds down by itself on SIGINT. On the others it would have died at once, without `onEnd`.
      if (signal === 'SIGINT') return;
      await this.end().finally(() => process.kill(process.pid, signal));
    });
  }

  onTestBegin(test: TestCase, result: TestResult): void {
    this.run?.testBegan(test, result);
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    (this.run ?? this.merge)?.testEnded(test, result);
  }

  async onEnd({ status }: FullResult): Promise<{ status: FullResult['status'] } | undefined> {
    if (this.merge) return this.endMerge(this.merge, status);
    if (status === 'interrupted' || status === 'timedout') await this.run?.loop.interrupt();
    const outcome = await this.end();
    if (!outcome) await this.withdraw(status);
    if (outcome) this.closing.push(...(await this.describeSite(outcome)).map(logSafe));
    if (outcome) this.closing.push(...this.annotate(outcome), ...this.describe(outcome).map(logSafe));
    else if (this.config && process.argv.some((argument) => argument.startsWith('--only-changed'))) {
      this.closing.push('design-gate: no design was checked. --only-changed ignores edits to CSS and DESIGN.md.');
    }
    return outcome && outcome.state !== 'APPROVED' && status === 'passed' ? { status: 'failed' } : undefined;
  }

  /** Comes after the other reporters' summaries. */
  async onExit(): Promise<void> {
    if (this.closing.length === 0) return;
    await new Promise((done) => this.output.write(`\n${this.closing.join('\n')}\n`, done));
  }

  private end(): Promise<Outcome | undefined> {
    this.ended ??= Promise.resolve(this.run?.finish()).finally(() => {
      this.closing.push(...(this.listener?.close() ?? []));
      this.stopListening?.();
      whenTestsEnd(undefined);
    });
    return this.ended;
  }

  private async endMerge(merge: Merge, status: FullResult['status']): Promise<undefined> {
    const outcome = await merge.finish(status);
    if (!outcome) return this.withdraw(status);
    const file = process.env[MERGED_OUTCOME];
    if (file) return void writeWhole(file, JSON.stringify({ outcome, root: merge.root }));
    const colors = paletteFor(this.output);
    const words = `${formatPages(outcome, colors)}\n\n${formatOutcome(outcome, colors)}`;
    this.closing.push(...tellGitHub(outcome, merge.root), logSafe(words));
  }

  /** A shard that will be merged leaves the pull request to the merge, which names each cause once. */
  private annotate(outcome: Outcome): string[] {
    const { config } = this;
    const willBeMerged = config?.shard && config.reporter.some(([name]) => name === 'blob');
    if (!config || willBeMerged || isNested()) return [];
    return tellGitHub(outcome, rootOf(config));
  }

  /**
   * Withdraws the last verdict if this run failed before it checked any design, since that verdict may no longer hold.
   */
  private async withdraw(status: FullResult['status']): Promise<undefined> {
    if (status === 'passed' || !this.config) return;
    const broken = this.suite?.allTests().filter((test) => test.outcome() === 'unexpected') ?? [];
    const ending = broken.length > 0 ? failedElsewhere(broken) : NOTHING_CHECKED;
    await withdrawVerdict(this.merge?.root ?? rootOf(this.config), ending);
  }

  private async describeSite(outcome: Outcome): Promise<string[]> {
    const { config, options } = this;
    const differences = formatDifferences(outcome, paletteFor(this.output));
    const mayTick = config && outcome.state !== 'ERROR' && !isNested();
    const notes = options.site && mayTick ? await tickSite(options.site, outcome, rootOf(config)) : [];
    if (differences && !options.site)
      notes.push('They fail nothing. To hold the pages to SITE.md set site: true, or site: false to compare none.');
    return [...(differences ? [differences, ''] : []), ...notes];
  }

  private say(line: string): void {
    this.listener?.say(logSafe(line));
  }

  private describe(outcome: Outcome): string[] {
    // A green run that only reports needs no more words.
    if (outcome.state === 'APPROVED' && !this.refines) return [];
    const tests = this.suite?.allTests() ?? [];
    const refined = tests.filter(({ annotations }) => annotations.some(({ type }) => type === 'refined')).length;
    const note = `${counted(refined, 'test')} that Playwright calls flaky passed on a retry because of these edits.`;
    return [
      formatOutcome(outcome, paletteFor(this.output), refined > 0 && outcome.edited.length > 0 ? note : undefined),
    ];
  }
}
