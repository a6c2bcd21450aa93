import type { PageElement } from '../../model/capture.js';
import { groupBy, memoizeWeakly, minBy } from '../../model/collections.js';
import type { PartName } from '../../model/design.js';
import { widthOf } from '../../values/box.js';
import { type Appearance, pixelsOf } from '../scene/appearances.js';
import { isInIllustration } from '../scene/artwork.js';
import { ancestorsOf, boxesIn, closest, headingLevelOf, isPopup } from '../scene/elements.js';
import type { Scene } from '../scene/scene.js';

/** A heading of the page's content, and what it is the title of. */
export interface Title {
  appearance: Appearance;
  level: number;
  part?: PartName;
  /** It is of the commonest sort among the headings of its level and part. Others may be a variant that the design leaves out. */
  isTypical: boolean;
}

const isOutsideContent = (element: PageElement): boolean =>
  /^(nav|footer|aside|summary|button)$/.test(element.tag) || isPopup(element) || element.dismissible === true;

/** What a heading is follows from where it stands, and never from its style. */
export const titlesIn = memoizeWeakly((scene: Scene): Title[] => {
  const { appearances, instances } = scene;
  const cards = new Set(instances.filter(({ kind }) => kind === 'card').map(({ appearance }) => appearance.element.id));
  const headings = appearances.filter(
    (appearance) =>
      headingLevelOf(appearance.element) &&
      appearance === appearance.all[0] &&
      widthOf(appearance.element.box) > 1 &&
      (headingLevelOf(appearance.element) === 1 || !closest(appearance.element, isOutsideContent)),
  );
  const first = headings.find(({ element }) => headingLevelOf(element) === 1);
  const titles = headings
    .filter(({ element }) => !isLabelOrLead(element) && !isInIllustration(element, scene))
    .map((appearance): Title => {
      const level = headingLevelOf(appearance.element) as number;
      const isInCard = [...ancestorsOf(appearance.element)]
        .slice(0, 3)
        .some((above) => isInRow(above) || (level > 2 && cards.has(above.id)));
      const byLevel = ([undefined, 'section-title', 'section-title', 'subsection-title'] as const)[level];
      return {
        appearance,
        level,
        part: appearance === first ? 'hero-title' : isInCard ? 'card-title' : byLevel,
        isTypical: false,
      };
    });

  for (const alike of groupBy(titles, ({ level, part }) => `${level} ${part}`).values()) {
    const places = groupBy(alike, ({ appearance }) => appearance.element.classes?.split(' ')[0]);
    for (const title of minBy(places.values(), (group) => -group.length) ?? []) title.isTypical = true;
  }
  return titles;
});

/** A small, widely tracked heading is an eyebrow, and one right under the page's title is its subtitle. */
function isLabelOrLead(heading: PageElement): boolean {
  if (headingLevelOf(heading) === 1) return false;
  const size = pixelsOf(heading, 'font-size');
  const siblings = heading.parent ? boxesIn(heading.parent) : [];
  const index = siblings.indexOf(heading);
  const isSubtitle =
    siblings[index - 1]?.tag === 'h1' &&
    siblings.filter(({ tag }) => tag === heading.tag).length === 1 &&
    heading.classes !== undefined;
  return isSubtitle || (size <= 15 && pixelsOf(heading, 'letter-spacing') >= size * 0.04);
}

/** Whether a sibling that is built the same way stands beside it. */
function isInRow(element: PageElement): boolean {
  const { parent, tag, box } = element;
  const titled = (block: PageElement): string =>
    block.children
      .filter(({ pseudo }) => !pseudo)
      .map((child) => child.tag)
      .join();
  return (parent?.children ?? []).some(
    (other) =>
      other !== element &&
      other.tag === tag &&
      other.box.top < box.bottom &&
      other.box.bottom > box.top &&
      (other.box.left >= box.right - 1 || other.box.right <= box.left + 1) &&
      (titled(other) === titled(element) || (other.classes !== undefined && other.classes === element.classes)),
  );
}
