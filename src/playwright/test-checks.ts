import { join } from 'node:path';
import type { TestInfo } from '@playwright/test';
import { writeWhole } from '../model/write.js';
import type { Check } from '../refine/assertion.js';
import type { Ruling } from '../refine/loop.js';
import type { Screenshots } from '../report/screenshots.js';
import { packCheck } from './attempt.js';
import { askReporter } from './lease-client.js';
import { CHECK_ATTACHMENT, FORCED } from './protocol.js';
import { hiddenAttachment } from './undocumented.js';

interface Tally {
  ordinal: number;
  /** How many errors the test had when the last check began. */
  errorsBefore: number;
  /** The same, if that check failed. */
  errorsAtFailure?: number;
}

/** Tells the assertions of one test apart, in the same way in every attempt. */
export interface PlaceInTest {
  receiver: string;
  ordinal: number;
}

export const NO_RULING: Ruling = { goesOn: false };

const leased = new WeakSet<TestInfo>();
const tallies = new WeakMap<TestInfo, Map<string, Tally>>();

export function noteLease(info: TestInfo): void {
  leased.add(info);
}

/** Whether a loop will compare this attempt's checks with those of another. */
export function isInLoop(info: TestInfo | undefined): boolean {
  return info !== undefined && (leased.has(info) || FORCED in process.env);
}

export function followsEdit(info: TestInfo): boolean {
  return leased.has(info) && info.retry > 0;
}

export async function attachResult(info: TestInfo, result: unknown, screenshots: Screenshots): Promise<void> {
  await info.attach('score.json', { body: JSON.stringify(result, null, 2), contentType: 'application/json' });
  const folder = info.outputPath(`design-${info.attachments.filter(({ name }) => name === 'score.json').length}`);
  for (const [file, body] of Object.entries(screenshots)) {
    // The further widths stay out of Playwright's own reports.
    const [name, contentType] = file.endsWith('.png') ? [file, 'image/png'] : [hiddenAttachment(file), 'image/jpeg'];
    // The runner holds every body in memory to the end of the run, so an image is a file wherever files are kept.
    if (info.config.preserveOutput === 'always') {
      writeWhole(join(folder, file), body, { flush: false });
      info.attachments.push({ name, contentType, path: join(folder, file) });
    } else await info.attach(name, { body, contentType });
  }
}

/** Hands a check to the reporter, and returns the loop's ruling on it. */
export async function submitCheck(
  info: TestInfo,
  place: PlaceInTest,
  facts: Omit<Check, 'key' | 'title'>,
): Promise<Ruling> {
  const { receiver, ordinal } = place;
  const tally = tallies.get(info)?.get(receiver);
  const check: Check = { ...facts, key: `${info.testId} ${receiver} ${ordinal}`, title: titleOf(info, place) };
  const ruling = await askAbout(check, info);
  if (tally && !passesBy(ruling, check)) tally.errorsAtFailure = tally.errorsBefore;
  const body = packCheck({ ...check, forced: ruling.forced || undefined });
  await info.attach(CHECK_ATTACHMENT, { body, contentType: 'application/gzip' });
  return ruling;
}

export function titleOf(info: TestInfo, { receiver, ordinal }: PlaceInTest): string {
  const path = [info.project.name, ...info.titlePath, receiver === 'page' ? '' : receiver].filter(Boolean);
  return path.join(' › ') + (ordinal > 1 ? ` (${ordinal})` : '');
}

/** Whether an assertion passes, once the loop has had its say. */
export function passesBy({ forced = false, unearned }: Ruling, { result }: Pick<Check, 'result'>): boolean {
  return forced || (result.pass && !unearned);
}

async function askAbout(check: Check, info: TestInfo): Promise<Ruling> {
  if (info.expectedStatus !== 'passed' || (check.result.pass && !followsEdit(info))) return NO_RULING;
  if (!leased.has(info)) return { ...NO_RULING, forced: JSON.parse(process.env[FORCED] ?? '[]').includes(check.key) };
  const answer = await askReporter({ ask: 'ruling', testId: info.testId, retry: info.retry, check });
  return typeof answer === 'object' ? answer : NO_RULING;
}

/** A failure that left no error on the test was caught, as by `toPass`. The next check is then the same assertion. */
export function placeInTest(info: TestInfo, receiver: string): PlaceInTest {
  const byReceiver = tallies.get(info) ?? new Map<string, Tally>();
  const last = byReceiver.get(receiver);
  const errorsBefore = info.errors.length;
  const ordinal = (last?.ordinal ?? 0) + (last?.errorsAtFailure === errorsBefore ? 0 : 1);
  tallies.set(info, byReceiver.set(receiver, { ordinal, errorsBefore }));
  return { receiver, ordinal };
}
