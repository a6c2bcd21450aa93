import { suggest } from '../../model/suggest.js';
import { type Fault, found, MET } from '../finding.js';
import type { Rule } from '../rule.js';
import type { Scene } from '../scene/scene.js';

/** Cards and badges are known by shape alone, so a box that is nothing like the variant doesn't stand for it. */
export function componentsPresent({ instances, appearances }: Scene): string[] {
  const recognised = instances.flatMap(({ variant, nearest, kind, identity, likeness }) => {
    const isLikeIt = identity === 'likely' || kind === 'nav' || kind === 'footer' || likeness >= 0.5;
    const component = identity === 'certain' || identity === 'variation' ? variant : isLikeIt ? nearest : undefined;
    return component?.name ?? [];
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
    const kinds = new Set<string>(instances.map(({ kind }) => kind));
    const present = new Set(componentsPresent(scene));
    const names = design.components.map(({ name }) => name);
    const sighting = { element: widest.root, widths: capture.views.map(({ width }) => width) };

    for (const name of required) {
      const component = design.components.find((candidate) => candidate.name === name);
      const isThere = present.has(name) || kinds.has(component?.kind === 'link' ? 'link' : component ? '' : name);
      const fault: Fault = {
        severity: 'blocker',
        role: name,
        property: '',
        current: 'missing',
        target: 'on the page',
        stated: component && { source: component.source },
        blames: [],
        note: component
          ? `if it is there, mark it with data-design="${name}"`
          : `the design has no such component. ${suggest(name, names)}`,
      };
      yield found(sighting, name, 1, isThere ? MET : { credit: 0, fault });
    }
    for (const name of [...present].filter((named) => !names.includes(named) && !required.includes(named))) {
      yield { what: `data-design="${name}"`, why: `the design has no such component. ${suggest(name, names)}` };
    }
  },
};
