import { componentColors } from '../../criteria/colors/components.js';
import { contrast } from '../../criteria/colors/contrast.js';
import { focusRing } from '../../criteria/components/focus-ring.js';
import { componentStyles } from '../../criteria/components/variants.js';
import type { Fault } from '../../criteria/finding.js';
import { reducedMotion } from '../../criteria/motion/reduced-motion.js';
import { transitions } from '../../criteria/motion/transitions.js';
import type { Rule } from '../../criteria/rule.js';
import { closest } from '../../criteria/scene/elements.js';
import { type Scene, stageScene } from '../../criteria/scene/scene.js';
import { loadDesign } from '../../design/load.js';
import type { Capture } from '../../model/capture.js';
import type { Draft, Look } from '../draft/draft.js';
import { writeDesign } from '../draft/write.js';
import { paletteFor } from './colors.js';
import { addComponent, type Family, familiesIn, mainFamilies } from './components.js';
import { layoutOf, motionOf } from './scales.js';
import { findingsOf, survey } from './survey.js';
import { completeType, roleStyles } from './type.js';

const MOST_COMPONENTS = 24;
const MOST_PASSES = 4;

const LOOK_KEYS: Record<string, keyof Look> = {
  'background-color': 'backgroundColor',
  color: 'textColor',
  'border-color': 'borderColor',
  'border-width': 'borderWidth',
  'outline-color': 'outlineColor',
  'border-radius': 'rounded',
  padding: 'padding',
  'box-shadow': 'boxShadow',
};

/** Requirements that a draft starts with, each with its rule. One stays only if the pages pass that rule. */
const PROMISES: [keyof Draft & ('transitions' | 'reducedMotion' | 'contrast' | 'focusRing'), Rule][] = [
  ['transitions', transitions],
  ['reducedMotion', reducedMotion],
  ['contrast', contrast],
  ['focusRing', focusRing],
];

/** The design that these pages follow. */
export async function extractDesign(captures: Capture[], name: string): Promise<Draft> {
  const pages = captures.map(survey);
  const draft: Draft = {
    name,
    description: `Extracted from ${pages.length === 1 ? 'a rendered page' : `${pages.length} rendered pages`}.`,
    colors: {},
    typography: roleStyles(pages),
    components: {},
    ...layoutOf(pages),
    ...motionOf(pages),
    reducedMotion: true,
    contrast: 4.5,
    focusRing: true,
  };
  const families = familiesIn(pages);
  const names = new Map<Family, string>();
  const adopt = (family: Family): void => {
    if (family.uses[0] && names.size < MOST_COMPONENTS) names.set(family, addComponent(family.uses[0], draft));
  };
  mainFamilies(families).forEach(adopt);
  draft.otherType = completeType(pages, draft.typography);

  const rehearse = async (): Promise<Scene[]> => {
    draft.colors = paletteFor(pages, draft.components);
    const design = await loadDesign(writeDesign(draft));
    return captures.map((capture) => stageScene(design, capture));
  };
  let scenes = await rehearse();
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const before = JSON.stringify(draft.components);
    const adopted = new Set(names.keys());
    for (const { family, role = '', property, state } of contradictions(scenes, families)) {
      // A near twin of a variant would be taken for a faulty one, so it becomes a variant too.
      if (family && !names.has(family)) adopt(family);
      if (family && names.has(family) && !adopted.has(family)) continue;
      // What differs between widths, or between elements that are otherwise alike, is left open.
      delete draft.components[role]?.[state ?? 'resting']?.[LOOK_KEYS[property] ?? 'typography'];
    }
    if (JSON.stringify(draft.components) === before) break;
    scenes = await rehearse();
  }

  for (const [promise, rule] of PROMISES) {
    const findings = scenes.flatMap((scene) => findingsOf(rule, scene));
    if (findings.length === 0 || findings.some(({ fault }) => fault)) delete draft[promise];
  }
  const stated = (draft.transitions ?? []).flatMap(({ duration, easing }) => [duration, easing]);
  draft.durations = draft.durations?.filter((value) => !stated.includes(value));
  draft.easings = draft.easings?.filter((value) => !stated.includes(value));
  return draft;
}

/** The blockers that the draft's components give on the very pages that they come from. */
function contradictions(scenes: Scene[], families: Family[]): (Fault & { family?: Family })[] {
  return scenes.flatMap((scene) => {
    const familyOf = new Map(
      families.flatMap((family) =>
        family.uses
          .filter(({ page }) => page.capture === scene.capture)
          .map(({ element }) => [element.id, family] as const),
      ),
    );
    return [componentColors, componentStyles]
      .flatMap((rule) => findingsOf(rule, scene))
      .flatMap(({ element, fault }) => {
        if (fault?.severity !== 'blocker') return [];
        const owner = closest(element, ({ id }) => familyOf.has(id));
        return { ...fault, family: owner && familyOf.get(owner.id) };
      });
  });
}
