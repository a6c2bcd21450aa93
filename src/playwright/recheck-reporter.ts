import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { writeWhole } from '../model/write.js';
import { type Attempt, readAttempt } from './attempt.js';
import { RECHECK } from './protocol.js';

/** The reporter of the child run in recheck.ts. It writes down the last attempt of each test. */
export default class RecheckReporter implements Reporter {
  private readonly attempts = new Map<string, Attempt>();

  printsToStdio(): boolean {
    return false;
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    if (result.status !== 'skipped') this.attempts.set(test.id, readAttempt(test, result));
  }

  onEnd(): void {
    const withoutImages = (key: string, value: unknown): unknown => (key === 'screenshots' ? undefined : value);
    writeWhole(process.env[RECHECK] ?? '', JSON.stringify([...this.attempts.values()], withoutImages));
  }
}
