import type { TestInfo } from '@playwright/test';
import type { CriticMode } from '../check/critic.js';
import { isNested } from '../refine/options.js';
import { launchSealed } from '../run/launch.js';
import { isInLoop, type PlaceInTest, titleOf } from './test-checks.js';

/** `.not` asks about the score alone, and an agent's own test runs neither pay for opinions nor write the record. */
export function criticInTest(
  isNot: boolean,
  source: unknown,
  info?: TestInfo,
  place?: PlaceInTest,
): CriticMode | false {
  if (isNot || (isNested() && !isInLoop(info))) return false;
  // The title starts with the test's file, and the record is shared between systems.
  const surface = info && place && titleOf(info, place).replaceAll('\\', '/');
  return { source, surface, launchSealed, isInLoop: isInLoop(info) };
}

/** A model may think for minutes. The check and each call have limits of their own, so the test's clock stops. */
export async function offTheClock<Result>(info: TestInfo | undefined, work: Promise<Result>): Promise<Result> {
  if (!info?.timeout) return work;
  const { timeout } = info;
  const start = performance.now();
  info.setTimeout(0);
  try {
    return await work;
  } finally {
    info.setTimeout(timeout + Math.ceil(performance.now() - start));
  }
}
