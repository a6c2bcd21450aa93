import { minBy } from '../../model/collections.js';
import type { State } from '../../model/design.js';
import { formatShadow, parseShadow } from '../../values/shadow.js';
import { distanceFrom } from '../compare/shadow.js';
import { asNote, type Finding, found, MET, remark, withoutTarget } from '../finding.js';
import type { Rule } from '../rule.js';
import { boxProminence } from '../scene/elements.js';
import type { Scene } from '../scene/scene.js';
import { isRing, paintOf } from '../scene/surfaces.js';

/** Is each layer of each shadow one of the design's? Rings are borders, and only their colour is judged. */
export const shadows: Rule = {
  id: 'shadow',
  criterion: 'layout',
  weight: 1.5,
  *judge(scene) {
    const { tokens, appearances, capture } = scene;
    yield* missingShadows(scene);
    const scale = tokens('shadow').map((token) => ({ token, layers: parseShadow(token.value) ?? [] }));
    const known = scale.flatMap(({ layers }) => layers);

    for (const appearance of scale.length > 0 ? appearances : []) {
      const { element } = appearance;
      const states = capture.states?.get(element.id);
      const hovered =
        states?.resting === element.style && states.hover?.['box-shadow'] !== element.style['box-shadow']
          ? states.hover
          : undefined;

      for (const [style, state] of [[element.style], [hovered, 'hover']] as [typeof hovered, State?][]) {
        const used = style ? paintOf(style).shadows.filter((layer) => !isRing(layer)) : [];
        const nearest = used.length > 0 && minBy(scale, ({ layers }) => distanceFrom(used, layers));
        if (!style || !nearest) continue;
        const current = formatShadow(used);
        const distance = distanceFrom(used, known);
        const isFar = distance > 2;
        const fault = {
          severity: isFar ? 'major' : 'minor',
          property: 'box-shadow',
          state,
          current,
          target: formatShadow(nearest.layers),
          stated: nearest.token,
          blames: [{ property: 'box-shadow', from: style['box-shadow'], to: nearest.token.value }],
        } as const;
        if (distance > 0.5 && !scene.isWhole('shadow')) {
          yield remark(appearance, asNote(withoutTarget(fault, 'a shadow')));
          continue;
        }
        yield found(
          appearance,
          current,
          Math.min(100, boxProminence(element)),
          distance <= 0.5 ? MET : { credit: isFar ? 0 : 0.5, fault },
        );
      }
    }
  },
};

/** A shadow that is named after a component may be for only some of them, but hardly for none. */
function* missingShadows({ tokens, instances }: Scene): Generator<Finding> {
  for (const stated of tokens('shadow').filter(({ value }) => parseShadow(value)?.length)) {
    const named = instances.filter(({ variant, identity }) => identity === 'certain' && variant?.name === stated.name);
    if (named.some(({ appearance }) => paintOf(appearance.element.style).shadows.length > 0)) continue;
    for (const { appearance } of named.filter(({ variant }) => !variant?.resting['box-shadow'])) {
      const fault = { role: stated.name, property: 'box-shadow', current: 'none', target: stated.value, stated };
      yield remark(appearance, { ...fault, severity: 'minor', blames: [{ property: 'box-shadow', from: 'none' }] });
    }
  }
}
