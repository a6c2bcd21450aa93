import { presence } from '../criteria/components/presence.js';
import type { Rule } from '../criteria/rule.js';
import { ALL_RULES, COMPONENT_RULES, SCALE_RULES } from '../criteria/rules.js';
import { type Scene, stageScene } from '../criteria/scene/scene.js';
import type { Capture } from '../model/capture.js';
import type { Design } from '../model/design.js';

/** What of the design a check holds the page to: all of it, its scales alone, or one component. */
export type Coverage = 'design' | 'tokens' | { component: string };

export function rulesFor(coverage: Coverage): Rule[] {
  return coverage === 'design' ? ALL_RULES : coverage === 'tokens' ? [presence, ...SCALE_RULES] : COMPONENT_RULES;
}

export function sceneFor(coverage: Coverage, design: Design, capture: Capture, required: string[]): Scene {
  if (typeof coverage === 'string') return stageScene(design, capture, required);
  for (const { root } of capture.views) root.named = coverage.component;
  const scene = stageScene(design, capture);
  const roots = new Set(capture.views.map(({ root }) => root.id));
  return { ...scene, instances: scene.instances.filter(({ appearance }) => roots.has(appearance.element.id)) };
}
