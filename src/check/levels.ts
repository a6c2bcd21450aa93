import type { Finding } from '../criteria/finding.js';
import { ALL_RULES } from '../criteria/rules.js';
import type { Judgement } from '../criteria/score.js';
import { InputError } from '../model/errors.js';
import type { MatchOptions, Settings } from '../model/options.js';
import { REFERENCE_RULES } from '../model/reference-rules.js';
import { ANNOTATION_RULE, BLANK_PAGE_RULE, DIFFERENCE_RULE, type Severity, TOKEN_USE_RULE } from '../model/result.js';
import { suggest } from '../model/suggest.js';

export const BUILT_IN = [
  ...ALL_RULES.map(({ id }) => id),
  ...Object.keys(REFERENCE_RULES).map((name) => `reference-${name}`),
  DIFFERENCE_RULE,
  TOKEN_USE_RULE,
  'axe',
];

/**
 * The rules whose level can't be set. Their gaps say that there is no page, or that a person has asked for a change.
 */
export const FIXED = [BLANK_PAGE_RULE, ANNOTATION_RULE];

/** `lead` starts the message, and says where the options are from. */
export function refuseUnknownRules({ rules = {}, plugins = [] }: MatchOptions, lead = ''): void {
  const own = plugins.map(({ id }) => id);
  const taken = own.find((id) => BUILT_IN.includes(id) || FIXED.includes(id));
  if (taken) throw new InputError(`${lead}The plugin "${taken}" has the id of a built-in rule. Give it another.`);
  const known = [...BUILT_IN, ...own];
  for (const id of Object.keys(rules)) {
    if (FIXED.includes(id)) throw new InputError(`${lead}The rule "${id}" can't be turned off or given a severity.`);
    if (!known.includes(id)) throw new InputError(`${lead}Unknown rule "${id}". ${suggest(id, known)}`);
  }
}

export function isOn({ id }: Judgement['rule'], { rules }: Settings): boolean {
  return rules[id] !== 'off';
}

/** Leaves out the rules that are off, and gives the faults of the others the severity that the option `rules` sets. */
export function applyLevels(judgements: Judgement[], { rules }: Settings): Judgement[] {
  const levels = new Map(Object.entries(rules));
  return judgements.flatMap(({ rule, findings }) => {
    const level = levels.get(rule.id);
    if (level === 'off') return [];
    return { rule, findings: level ? findings.map((finding) => withSeverity(finding, level)) : findings };
  });
}

function withSeverity(finding: Finding, severity: Severity): Finding {
  const { fault } = finding;
  return fault && !(fault.isGuess && severity === 'blocker') ? { ...finding, fault: { ...fault, severity } } : finding;
}
