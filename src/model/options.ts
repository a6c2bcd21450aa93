import type { Locator } from '@playwright/test';
import { z } from 'zod';
import { type CriticOption, criticOptionSchema } from './critic.js';
import { ANNOTATION_RULE, CRITERIA, type Criterion, type Gap, SEVERITIES, type Severity } from './result.js';
import { validate } from './validate.js';

export const SCOPES = {
  simple: { gate: 8, rounds: 3 },
  medium: { gate: 8.5, rounds: 5 },
  complex: { gate: 9, rounds: 7 },
  mega: { gate: 9, rounds: 10 },
} as const;

export type Scope = keyof typeof SCOPES;
export type FailOn = Severity | 'score';

/** A gap that the team has decided to live with. Give `gap`, `selector` or both. */
export interface Waiver {
  /** A gap's id, or the start of one up to a slash: `palette/color` waives every stray text colour. */
  gap?: string;
  /** Only the gaps of these elements and of what is in them. */
  selector?: string;
  reason: string;
}

export interface MatchOptions {
  /** The least score that passes, from 0 to 10. Defaults to 9, and beats `scope`. */
  gate?: number;
  /** A preset for the gate and the number of rounds. */
  scope?: Scope;
  /** A gap of this severity or worse fails at any score. With `score`, the number alone decides. */
  failOn?: FailOn;
  widths?: number[];
  /** Also look for broken layout between the widths. */
  sweep?: boolean;
  weights?: Partial<Record<Criterion, number>>;
  /** Component name to selector, as `data-design="name"` does. */
  components?: Record<string, string>;
  /** Components that must be on the page. */
  require?: string[];
  /** Subtrees that are not judged. */
  exclude?: (string | Locator)[];
  waivers?: Waiver[];
  /** Accept the gaps in a file that `--update-snapshots` writes, and fail only on new ones. */
  baseline?: boolean | string;
  /** A picture of the design to hold the page against: a URL, an HTML file, a folder, a zip or a PNG. */
  reference?: string;
  /** Also run axe-core, and fail on its serious and critical findings. */
  accessibility?: boolean;
  /** Also have a model judge screenshots. It can withhold a pass, and never changes the score. */
  critic?: CriticOption;
  /** In milliseconds; 0 turns it off. */
  timeout?: number;
}

export type Settings = MatchOptions &
  Required<
    Pick<MatchOptions, 'gate' | 'failOn' | 'widths' | 'components' | 'require' | 'exclude' | 'waivers' | 'timeout'>
  > & {
    weights: Record<Criterion, number>;
  };

const DEFAULT_WIDTHS = [320, 375, 414, 768, 1024, 1280, 1440, 1920];
const DEFAULT_WEIGHTS = { colors: 0.25, typography: 0.2, layout: 0.2, components: 0.15, motion: 0.1, responsive: 0.1 };
const DEFAULT_TIMEOUT = 30_000;

export function isLocator(value: unknown): value is Locator {
  return typeof value === 'object' && value !== null && 'evaluateAll' in value && 'page' in value;
}

const selector = z.string().min(1);
const NEEDS_REASON = 'a waiver must give its reason';
const waiver = z
  .strictObject({
    gap: z.string().min(1).optional(),
    selector: selector.optional(),
    reason: z.string(NEEDS_REASON).trim().min(1, NEEDS_REASON),
  })
  .refine((given) => given.gap ?? given.selector, 'a waiver needs a gap, a selector or both');

export const matchOptionsSchema = z.strictObject({
  gate: z.number().min(0).max(10).optional(),
  scope: z.enum(['simple', 'medium', 'complex', 'mega']).optional(),
  failOn: z.enum([...SEVERITIES, 'score']).optional(),
  widths: z.array(z.int().min(200).max(7680)).min(1).max(64).optional(),
  weights: z.strictObject(Object.fromEntries(CRITERIA.map((name) => [name, z.number().min(0).optional()]))).optional(),
  components: z.record(z.string(), selector).optional(),
  require: z.array(z.string().min(1)).optional(),
  exclude: z.array(z.union([selector, z.custom<Locator>(isLocator)], 'expected a selector or a Locator')).optional(),
  waivers: z.array(waiver).optional(),
  baseline: z.union([z.boolean(), z.string().min(1)], 'expected true, false or a path').optional(),
  reference: z.string('expected a path or a URL').trim().min(1, 'expected a path or a URL').optional(),
  sweep: z.boolean().optional(),
  accessibility: z.boolean().optional(),
  critic: criticOptionSchema.optional(),
  timeout: z.number().min(0).optional(),
});

/** Checks what the user passed, and fills in the defaults. */
export function resolveOptions(given: unknown = {}): Settings {
  const options: MatchOptions = validate(matchOptionsSchema, given);
  const weights = CRITERIA.map((name) => [name, options.weights?.[name] ?? DEFAULT_WEIGHTS[name]]);
  return {
    ...options,
    gate: options.gate ?? SCOPES[options.scope ?? 'complex'].gate,
    // With a baseline the score decides nothing, so every new gap that is more than a near miss must.
    failOn: options.baseline && options.failOn !== 'minor' ? 'major' : (options.failOn ?? 'blocker'),
    widths: [...new Set(options.widths ?? DEFAULT_WIDTHS)].sort((a, b) => a - b),
    weights: Object.fromEntries(weights),
    components: options.components ?? {},
    require: options.require ?? [],
    exclude: options.exclude ?? [],
    waivers: options.waivers ?? [],
    timeout: options.timeout ?? DEFAULT_TIMEOUT,
  };
}

/** Whether this gap fails the gate at any score. */
export function failsAlone(gap: Pick<Gap, 'rule' | 'severity' | 'accepted'>, failOn: FailOn): boolean {
  if (gap.rule === ANNOTATION_RULE) return true;
  return !gap.accepted && failOn !== 'score' && SEVERITIES.indexOf(gap.severity) <= SEVERITIES.indexOf(failOn);
}
