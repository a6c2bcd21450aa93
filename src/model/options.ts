import type { Locator } from '@playwright/test';
import { z } from 'zod';
import { ACCESS_OPTIONS } from './access-options.js';
import { criticOptionSchema } from './critic.js';
import { commaList, commaPairs, numeric, option, repeated, repeatedPair, SWITCH, toNumber } from './flag.js';
import { pluginsSchema } from './plugin.js';
import { ANNOTATION_RULE, CRITERIA, type Criterion, type Gap, SEVERITIES, type Severity } from './result.js';
import { themeFromText, themesSchema } from './themes.js';
import { objectOf, switchOrPath, validate } from './validate.js';

export const SCOPES = {
  simple: { gate: 8, rounds: 3 },
  medium: { gate: 8.5, rounds: 5 },
  complex: { gate: 9, rounds: 7 },
  mega: { gate: 9, rounds: 10 },
} as const;

export type Scope = keyof typeof SCOPES;
export type FailOn = Severity | 'score';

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

/**
 * A gap that the team has decided to live with. Give `gap`, `selector` or both. `gap` is an id, or the start of one up
 * to a slash: `palette/color` waives every stray text colour. `selector` covers its elements and what is in them.
 */
export interface Waiver extends z.infer<typeof waiver> {}

export const matchOptionsSchema = z.strictObject({
  gate: option(z.number().min(0).max(10), 'the least score that passes, 0 to 10 (default: 9)', numeric('<score>')),
  scope: option(
    z.enum(['simple', 'medium', 'complex', 'mega']),
    'a preset for gate and rounds, unless they are given: simple, medium, complex or mega',
    { takes: '<name>' },
  ),
  failOn: option(
    z.enum([...SEVERITIES, 'score']),
    'what fails at any score: blocker (default), major, minor, or score for nothing',
    { takes: '<severity>' },
  ),
  widths: option(
    z.array(z.int().min(200).max(7680)).min(1).max(64),
    "viewport widths (default: eight, from 320 to 1920, and the page's own)",
    commaList('width', toNumber),
  ),
  themes: option(
    themesSchema,
    'how to put the page into each theme; as a flag dark=.dark, dark=[data-theme=dark] or dark=dark for a colour scheme',
    repeatedPair<object>('<name=switch>', (name, text, earlier) => ({ ...earlier, [name]: themeFromText(text) })),
  ),
  sweep: option(z.boolean(), 'also look for broken layout between the widths', SWITCH),
  weights: option(
    objectOf(CRITERIA, z.number().min(0)),
    'how much each criterion counts',
    commaPairs('criterion=weight', toNumber),
  ),
  components: option(
    z.record(z.string(), selector),
    'where a component is on the page',
    repeatedPair<object>('<name=selector>', (name, where, earlier) => ({ ...earlier, [name]: where })),
  ),
  require: option(z.array(z.string().min(1)), 'components that must be on the page', commaList('name')),
  exclude: option(
    z.array(z.union([selector, z.custom<Locator>(isLocator)], 'expected a selector or a Locator')),
    'subtrees that are not judged',
    repeated('<selector>'),
  ),
  rules: option(
    z.record(z.string(), z.enum(['off', ...SEVERITIES])),
    'turns rules off, or sets the severity of their gaps: off, minor, major or blocker',
    commaPairs('rule=level'),
  ),
  plugins: option(pluginsSchema, 'rules of your own'),
  waivers: option(
    z.array(waiver),
    'gaps to accept, by their id or the start of it',
    repeatedPair<Waiver[]>('<gap=reason>', (gap, reason, earlier = []) => [...earlier, { gap, reason }]),
  ),
  baseline: option(switchOrPath, 'fail only on gaps that the file does not accept (default: design-baseline.json)', {
    takes: '[file]',
  }),
  reference: option(
    z.string('expected a path or a URL').trim().min(1, 'expected a path or a URL'),
    'a picture of the design: a URL, an HTML file, a folder, a zip or a PNG',
    { takes: '<url|file>' },
  ),
  accessibility: option(z.boolean(), 'also run axe-core, and fail on its serious findings', SWITCH),
  critic: option(
    criticOptionSchema,
    'also have a model judge screenshots; it can withhold a pass, and changes no score',
  ),
  ...ACCESS_OPTIONS,
  timeout: option(
    z.number().min(0),
    'milliseconds for loading the page, and again for checking it; 0 for none (default: 30000)',
    numeric('<ms>'),
  ),
});

export interface MatchOptions extends z.infer<typeof matchOptionsSchema> {}

export type Settings = MatchOptions &
  Required<
    Pick<
      MatchOptions,
      'gate' | 'failOn' | 'widths' | 'components' | 'require' | 'exclude' | 'rules' | 'plugins' | 'waivers' | 'timeout'
    >
  > & {
    weights: Record<Criterion, number>;
    withOwnWidth: boolean;
  };

/** Checks what the user passed, and fills in the defaults. */
export function resolveOptions(given: unknown = {}): Settings {
  const options = validate(matchOptionsSchema, given);
  const weights = CRITERIA.map((name) => [name, options.weights?.[name] ?? DEFAULT_WEIGHTS[name]]);
  return {
    ...options,
    gate: options.gate ?? SCOPES[options.scope ?? 'complex'].gate,
    // With a baseline the score decides nothing, so every new major gap has to fail the page by itself.
    failOn: options.baseline && options.failOn !== 'minor' ? 'major' : (options.failOn ?? 'blocker'),
    widths: [...new Set(options.widths ?? DEFAULT_WIDTHS)].sort((a, b) => a - b),
    withOwnWidth: options.widths === undefined,
    weights: Object.fromEntries(weights),
    components: options.components ?? {},
    require: options.require ?? [],
    exclude: options.exclude ?? [],
    plugins: options.plugins ?? [],
    rules: options.rules ?? {},
    waivers: options.waivers ?? [],
    timeout: options.timeout ?? DEFAULT_TIMEOUT,
  };
}

/** Whether this gap fails the gate at any score. */
export function failsAlone(
  gap: Pick<Gap, 'rule' | 'severity' | 'accepted' | 'advisory' | 'guessed'>,
  failOn: FailOn,
): boolean {
  if (gap.rule === ANNOTATION_RULE) return true;
  return (
    !gap.accepted &&
    !gap.advisory &&
    failOn !== 'score' &&
    SEVERITIES.indexOf(gap.guessed ? 'minor' : gap.severity) <= SEVERITIES.indexOf(failOn)
  );
}
