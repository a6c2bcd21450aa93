import type { PageElement } from '../../model/capture.js';
import { memoize, memoizeWeakly } from '../../model/collections.js';
import type { Part, Style, TextProperty, TextStyle } from '../../model/design.js';
import { toPixels } from '../../values/length.js';
import { type Comparison, contradiction } from '../compare/comparison.js';
import { compareTextStyle } from '../compare/style.js';
import { TEXT_GROUPS } from '../compare/text.js';
import { asNote, atMostMajor, type Finding, found, remark } from '../finding.js';
import { type Title, titlesIn } from '../identity/titles.js';
import type { Rule } from '../rule.js';
import { type Appearance, hasShrunk, isSeenOnDesktop, pixelsOf } from '../scene/appearances.js';
import { headingLevelOf, wordsIn } from '../scene/elements.js';
import type { Scene } from '../scene/scene.js';

const PROPERTIES = Object.keys(TEXT_GROUPS) as TextProperty[];
const isDisplay = ({ name }: TextStyle): boolean => /display|hero/.test(name);
const isForTitles = ({ role, parts }: TextStyle): boolean => /^h/.test(role ?? '') || titlePartsOf(parts).length > 0;
const titlePartsOf = (parts: string[] = []): string[] => parts.filter((part) => part.endsWith('title'));

/** Does each heading have the style that the design gives its part or its level? */
export const headingStyles: Rule = {
  id: 'heading-style',
  criterion: 'typography',
  weight: 2,
  *judge(scene) {
    const { textStyles } = scene.design;
    const merged = memoize((indexes: string) =>
      anyOf(indexes.split(' ').flatMap((index) => textStyles[Number(index)] ?? [])),
    );
    const styleOf = (rows: TextStyle[]): Style => merged(rows.map((row) => textStyles.indexOf(row)).join(' '));
    for (const title of textStyles.some(isForTitles) ? titlesIn(scene) : []) yield* judgeTitle(title, scene, styleOf);
  },
};

function* judgeTitle(title: Title, scene: Scene, styleOf: (rows: TextStyle[]) => Style): Generator<Finding> {
  const { appearance: widest, level, isTypical } = title;
  const { textStyles, parts } = scene.design;
  const isNamed = ({ selector = '', resting }: Part): boolean =>
    resting['font-size'] !== undefined && scene.capture.selected[selector]?.includes(widest.element.id) === true;
  if (parts.some(isNamed)) return;
  const offIn = (style: Style): Comparison[] => compare(widest, style, scene).filter(({ fit }) => fit === 'off');
  const { rows: own, isSure } = rowsFor(title, scene);
  const hasSizeOf = (row: TextStyle): boolean =>
    row.style['font-size'] !== undefined && !offIn(row.style).some(({ property }) => property === 'font-size');
  // A heading in the size of another heading style may be meant as that one, unless the design leaves no doubt.
  const alsoMeant = textStyles.filter(
    (row) => isForTitles(row) && (!isSure || !isTypical || row.role === `h${level}`) && hasSizeOf(row),
  );
  const general = textStyles.filter((row) => row.role === 'heading' && !row.parts && (level <= 2 || !isDisplay(row)));
  const rows = own.length > 0 ? [...new Set([...own, ...alsoMeant])] : general;
  if (rows.length === 0) return;
  const concerns = ({ property }: Comparison): boolean => own.length > 0 || /family|weight/.test(property);
  const wanted = styleOf(own.length > 0 ? rows : textStyles.filter(isForTitles));

  // The level of a heading is a matter of outline, and it may look like something else of the design's.
  const others =
    offIn(wanted).length > 0
      ? textStyles.filter((other) => Object.keys(other.style).length >= 3 && offIn(other.style).length === 0)
      : [];
  // But main headings that all read as body text have lost their style.
  const isUnstyled =
    isSure && level <= 2 && others.every(({ role }) => role === 'body') && !standingOut(scene).has(level);
  const isAnotherStyle = others.length > 0 && !isUnstyled;

  for (const appearance of widest.all) {
    for (const comparison of compare(appearance, wanted, scene).filter(concerns)) {
      const fault = contradiction(comparison, `h${level}`);
      const sighting = { element: comparison.element, widths: appearance.widths };
      if (fault && isAnotherStyle) yield remark(sighting, asNote(fault));
      else
        yield found(sighting, `${level} ${comparison.property}`, 1, {
          credit: comparison.fit === 'off' ? 0 : 1,
          fault: fault && (isSure && isTypical ? fault : atMostMajor(fault)),
        });
    }
  }
}

/** What a row is used for outranks its name: an `h2` that is a section's title doesn't get "H2: card titles". */
function rowsFor({ level, part }: Title, scene: Scene): { rows: TextStyle[]; isSure: boolean } {
  const { textStyles } = scene.design;
  // Where the page has card titles at the level that "Card title (H3)" names, its h4 are lesser ones.
  const isForHigher = ({ role = 'body' }: TextStyle): boolean =>
    Number(role[1]) < level && titlesIn(scene).some((other) => other.part === part && `h${other.level}` === role);
  const byPart = textStyles.filter((row) => part && row.parts?.includes(part) && !isForHigher(row));
  // Where other headings of its level head sections, one in a card is a size of its own.
  const isLeftOut =
    part === 'card-title' &&
    level <= 2 &&
    titlesIn(scene).some((other) => other.level === level && other.part !== part);
  const byLevel = textStyles.filter(
    ({ role, parts }) => role === `h${level}` && titlePartsOf(parts).length === 0 && !isLeftOut,
  );
  const displays =
    part === 'hero-title' && byPart.length === 0 ? textStyles.filter((row) => isDisplay(row) && !row.parts) : [];
  const rows = [...byPart, ...byLevel];
  const isSure =
    rows.some(({ role }) => role === `h${level}`) || (rows.length > 0 && part !== 'subsection-title' && !isLeftOut);
  return { rows: [...rows, ...displays], isSure };
}

/** For each property that all the rows state, any row's value will do, so that one fault never hides another. */
function anyOf(rows: TextStyle[]): Style {
  const sized = rows.filter(({ style }) => style['font-size']);
  const stated = PROPERTIES.filter(
    (property) =>
      rows.some(({ style }) => style[property]) &&
      (sized.every(({ style }) => style[property]) || property === 'font-size'),
  );
  return Object.fromEntries(stated.map((property) => [property, rows.flatMap(({ style }) => style[property] ?? [])]));
}

/** The levels at which some heading is larger than the body's text. */
const standingOut = memoizeWeakly(({ appearances, widest }: Scene) => {
  const body = widest.elements.find(({ tag }) => tag === 'body');
  const isLarger = (words: PageElement | undefined): boolean =>
    !words || !body || pixelsOf(words, 'font-size') > pixelsOf(body, 'font-size');
  const headings = appearances.filter(({ element }) => headingLevelOf(element) && isLarger(wordsIn(element)));
  return new Set(headings.map(({ element }) => headingLevelOf(element)));
});

/** Once a heading has shrunk for a narrow screen, its size, leading and tracking are the page's to choose. */
function compare(appearance: Appearance, style: Style, scene: Scene): Comparison[] {
  const element = wordsIn(appearance.element);
  if (!element) return [];
  const comparisons = compareTextStyle({ element, style: element.style, width: appearance.width }, style, scene);
  const size = comparisons.find(({ property }) => property === 'font-size');
  // A size that depends on the width has none here, and then the design has said how it shrinks.
  const isForThisWidth = size?.stated.widths && appearance.width <= size.stated.widths[1];
  const largest = Math.max(0, ...(style['font-size'] ?? []).map(({ value }) => toPixels(value) ?? 0));
  const mayHaveShrunk = hasShrunk(appearance, 'font-size') || !isSeenOnDesktop(appearance);
  if (!mayHaveShrunk || pixelsOf(element, 'font-size') >= largest) return comparisons;
  return comparisons.filter((one) => /family|weight/.test(one.property) || (one === size && isForThisWidth));
}
