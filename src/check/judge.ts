import { setImmediate as letMessagesPass } from 'node:timers/promises';
import type { Fault, Finding } from '../criteria/finding.js';
import type { Rule } from '../criteria/rule.js';
import type { Scene } from '../criteria/scene/scene.js';
import type { Judgement } from '../criteria/score.js';
import type { Suspect } from '../locate/place.js';
import type { Unchecked } from '../model/result.js';

/** A finding that is at fault, with the rule that found it. */
export interface Charge extends Suspect {
  rule: Judgement['rule'];
  id: string;
  finding: Finding;
}

/** `onCharges` gets what each rule found at once, and what it starts in the browser goes on beside the later rules. */
export async function applyRules(
  rules: Rule[],
  scene: Scene,
  onCharges?: (charges: Charge[]) => void,
): Promise<{ judgements: Judgement[]; unchecked: Unchecked[] }> {
  const judgements: Judgement[] = [];
  const unchecked: Unchecked[] = [];
  for (const rule of rules) {
    const findings: Finding[] = [];
    for (const outcome of rule.judge(scene)) {
      if ('why' in outcome) unchecked.push(outcome);
      else findings.push(outcome);
    }
    judgements.push({ rule, findings });
    onCharges?.(chargesIn([{ rule, findings }]));
    await letMessagesPass();
  }
  return { judgements, unchecked };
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
