import type { PageElement, View } from '../../model/capture.js';
import { memoize } from '../../model/collections.js';
import { overlaps } from '../../values/box.js';
import { formatColor, paintOver } from '../../values/color.js';
import { wcagContrast } from '../../values/culori.js';
import { found, MET } from '../finding.js';
import type { Rule } from '../rule.js';
import { pixelsOf } from '../scene/appearances.js';
import { closest, contains, hasWords, isDisabled, isMedia, textProminence } from '../scene/elements.js';
import { displayColor } from '../scene/palette.js';
import { backdropOf, isFilled, visibleColor } from '../scene/surfaces.js';

/** Text below this ratio can hardly be made out. */
const UNREADABLE = 2;

/** WCAG 2 contrast, at the level that the design asks for. */
export const contrast: Rule = {
  id: 'contrast',
  criterion: 'colors',
  weight: 1,
  *judge({ design, appearances, blank, capture }) {
    const stated = design.accessibility.contrast;
    if (!stated) return;
    const surfacesAt = memoize((width: number) => surfacesIn(capture.views.find((view) => view.width === width)));
    let hasUnknownBackdrop = false;

    for (const appearance of appearances) {
      const { element } = appearance;
      const color = hasWords(element) && !element.svg && visibleColor(element.style['-webkit-text-fill-color']);
      if (!color || isDisabled(element) || element.pseudo === '::placeholder') continue;
      const backdrop = backdropOf(element, blank);
      const ratio = backdrop ? wcagContrast(paintOver(color, backdrop), backdrop) : 0;
      const least = leastRatio(Number.parseFloat(stated.value), element);
      if (ratio >= least) yield found(appearance, formatColor(color), textProminence(element), MET);
      else if (!backdrop || liesOnAnother(element, surfacesAt(appearance.width))) hasUnknownBackdrop = true;
      else {
        const pair = `${formatColor(color)} on ${formatColor(backdrop)}`;
        yield found(appearance, pair, textProminence(element), {
          credit: 0,
          fault: {
            severity: ratio < UNREADABLE && stated.certain ? 'blocker' : 'major',
            role: 'contrast',
            property: 'color',
            current: `${pair} (${Math.floor(ratio * 10) / 10}:1)`,
            // A blend can round either way, so the id has the background as it is written.
            identity: `${formatColor(color)} on ${displayColor(closest(element, isFilled)?.style['background-color'] ?? capture.blankColor)}`,
            target: `${least}:1`,
            stated: { source: stated.source },
            blames: [{ property: 'color', from: element.style.color }],
            isWrongToken: true,
          },
        });
      }
    }
    if (hasUnknownBackdrop)
      yield { what: 'the contrast of some text', why: 'it lies on an image, a gradient or a separate layer' };
  },
};

/** WCAG asks less of large text: 3 for 4.5, and 4.5 for 7. */
function leastRatio(ordinary: number, element: PageElement): number {
  const isLarge = pixelsOf(element, 'font-size') >= (pixelsOf(element, 'font-weight') >= 700 ? 18.66 : 24);
  return isLarge ? Math.min(ordinary, ordinary >= 7 ? 4.5 : 3) : ordinary;
}

function surfacesIn(view: View | undefined): PageElement[] {
  return view?.elements.filter((element) => element.painted && (isMedia(element) || isFilled(element))) ?? [];
}

/** Whether something that is none of its ancestors may be what the text is painted on. */
function liesOnAnother(text: PageElement, surfaces: PageElement[]): boolean {
  const ground = closest(text, isFilled);
  const line = text.lines[0] ?? text.box;
  return surfaces.some(
    (surface) =>
      overlaps(surface.box, line, 4) &&
      !contains(surface, text) &&
      (!ground || contains(ground, surface)) &&
      (!surface.layer || surface.layer === text.layer),
  );
}
