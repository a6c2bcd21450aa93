import { colorUses } from '../../criteria/colors/uses.js';
import { bodyText } from '../../criteria/scene/body-text.js';
import { headingLevelOf, textProminence, wordsIn } from '../../criteria/scene/elements.js';
import { displayColor } from '../../criteria/scene/palette.js';
import type { Scene } from '../../criteria/scene/scene.js';
import { findCanvas } from '../../criteria/scene/theme.js';
import type { PageElement } from '../../model/capture.js';
import { formatColor } from '../../values/color.js';
import type { Draft } from '../draft/draft.js';
import { colorsIn, isColourful, namePalette, type PaintUse, primaryColors } from '../draft/palette.js';
import { tally, type Use } from '../draft/tally.js';

/** Each of these names is read as the same role, so a site whose pages differ can have several such colours. */
const CANVAS_NAMES = ['canvas', 'background', 'page'];
const INK_NAMES = ['ink', 'foreground', 'text'];

export function paletteFor(pages: Scene[], components: Draft['components']): Draft['colors'] {
  const uses = pages.flatMap(paintUses);
  const canvases = pages.flatMap(({ capture, blank }) =>
    capture.views
      .toReversed()
      .flatMap((view) => findCanvas(view, blank)?.color ?? [])
      .map(formatColor),
  );
  const inks = pages.flatMap(({ appearances }) =>
    bodyText(appearances, 'color', true).map(({ element }) => displayColor(element.style.color)),
  );
  const ink = inks[0] ?? tally(uses.filter(({ as }) => as === 'text'))[0]?.value;
  const headings = pages.map(({ appearances }) =>
    textColors(appearances.map(({ element }) => element).filter(headingLevelOf)),
  );
  const links = pages.map(({ instances }) =>
    textColors(instances.flatMap(({ kind, appearance }) => (kind === 'link' ? appearance.element : []))),
  );
  const link = sharedBy(links, isColourful);
  const primary = link ?? tally(uses.filter(({ value }) => isColourful(value)))[0]?.value ?? ink;

  const roles = [
    ...Object.entries({ primary, ...primaryColors(components) }),
    ...[...new Set(canvases)].map((css, index) => [CANVAS_NAMES[index], css]),
    ...[...new Set([ink, ...inks])].map((css, index) => [INK_NAMES[index], css]),
    ['heading', sharedBy(headings, (css, rank) => rank === 0 && css !== ink)],
    ['link', link],
  ];
  const needed = [...headings.flat(), ...(link ? links.flat() : [])].map(({ value }) => value);
  return namePalette(uses, Object.fromEntries(roles.filter(([name, css]) => name && css)), [
    ...new Set([...needed, ...colorsIn(components)]),
  ]);
}

function paintUses(page: Scene, index: number): PaintUse[] {
  return [...colorUses(page)].flatMap(({ css, as, element, prominence, widths }) =>
    as === 'shade'
      ? []
      : { value: displayColor(css), as, by: `${index} ${element.id}`, weight: prominence * widths.length },
  );
}

function textColors(elements: PageElement[]): Use[] {
  return elements
    .flatMap((element) => wordsIn(element) ?? [])
    .map((text) => ({ value: displayColor(text.style.color), by: text, weight: textProminence(text) }));
}

/** The commonest colour that fits, and is on every page that has such text. */
function sharedBy(byPage: Use[][], fits: (css: string, rank: number) => boolean): string | undefined {
  return tally(byPage.flat())
    .map(({ value }) => value)
    .filter(fits)
    .find((css) => byPage.every((uses) => uses.length === 0 || uses.some(({ value }) => value === css)));
}
