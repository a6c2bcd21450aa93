import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { TestCase, TestResult } from '@playwright/test/reporter';
import type { Design } from '../model/design.js';
import { InputError } from '../model/errors.js';
import type { Check } from '../refine/assertion.js';
import type { Screenshots } from '../report/screenshots.js';
import { CHECK_ATTACHMENT } from './protocol.js';

/** What the loop needs to know of one run of one test. */
export interface Attempt {
  testId: string;
  passed: boolean;
  checks: Check[];
}

const SCHEMA = 1;
const IMAGE = /^_?((?:impl|reference)-\w+\.png|at-[\d-]+\.jpg)$/;

/** The pages of a suite have a few designs between them, and each is kept once. */
const tokenLists = new Map<string, Design['tokens']>();

/** Compressed, because the runner keeps it for every attempt and a blob report carries it to another machine. */
export function packCheck(check: Check): Buffer {
  return gzipSync(JSON.stringify({ schema: SCHEMA, check }));
}

function unpackCheck(body: Buffer): Check {
  const { schema, check }: { schema: number; check: Check } = JSON.parse(gunzipSync(body).toString());
  if (schema !== SCHEMA) throw new InputError('These tests were run by another version of playwright-design-gate.');
  const text = JSON.stringify(check.design.tokens);
  const tokens = tokenLists.get(text) ?? check.design.tokens;
  tokenLists.set(text, tokens);
  return { ...check, design: { ...check.design, tokens } };
}

export function readAttempt(test: TestCase, result: TestResult): Attempt {
  const checks = new Map<string, Check>();
  let screenshots: Screenshots = {};
  for (const { name, body, path } of result.attachments) {
    if (name === 'score.json') screenshots = {};
    const image = name.match(IMAGE)?.[1];
    // Read when asked for and not kept, so that memory doesn't grow with the suite.
    const get = (): Buffer => body ?? (path && existsSync(path) ? readFileSync(path) : Buffer.alloc(0));
    if (image) Object.defineProperty(screenshots, image, { get, enumerable: true, configurable: true });
    if (!body || name !== CHECK_ATTACHMENT) continue;
    const check = unpackCheck(body);
    // The screenshots' boxes can be most of a check's size, so they are unpacked only when asked for.
    const shots = { get: () => unpackCheck(body).shots, enumerable: true };
    checks.set(check.key, Object.defineProperty({ ...check, screenshots }, 'shots', shots));
  }
  const passed = result.status === test.expectedStatus;
  // In a test that went as expected, a failed check was caught or foreseen.
  const counts = ({ result, forced }: Check): boolean => !passed || result.pass || forced === true;
  return { testId: test.id, passed, checks: [...checks.values()].filter(counts) };
}
