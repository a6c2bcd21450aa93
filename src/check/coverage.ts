import { presence } from '../criteria/components/presence.js';
import type { Rule } from '../criteria/rule.js';
import { ALL_RULES, COMPONENT_RULES, SCALE_RULES } from '../criteria/rules.js';
import { type Scene, stageScene } from '../criteria/scene/scene.js';
import type { Capture } from '../model/capture.js';
import type { Design } from '../model/design.js';

/** What of the design a check holds the page to: all of it, its scales alone, or one component. */
export type Subject = 'design' | 'tokens' | { component: string };

export function rulesFor(subject: Subject): Rule[] {
  return subject === 'design' ? ALL_RULES : subject === 'tokens' ? [presence, ...SCALE_RULES] : COMPONENT_RULES;
}

export function sceneFor(subject: Subject, design: Design, capture: Capture, required: string[]): Scene {
  if (typeof subject === 'string') return stageScene(design, capture, required);
  for (const { root } of capture.views) root.named = subject.component;
  const scene = stageScene(design, capture);
  const roots = new Set(capture.views.map(({ root }) => root.id));
  return { ...scene, instances: scene.instances.filter(({ appearance }) => roots.has(appearance.element.id)) };
}
