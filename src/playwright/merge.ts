import { stripVTControlCharacters } from 'node:util';
import type { FullResult, TestCase, TestResult } from '@playwright/test/reporter';
import { type Ending, endingOf } from '../refine/ending.js';
import type { Outcome } from '../refine/outcome.js';
import { reportChecks } from '../refine/records/report-checks.js';
import { brokenTestsTitle } from '../report/run.js';
import { someOf } from '../report/text.js';
import { type Attempt, readAttempt } from './attempt.js';
import { badInputOf } from './protocol.js';

/** Set by `design-gate merge`: the file for the outcome, since `merge-reports` has no exit code to give it by. */
export const MERGED_OUTCOME = 'DESIGN_GATE_MERGED_OUTCOME';
/** Set by the same command, if it has found the shards incomplete: the reason to give. */
export const MERGE_FAULT = 'DESIGN_GATE_MERGE_FAULT';

export function failedElsewhere(tests: TestCase[]): Ending {
  const titles = someOf(tests.map(({ title }) => title));
  const brokenTests = tests.map((test) => {
    const [error = ''] = stripVTControlCharacters(test.results.at(-1)?.error?.message ?? '').split('\n');
    return { title: test.titlePath().filter(Boolean).join(' › '), error };
  });
  const reason = `${brokenTestsTitle(brokenTests)}: ${titles}.`;
  return {
    state: 'FAILED',
    reason,
    next: 'Read the errors, remove their cause, and run the tests again.',
    brokenTests,
  };
}

/** Makes one report of the results that `merge-reports` replays. It never edits. */
export class Merge {
  private readonly attempts = new Map<TestCase, Attempt>();
  private unreadable?: Ending;

  constructor(readonly root: string) {}

  testEnded(test: TestCase, result: TestResult): void {
    try {
      if (result.status !== 'skipped' && result.status !== 'interrupted')
        this.attempts.set(test, readAttempt(test, result));
    } catch (error) {
      this.unreadable = { ...endingOf(error), next: 'Merge with the version that ran the shards.' };
    }
  }

  /** Undefined if no design was checked. */
  finish(status: FullResult['status']): Promise<Outcome | undefined> {
    // The same test may have run on several machines, and only its id in the merged run tells those apart.
    const checks = [...this.attempts.values()].flatMap(({ testId, checks }) =>
      checks.map((check) => Object.assign(check, { key: `${testId} ${check.key}` })),
    );
    return reportChecks(this.root, checks, this.unreadable ?? this.otherFault(status));
  }

  /** What went wrong besides the design checks. A page that never loaded has no failed check, and must not pass. */
  private otherFault(status: FullResult['status']): Ending | undefined {
    const attempts = [...this.attempts];
    const broken = attempts
      .filter(([test, { checks }]) => !test.ok() && checks.every(({ result }) => result.pass))
      .map(([test]) => test);
    const badInput = badInputOf(broken.flatMap(({ results }) => results.at(-1)?.errors ?? []));
    const reason = process.env[MERGE_FAULT] || badInput;
    if (reason) return { state: 'ERROR', reason, next: 'Correct that, and run the shards again.' };

    const checks = attempts.flatMap(([, attempt]) => attempt.checks);
    if (checks.length === 0) return undefined;
    const next = 'Read the errors with "npx playwright merge-reports".';
    if (broken.length > 0) return { ...failedElsewhere(broken), next };
    if (status === 'passed' || checks.some(({ result }) => !result.pass)) return undefined;
    return { state: 'FAILED', reason: `A shard ended with the status "${status}".`, next };
  }
}
