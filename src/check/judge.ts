import { setImmediate as letMessagesPass } from 'node:timers/promises';
import type { Meanwhile } from '../capture/capture.js';
import { blankPage } from '../criteria/blank-page.js';
import { presence } from '../criteria/components/presence.js';
import type { Fault, Finding } from '../criteria/finding.js';
import { brokenLayout, findBreakages } from '../criteria/responsive/broken-layout.js';
import type { Rule } from '../criteria/rule.js';
import { HEALTH_RULES, SCALE_RULES } from '../criteria/rules.js';
import type { Scene } from '../criteria/scene/scene.js';
import type { Judgement } from '../criteria/score.js';
import type { Suspect } from '../locate/place.js';
import type { Capture } from '../model/capture.js';
import type { Design } from '../model/design.js';
import type { Settings } from '../model/options.js';
import { BLANK_PAGE_RULE, type Unchecked } from '../model/result.js';
import { type Color, parseColor } from '../values/color.js';
import { type Coverage, rulesFor, sceneFor } from './coverage.js';
import { withPlainColors } from './former-ids.js';
import { isOn } from './levels.js';
import { toRule } from './plugins.js';
import { NO_DESIGN } from './reference.js';

/** A finding that is at fault, with the rule that found it. */
export interface Charge extends Suspect {
  rule: Judgement['rule'];
  id: string;
  finding: Finding;
  /** The theme that it was found in, if the page is judged in any. */
  theme?: string;
}

/** What the rules made of a capture. */
export interface Judged {
  scene: Scene;
  isBlank: boolean;
  judgements: Judgement[];
  unchecked: Unchecked[];
}

/** What a page is held to. */
export interface Terms {
  design: Design;
  coverage: Coverage;
  settings: Settings;
}

const BLANK_PAGE: Judgement['rule'] = { id: BLANK_PAGE_RULE, criterion: 'components', weight: 1 };

/** The rules see the capture and the design, and never the page. */
export async function judge(capture: Capture, terms: Terms, onCharges?: (charges: Charge[]) => void): Promise<Judged> {
  const { design, coverage, settings } = terms;
  const scene = sceneFor(coverage, design, capture, settings.require);
  const blank = blankPage(capture);
  if (blank) return { scene, isBlank: true, judgements: [{ rule: BLANK_PAGE, findings: [blank] }], unchecked: [] };
  const rules = [
    ...(design === NO_DESIGN ? [presence, ...HEALTH_RULES] : rulesFor(coverage)),
    ...(coverage === 'design' ? settings.plugins.map(toRule) : []),
  ].filter((rule) => isOn(rule, settings));
  return { scene, isBlank: false, ...(await applyRules(rules, scene, onCharges)) };
}

/** Broken layout needs no more than one view and the widest, so it is looked for as the views come in. */
export function judgingAhead({ coverage, settings }: Terms): Meanwhile | undefined {
  if (coverage !== 'design' || !isOn(brokenLayout, settings)) return undefined;
  return (view, widest, { blankColor }) => findBreakages({ view, widest, blank: parseColor(blankColor) as Color });
}

/** `onCharges` gets what each rule found at once, and what it starts in the browser goes on beside the later rules. */
export async function applyRules(
  rules: Rule[],
  scene: Scene,
  onCharges?: (charges: Charge[]) => void,
): Promise<{ judgements: Judgement[]; unchecked: Unchecked[] }> {
  const judgements: Judgement[] = [];
  const unchecked: Unchecked[] = [];
  // These blame the most elements, so the browser can start on them soonest.
  const isScale = (rule: Rule): number => Number(SCALE_RULES.includes(rule));
  for (const rule of rules.toSorted((a, b) => isScale(b) - isScale(a))) {
    const findings: Finding[] = [];
    for (const outcome of rule.judge(scene)) {
      if ('why' in outcome) unchecked.push(outcome);
      else findings.push(outcome);
    }
    judgements[rules.indexOf(rule)] = { rule, findings };
    onCharges?.(chargesIn([{ rule, findings }]));
    await letMessagesPass();
  }
  return { judgements, unchecked };
}

export function chargesIn(judgements: Judgement[], theme?: string): Charge[] {
  return judgements.flatMap(({ rule, findings }) =>
    findings.flatMap((finding) => {
      const { element, widths, fault } = finding;
      return fault ? [{ element, widths, fault, rule, finding, theme, id: gapId(rule.id, fault) }] : [];
    }),
  );
}

/** Such as `component-color/button-primary/background-color:hover/#14a094`. */
export function gapId(rule: string, { role, property, state, identity, current }: Fault): string {
  const parts = [rule, role, state ? `${property}:${state}` : property, identity ?? current];
  return withPlainColors(parts.filter(Boolean).join('/'));
}
