import type { FullConfig, Suite, TestCase, TestResult } from '@playwright/test/reporter';
import { type Ending, endingOf, INTERRUPTED } from '../refine/ending.js';
import { Loop } from '../refine/loop.js';
import type { LoopOptions } from '../refine/options.js';
import type { Outcome } from '../refine/outcome.js';
import type { Progress } from '../refine/records/progress.js';
import { counted } from '../report/text.js';
import { configure } from '../run/config.js';
import { readAttempt } from './attempt.js';
import { heldBack } from './held-back.js';
import { Leases } from './leases.js';
import { failedElsewhere } from './merge.js';
import { type Answer, attemptId, badInputOf, MARKED, type Request, rootOf } from './protocol.js';
import { runAgain } from './recheck.js';
import { passesBy } from './test-checks.js';

const NO_RETRIES: Ending = {
  state: 'BLOCKED',
  reason: 'The loop edits between retries, and this test has none left.',
  next: 'Use withDesignGate, without --retries or test.describe.configure({ retries }).',
};

const NO_LEASE: Ending = {
  state: 'BLOCKED',
  reason: "The test doesn't wait for edits, so none was made for it.",
  next: "Import `test` from 'playwright-design-gate', or add it with mergeTests.",
};

const NO_MARKER: Ending = {
  state: 'BLOCKED',
  reason: "The test failed with another error than the design check's, so Playwright didn't retry it.",
  next: 'Let the error of toMatchDesign fail the test, and give a toPass around it time for a whole check.',
};

const UNDONE_LATE: Ending = {
  state: 'STAGNATED',
  reason: 'An edit made a page worse that had been checked before it.',
  next: 'Look at changes.diff in .pdl, and close the gaps in a way that suits both pages.',
};

/** The last attempt of a test. */
interface Seen {
  test: TestCase;
  passed: boolean;
  hasChecks: boolean;
  /** It failed, and not on a design check. */
  isBroken: boolean;
  generation: number;
  /** Every state of the files that an attempt has seen. */
  generations: number[];
  /** The message of a matcher that got bad input. */
  badInput?: string;
}

/** Drives the loop from the events of one test run. */
export class Run {
  readonly loop: Loop;
  private readonly config: FullConfig;
  private readonly onProgress: (progress: Progress) => void;
  private readonly leases = new Leases(() => this.loop.advance(this.queued.splice(0)));
  private readonly queued: string[] = [];
  /** Playwright lowers `test.retries` after each failure to what its errors have earned. */
  private readonly retries: Map<string, number>;
  private readonly startedAt = new Map<string, number>();
  private readonly leased = new Set<string>();
  private readonly seen = new Map<string, Seen>();
  private readonly prepared: Promise<void>;
  private rechecked?: Promise<void>;
  private overruled?: Ending;
  private hasChecked = false;

  constructor(config: FullConfig, suite: Suite, options: LoopOptions, onProgress: (progress: Progress) => void) {
    const tests = suite.allTests();
    const own = [config.configFile, config.globalSetup, config.globalTeardown].flatMap((file) => file ?? []);
    const guarded = [
      ...own,
      ...configure(rootOf(config)).files,
      ...new Set(tests.map(({ location }) => location.file)),
    ];
    const outputs = config.projects.map(({ outputDir }) => outputDir);
    this.config = config;
    this.onProgress = onProgress;
    this.retries = new Map(tests.map((test) => [test.id, test.retries]));
    this.loop = new Loop({
      root: rootOf(config),
      options,
      guarded,
      outputs,
      heldBack: heldBack(options, config),
      onProgress,
    });
    this.prepared = this.loop.prepare();
  }

  async answer(request: Request): Promise<Answer> {
    if (request.ask === 'ruling') {
      const ruling = this.loop.rule(request.check);
      return { ...ruling, goesOn: ruling.goesOn && request.retry < (this.retries.get(request.testId) ?? 0) };
    }
    await this.prepared;
    const { attempt, worker } = request;
    // A worker's lease covers beforeAll, and passes to its first test.
    if (!attempt) return this.leases.acquire(`worker ${worker}`);
    if (!(await this.leases.acquire(attempt, `worker ${worker}`))) return false;
    this.leased.add(attempt);
    this.startedAt.set(attempt, this.loop.generation);
    return true;
  }

  testBegan(test: TestCase, result: TestResult): void {
    const id = attemptId(test.id, result.retry);
    if (!this.startedAt.has(id)) this.startedAt.set(id, this.loop.generation);
  }

  testEnded(test: TestCase, result: TestResult): void {
    const id = attemptId(test.id, result.retry);
    try {
      if (result.status !== 'skipped' && result.status !== 'interrupted') this.record(test, result, id);
    } finally {
      this.leases.release([id, `worker ${result.workerIndex}`], this.queued.length > 0 || this.loop.mustUndo);
    }
  }

  /** Runs again the tests whose last attempt saw other files than the final ones. */
  recheck(): Promise<void> {
    this.rechecked ??= this.recheckStale().catch((error) => {
      this.loop.fail(error);
      this.overruled = this.loop.signal.aborted ? undefined : endingOf(error);
    });
    return this.rechecked;
  }

  async finish(): Promise<Outcome | undefined> {
    await this.recheck();
    const attempts = [...this.seen.values()];
    const interrupted = this.loop.signal.aborted && attempts.some(({ hasChecks }) => hasChecks);
    const reason = attempts.find(({ passed, badInput }) => !passed && badInput)?.badInput;
    const unjudged: Ending | undefined = reason
      ? { state: 'ERROR', reason, next: 'Correct that, and run the tests again.' }
      : undefined;
    // A page that never loaded has no failed check, and must not pass.
    const broken = attempts.filter(({ isBroken }) => isBroken).map(({ test }) => test);
    const incomplete = broken.length > 0 && this.hasChecked ? failedElsewhere(broken) : undefined;
    return this.loop.finish(interrupted ? INTERRUPTED : (unjudged ?? this.overruled ?? incomplete));
  }

  private record(test: TestCase, result: TestResult, id: string): void {
    const { passed, checks } = readAttempt(test, result);
    const generation = this.startedAt.get(id) ?? this.loop.generation;
    const isMarked = result.errors.some(({ message }) => MARKED.test(message ?? ''));
    this.hasChecked ||= checks.length > 0;
    const isBroken = !passed && checks.every((check) => passesBy(this.loop.rule(check, generation), check));
    for (const check of checks) {
      if (!this.loop.record(check, generation)) continue;
      if (!this.leased.has(id)) this.loop.end(check.key, NO_LEASE);
      else if (isMarked && result.retry < test.retries) this.queued.push(check.key);
      else if (result.retry >= (this.retries.get(test.id) ?? 0)) this.loop.end(check.key, NO_RETRIES);
      else if (result.retry >= test.retries) this.loop.end(check.key, NO_MARKER);
    }
    if (passed && test.results.some(({ errors }) => errors.some(({ message }) => MARKED.test(message ?? '')))) {
      const annotation = { type: 'refined', description: 'Passed after the design gate edited the source. Not flaky.' };
      test.annotations.push(annotation);
      result.annotations.push(annotation);
    }
    const generations = [...(this.seen.get(test.id)?.generations ?? []), generation];
    const badInput = badInputOf(result.errors);
    this.seen.set(test.id, { test, passed, hasChecks: checks.length > 0, isBroken, generation, generations, badInput });
  }

  private async recheckStale(): Promise<void> {
    if (this.loop.signal.aborted) return;
    await this.loop.settle();
    const { generation } = this.loop;
    const stale = [...this.seen.values()].filter(
      (one) => !one.generations.includes(generation) && (one.passed || one.hasChecks),
    );
    if (stale.length === 0 || this.loop.signal.aborted) return;

    this.onProgress({ step: `checking ${counted(stale.length, 'earlier test')} on the final files` });
    const attempts = await runAgain(
      stale.map(({ test }) => test.id),
      this.loop.forcedKeys,
      this.config,
      this.loop.signal,
    );
    for (const before of stale) {
      const now = attempts.find(({ testId }) => testId === before.test.id);
      if (now) for (const check of now.checks) this.loop.record(check);
      if (!before.passed || now?.passed || (!now && !before.hasChecks)) continue;
      this.overruled = this.loop.rejectForBreaking(before.test.title, before.generation);
    }
    // An undo from here on takes away the files on which the later tests passed.
    if (this.loop.mustUndo) this.overruled ??= UNDONE_LATE;
  }
}
