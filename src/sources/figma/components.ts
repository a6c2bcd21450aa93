import type { Node } from '@figma/rest-api-spec';
import { kindOf, OTHER_STATE, stateOf } from '../../design/words/names.js';
import { slug } from '../../design/words/pattern.js';
import { groupBy } from '../../model/collections.js';
import type { ComponentKind, State } from '../../model/design.js';
import { collapseSides, type Sides } from '../../values/css.js';
import { formatPixels } from '../../values/length.js';
import { changesTo, type Draft, type Look, type Variant } from '../draft/draft.js';
import { isPill } from '../draft/names.js';
import { nameOfStyle } from '../draft/type.js';
import { type FigmaFile, paddingsOf, paintsOf, radiiOf, shadowOf, solidOf, textsIn, typeStyleOf } from './layers.js';

const MOST_OF_A_KIND = 8;
const LABELLED: ComponentKind[] = ['button', 'input', 'badge'];
const CONTAINERS: ComponentKind[] = ['card', 'nav', 'footer'];
const SAYS_NOTHING = /^(default|rest(ing)?|enabled|normal|idle|base|none)$/i;

interface Specimen {
  node: Node;
  name: string;
  kind: ComponentKind;
  state?: State;
}

/** Components, and frames that are named as one, with the states that their variants show. */
export function componentsIn(layers: Node[], file: FigmaFile, typography: Draft['typography']): Draft['components'] {
  // An instance may have overrides, so a component's own definition comes first.
  const specimens = layers
    .toSorted((a, b) => Number(b.type === 'COMPONENT') - Number(a.type === 'COMPONENT'))
    .flatMap((node) => specimenOf(node, file) ?? []);
  const byName = groupBy(specimens, ({ name }) => name);
  const atRest = [...byName.values()].flatMap((own) => own.find(({ state }) => !state) ?? []);
  const kept = [...groupBy(atRest, ({ kind }) => kind).values()].flatMap((own) => own.slice(0, MOST_OF_A_KIND));

  return Object.fromEntries(
    kept.map(({ node, name, kind }) => {
      const resting = lookOf(node, kind);
      const [label] = kind === 'button' || kind === 'badge' ? textsIn(node) : [];
      const style = label && nameOfStyle(typeStyleOf(label), typography, kind === 'button' ? 'button' : 'label');
      const variant: Variant = { resting: { ...resting, typography: style } };
      for (const other of byName.get(name) ?? []) {
        if (other.state) variant[other.state] ??= changesTo(resting, lookOf(other.node, kind));
      }
      return [name, variant];
    }),
  );
}

function specimenOf(node: Node, { components, componentSets }: FigmaFile): Specimen | undefined {
  if (!['COMPONENT', 'INSTANCE', 'FRAME'].includes(node.type)) return undefined;
  const component = components[node.type === 'INSTANCE' ? node.componentId : node.id];
  const set = componentSets[component?.componentSetId ?? ''];
  const parts = set && component ? [set.name, ...variantWords(component.name)] : (component ?? node).name.split('/');
  const words = parts.map((part) => slug(part.slice(0, 60))).filter((word) => word && !SAYS_NOTHING.test(word));
  const name = words.filter((word) => !stateOf(word)).join('-');
  const kind = kindOf(name);
  if (!kind || ![...LABELLED, ...CONTAINERS].includes(kind) || OTHER_STATE.test(name)) return undefined;
  // A frame called "Buttons" only holds buttons, and is not one itself.
  const isDrawn = paintsOf(node, 'fills').length + paintsOf(node, 'strokes').length > 0;
  const labels = textsIn(node).length;
  if (labels === 0 || (node.type === 'FRAME' && (!isDrawn || (LABELLED.includes(kind) && labels > 1))))
    return undefined;
  return { node, name, kind, state: words.map(stateOf).find(Boolean) };
}

/** `Type=Primary, Hover=True, Icon=False` gives `Primary` and `Hover`. */
function variantWords(name: string): string[] {
  return name.split(',').flatMap((pair) => {
    const [property = '', value = property] = pair.split('=').map((part) => part.trim());
    if (/^(false|no|off)$/i.test(value)) return [];
    return /^(true|yes|on)$/i.test(value) ? property : value;
  });
}

function lookOf(node: Node, kind: ComponentKind): Look {
  const sides = (lengths: number[]): string | undefined =>
    lengths.length === 4 ? collapseSides(lengths.map(formatPixels) as Sides) : undefined;
  const borderColor = solidOf(node, 'strokes');
  const rounded = sides(radiiOf(node));
  // What a field shows in a design is its placeholder.
  const [label] = kind === 'button' || kind === 'badge' ? textsIn(node) : [];
  return {
    backgroundColor: paintsOf(node, 'fills').length > 0 ? solidOf(node, 'fills') : 'transparent',
    textColor: label && solidOf(label, 'fills'),
    borderColor,
    borderWidth: borderColor && formatPixels(('strokeWeight' in node && node.strokeWeight) || 1),
    rounded: rounded && isPill(rounded) ? '9999px' : rounded,
    padding: paddingsOf(node).some(Boolean) ? sides(paddingsOf(node)) : undefined,
    boxShadow: shadowOf(node),
  };
}
