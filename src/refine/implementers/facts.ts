import type { Check } from '../assertion.js';
import type { CheckFacts } from './implementer.js';

export function factsOf(checks: Check[]): CheckFacts {
  return {
    failOn: (checks.find(({ failOn }) => failOn === 'minor') ?? checks[0])?.failOn ?? 'blocker',
    tokens: [...new Set(checks.map(({ design }) => design.tokens))].flat(),
    widths: [...new Set(checks.flatMap(({ result }) => result.widths))].sort((a, b) => a - b),
    themes: [...new Set(checks.flatMap(({ result }) => result.themes ?? []))],
    overrides: checks.flatMap(({ inventory }) => inventory?.overrides ?? []),
    shared: checks.flatMap(({ inventory }) => inventory?.shared ?? []),
  };
}
