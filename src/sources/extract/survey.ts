import type { Finding } from '../../criteria/finding.js';
import type { Rule } from '../../criteria/rule.js';
import { type Scene, stageScene } from '../../criteria/scene/scene.js';
import type { Capture, PageElement } from '../../model/capture.js';
import { type Design, emptyDesign, type Token, type TokenGroup } from '../../model/design.js';
import type { Use } from '../draft/tally.js';

interface ElementUse extends Use {
  element: PageElement;
}

const STATED = { certain: true, source: { file: '', line: 0 } };

/** Scales whose values no real page uses. */
const ODD_SCALES: Partial<Record<TokenGroup, string[]>> = {
  fontFamily: ['no-such-mono'],
  fontSize: ['1px', '2px', '3px'],
  fontWeight: ['1', '2'],
  lineHeight: ['0.01', '0.02'],
  letterSpacing: ['999px'],
  spacing: ['997px', '998px', '999px'],
  radius: ['0px'],
  shadow: ['999px 999px #000'],
  duration: ['1ms'],
  easing: ['steps(999)'],
};

/** A design that every value violates, so a rule's faults against it are a list of all the values that it judges. */
const YARDSTICK: Design = {
  ...emptyDesign(''),
  tokens: Object.entries(ODD_SCALES).flatMap(([group, values]) =>
    values.map((value): Token => ({ ...STATED, group: group as TokenGroup, name: value, value })),
  ),
  layout: { containerWidth: [{ ...STATED, value: '1px' }] },
};

export function survey(capture: Capture): Scene {
  return stageScene(YARDSTICK, capture);
}

export function findingsOf(rule: Rule, scene: Scene): Finding[] {
  return [...rule.judge(scene)].filter((outcome): outcome is Finding => !('why' in outcome));
}

/** The values that `rule` looks at on the surveyed pages. */
export function usesOf(rule: Rule, pages: Scene[]): ElementUse[] {
  return pages.flatMap((page, index) =>
    findingsOf(rule, page).map(({ value, element, prominence, widths }) => ({
      value,
      element,
      by: `${index} ${element.id}`,
      weight: prominence * widths.length,
    })),
  );
}
