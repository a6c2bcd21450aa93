import type { Fault, Finding } from '../criteria/finding.js';
import type { Rule } from '../criteria/rule.js';
import { SCALE_RULES } from '../criteria/rules.js';
import type { Scene } from '../criteria/scene/scene.js';
import type { Judgement } from '../criteria/score.js';
import type { Suspect } from '../locate/place.js';
import { memoize } from '../model/collections.js';
import type { Unchecked } from '../model/result.js';

/** A finding that is at fault, with the rule that found it. */
export interface Charge extends Suspect {
  rule: Judgement['rule'];
  id: string;
  finding: Finding;
}

/** The rules of the scales find most faults, so they go first, and `onEarly` gets what they found. */
export async function applyRules(
  rules: Rule[],
  scene: Scene,
  onEarly?: (charges: Charge[]) => Promise<void>,
): Promise<{ judgements: Judgement[]; unchecked: Unchecked[] }> {
  const apply = memoize((rule: Rule) => {
    const findings: Finding[] = [];
    const unchecked: Unchecked[] = [];
    for (const outcome of rule.judge(scene)) {
      if ('why' in outcome) unchecked.push(outcome);
      else findings.push(outcome);
    }
    return { rule, findings, unchecked };
  });
  await onEarly?.(chargesIn(rules.filter((rule) => SCALE_RULES.includes(rule)).map(apply)));
  const judgements = rules.map(apply);
  return { judgements, unchecked: judgements.flatMap(({ unchecked }) => unchecked) };
}

export function chargesIn(judgements: Judgement[]): Charge[] {
  return judgements.flatMap(({ rule, findings }) =>
    findings.flatMap((finding) => {
      const { element, widths, fault } = finding;
      return fault ? [{ element, widths, fault, rule, finding, id: gapId(rule.id, fault) }] : [];
    }),
  );
}

/** Such as `component-color/button-primary/background-color:hover/#14a094`. */
export function gapId(rule: string, { role, property, state, identity, current }: Fault): string {
  return [rule, role, state ? `${property}:${state}` : property, identity ?? current].filter(Boolean).join('/');
}
