import { type Fault, found, MET } from '../finding.js';
import type { Rule } from '../rule.js';
import type { Scene } from '../scene/scene.js';

/** Cards and badges are known by shape alone, so a box that is nothing like the variant doesn't stand for it. */
export function componentsPresent({ instances, appearances }: Scene): string[] {
  const recognised = instances.flatMap(({ variant, kind, identity, likeness }) => {
    const isIt = identity !== 'unknown' || kind === 'nav' || kind === 'footer' || likeness >= 0.5;
    return variant && isIt ? [variant.name] : [];
  });
  const named = appearances.flatMap(({ element }) => element.named ?? []);
  return [...new Set([...recognised, ...named])].sort();
}

/** Is each required component on the page, at one width at least? */
export const presence: Rule = {
  id: 'presence',
  criterion: 'components',
  weight: 1,
  *judge(scene) {
    const { design, required, widest, capture, instances } = scene;
    const present = new Set([...componentsPresent(scene), ...instances.map(({ kind }) => kind)]);
    const element = widest.elements.find(({ painted, tag }) => painted && tag !== 'html') ?? widest.elements[0];
    for (const name of required) {
      if (!element) return;
      const component = design.components.find((candidate) => candidate.name === name);
      const isLink = component?.kind === 'link' && present.has('link');
      const fault: Fault = {
        severity: 'blocker',
        role: name,
        property: '',
        current: 'missing',
        target: 'on the page',
        stated: component && { source: component.source },
        blames: [],
        note: `if it is there, mark it with data-design="${name}"`,
      };
      const sighting = { element, widths: capture.views.map(({ width }) => width) };
      yield found(sighting, name, 1, present.has(name) || isLink ? MET : { credit: 0, fault });
    }
  },
};
