import { dirname } from 'node:path';
import type { FullConfig } from '@playwright/test';
import type { Check } from '../refine/assertion.js';
import type { Ruling } from '../refine/loop.js';
import type { Options } from '../refine/options.js';
import { hiddenAttachment } from './undocumented.js';

/** Holds the runner's process id and the path of its socket. */
export const LEASE = 'DESIGN_GATE_LEASE';
/** Set while a run's servers and global set-up stand. Holds an output folder for runs started inside it. */
export const OUTER_RUN = 'DESIGN_GATE_OUTER_RUN';
/** Holds the file to which a run that checks stale passes writes its attempts. */
export const RECHECK = 'DESIGN_GATE_RECHECK';
/** Set for a run whose checks go to a loop outside it. Holds the keys of those that a hook has approved, as JSON. */
export const FORCED = 'DESIGN_GATE_FORCED';

export const MARKER = 'design-gate: refining, then this test runs again.';
/** Text from a page never starts a line of our message, so it can't pose as the marker. */
export const MARKED = /^design-gate: refining, then this test runs again\.$/m;

export const CHECK_ATTACHMENT = hiddenAttachment('design-check');

/** The key in `use` under which `withDesignGate` leaves its options. */
export const OWN_OPTIONS = 'designGate';

/** The options of `withDesignGate`, without the config's. Undefined if it is not used. */
export function ownOptions(use: object = {}): Options | undefined {
  return (use as Record<string, Options | undefined>)[OWN_OPTIONS];
}

export type Request =
  { ask: 'lease'; worker: number; attempt?: string } | { ask: 'ruling'; testId: string; retry: number; check: Check };

/** Whether a lease is granted, or the ruling on a check. False if no loop is running. */
export type Answer = boolean | Ruling;

/** Any number of lines to print, then one answer. */
export type Reply = { say: string } | { answer: Answer };

export function attemptId(testId: string, retry: number): string {
  return `${testId}#${retry}`;
}

export function rootOf({ configFile }: Pick<FullConfig, 'configFile'>): string {
  return configFile ? dirname(configFile) : process.cwd();
}

/** The message of a matcher that got bad input, if it is among a test's errors. */
export function badInputOf(errors: { message?: string }[]): string | undefined {
  return errors.map(({ message }) => message?.match(/^DesignGateError: (.+)/)?.[1]).find(Boolean);
}
