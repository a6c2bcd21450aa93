import type { TestInfo } from '@playwright/test';
import type { Check } from '../refine/assertion.js';
import type { Screenshots } from '../report/screenshots.js';
import { askReporter } from './lease-client.js';
import { CHECK_ATTACHMENT } from './protocol.js';

interface Tally {
  ordinal: number;
  /** How many errors the test had when the last check began, if it failed. */
  errorsAtFailure?: number;
}

const leased = new WeakSet<TestInfo>();
const tallies = new WeakMap<TestInfo, Map<string, Tally>>();

export function noteLease(info: TestInfo): void {
  leased.add(info);
}

export async function attachResult(info: TestInfo, result: unknown, screenshots: Screenshots): Promise<void> {
  await info.attach('score.json', { body: JSON.stringify(result, null, 2), contentType: 'application/json' });
  for (const [name, body] of Object.entries(screenshots)) await info.attach(name, { body, contentType: 'image/png' });
}

/** Hands a check to the reporter, and returns whether an edit and a retry will follow. */
export async function submitCheck(
  info: TestInfo,
  { subject, errorsBefore }: { subject: string; errorsBefore: number },
  facts: Omit<Check, 'key' | 'title'>,
): Promise<boolean> {
  const ordinal = ordinalOf(info, subject, errorsBefore, facts.result.pass);
  const path = [info.project.name, ...info.titlePath, subject === 'page' ? '' : subject].filter(Boolean);
  const title = path.join(' › ') + (ordinal > 1 ? ` (${ordinal})` : '');
  const check: Check = { ...facts, key: `${info.testId} ${subject} ${ordinal}`, title };
  await info.attach(CHECK_ATTACHMENT, { body: JSON.stringify(check), contentType: 'application/json' });
  if (check.result.pass || !leased.has(info) || info.expectedStatus !== 'passed') return false;
  return askReporter({ ask: 'goesOn', testId: info.testId, retry: info.retry, check });
}

/** A failure that left no error on the test was caught, as by `toPass`. The next check is then the same assertion. */
function ordinalOf(info: TestInfo, subject: string, errorsBefore: number, pass: boolean): number {
  const bySubject = tallies.get(info) ?? new Map<string, Tally>();
  const last = bySubject.get(subject) ?? { ordinal: 0 };
  const ordinal = last.ordinal + (last.errorsAtFailure === errorsBefore ? 0 : 1);
  tallies.set(info, bySubject.set(subject, { ordinal, errorsAtFailure: pass ? undefined : errorsBefore }));
  return ordinal;
}
