import type { PageElement } from '../../model/capture.js';
import { groupBy, minBy } from '../../model/collections.js';
import type { ComponentKind, Part, PartName } from '../../model/design.js';
import { containersIn } from '../layout/container.js';
import type { Appearance } from '../scene/appearances.js';
import { closest, isDisabled, subtreeOf, wordsIn } from '../scene/elements.js';
import type { Scene } from '../scene/scene.js';
import { isFilled, isOutlined } from '../scene/surfaces.js';
import { isAccessory } from './kinds.js';
import { titlesIn } from './titles.js';
import { rowOf } from './twins.js';

type Finder = (scene: Scene, elements: PageElement[]) => PageElement[];

const ofKind =
  (wanted: ComponentKind): Finder =>
  ({ instances }) =>
    instances.filter(({ kind }) => kind === wanted).map(({ appearance }) => appearance.element);

const titles =
  (wanted: PartName): Finder =>
  (scene) =>
    titlesIn(scene)
      .filter(({ part }) => part === wanted)
      .map(({ appearance }) => appearance.element);

/** The longest row of links, which leaves out the logo and a call to action. */
const linksIn =
  (kind: ComponentKind): Finder =>
  (scene, elements) => {
    const bars = ofKind(kind)(scene, elements).slice(0, 1);
    const buttons = new Set(ofKind('button')(scene, elements));
    const links = bars
      .flatMap(subtreeOf)
      .filter((one) => one.link && !one.selectable && !buttons.has(one) && wordsIn(one));
    const longest = minBy(groupBy(links, rowOf).values(), (row) => -row.length) ?? [];
    return longest.length > 1 ? longest : [];
  };

const FINDERS: Record<PartName, Finder> = {
  'hero-title': titles('hero-title'),
  'section-title': titles('section-title'),
  'subsection-title': titles('subsection-title'),
  'card-title': titles('card-title'),
  lead: (scene, elements) => {
    const [title] = titles('hero-title')(scene, elements);
    const next = title?.parent?.children.slice(title.parent.children.indexOf(title) + 1) ?? [];
    return next.filter(({ tag, pseudo }) => tag === 'p' && !pseudo).slice(0, 2);
  },
  nav: (...given) => ofKind('nav')(...given).slice(0, 1),
  'nav-link': linksIn('nav'),
  footer: ofKind('footer'),
  'footer-link': linksIn('footer'),
  section: (_, elements) =>
    elements.filter(
      (element) =>
        element.tag === 'section' &&
        !closest(element.parent, ({ tag }) => tag === 'section' || tag === 'article') &&
        !subtreeOf(element).some(({ tag }) => tag === 'h1'),
    ),
  container: ({ widest }) => (widest.elements[0] ? containersIn(widest.elements[0], widest) : []),
  'inline-code': (_, elements) =>
    elements.filter(
      ({ tag, style, parent }) =>
        tag === 'code' && style.display.startsWith('inline') && parent?.tag !== 'pre' && (parent?.text ?? 0) > 0,
    ),
  // A block's fill and corners are often those of a box round it.
  'code-block': (_, elements) =>
    elements
      .filter(({ tag }) => tag === 'pre')
      .map(
        (pre) =>
          [pre, pre.parent, pre.parent?.parent].find(
            (box) => box && isFilled(box) && box.textWithin < pre.textWithin + 80,
          ) ?? pre,
      ),
  surface: ofKind('card'),
  card: (scene, elements) => {
    const rows = [...groupBy(ofKind('card')(scene, elements), rowOf).values()];
    const cards = new Set(rows.filter((row) => row.length > 1).flat());
    return [...cards].filter((card) => !closest(card.parent, (above) => cards.has(above)));
  },
  button: (...given) =>
    ofKind('button')(...given).filter((one) => wordsIn(one) && !isAccessory(one) && (isFilled(one) || isOutlined(one))),
  input: ofKind('input'),
};

/** The widest appearance of each element that is this part. */
export function findPart({ name, selector }: Part, scene: Scene): Appearance[] {
  const widest = scene.appearances.filter((one) => one === one.all[0] && !one.element.pseudo);
  const ids = selector
    ? scene.capture.selected[selector]
    : FINDERS[name as PartName]?.(
        scene,
        widest.map(({ element }) => element),
      ).map(({ id }) => id);
  const wanted = new Set(ids);
  return widest.filter(({ element }) => wanted.has(element.id) && !isDisabled(element));
}
