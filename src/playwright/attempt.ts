import type { TestCase, TestResult } from '@playwright/test/reporter';
import type { Check } from '../refine/assertion.js';
import type { Screenshots } from '../report/screenshots.js';
import { CHECK_ATTACHMENT } from './protocol.js';

/** What the loop needs to know of one run of one test. */
export interface Attempt {
  testId: string;
  passed: boolean;
  checks: Check[];
}

export function readAttempt(test: TestCase, result: TestResult): Attempt {
  const checks = new Map<string, Check>();
  let screenshots: Screenshots = {};
  for (const { name, body } of result.attachments) {
    if (name === 'score.json') screenshots = {};
    if (body && /^impl-\w+\.png$/.test(name)) screenshots[name] = body;
    if (!body || name !== CHECK_ATTACHMENT) continue;
    const check: Check = JSON.parse(body.toString());
    checks.set(check.key, { ...check, screenshots: { ...screenshots } });
  }
  const passed = result.status === test.expectedStatus;
  // In a test that went as expected, a failed check was caught or foreseen.
  return { testId: test.id, passed, checks: [...checks.values()].filter((check) => !passed || check.result.pass) };
}
