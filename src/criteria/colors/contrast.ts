import type { PageElement } from '../../model/capture.js';
import { memoizeWeakly } from '../../model/collections.js';
import { formatColor, paintOver } from '../../values/color.js';
import { wcagContrast } from '../../values/culori.js';
import { citing, found, MET } from '../finding.js';
import { judgeInstances } from '../identity/deviations.js';
import type { Rule } from '../rule.js';
import { pixelsOf } from '../scene/appearances.js';
import { closest, hasWords, isDisabled, isOrnament, textProminence, viewAt } from '../scene/elements.js';
import { displayColor, isInPalette, paletteOf } from '../scene/palette.js';
import type { Scene } from '../scene/scene.js';
import { backdropOf, isFilled, visibleColor } from '../scene/surfaces.js';
import { liesOnAnother, outlineContrast, UNREADABLE } from './legibility.js';

/** WCAG 2 contrast, at the level that the design asks for. */
export const contrast: Rule = {
  id: 'contrast',
  criterion: 'colors',
  weight: 1,
  *judge(scene) {
    const { design, appearances, blank, capture } = scene;
    const stated = design.accessibility.contrast;
    if (!stated) return;
    const accepted = paletteOf(design.accessibility.contrastExceptions ?? []);
    let hasUnknownBackdrop = false;

    for (const appearance of appearances) {
      const { element } = appearance;
      const color = hasWords(element) && !element.svg && visibleColor(element.style['-webkit-text-fill-color']);
      if (!color || isDisabled(element) || isWatermark(element) || element.pseudo === '::placeholder') continue;
      const backdrop = backdropOf(element, blank);
      const ratio = backdrop ? wcagContrast(paintOver(color, backdrop), backdrop) : 0;
      const least = leastRatio(Number.parseFloat(stated.value), element);
      const isOutlined = (): boolean =>
        !!backdrop && outlineContrast(element.style, paintOver(color, backdrop), backdrop) >= least;
      if (ratio >= least || isOutlined()) yield found(appearance, formatColor(color), textProminence(element), MET);
      else if (!backdrop || liesOnAnother(element, viewAt(capture, appearance.width))) hasUnknownBackdrop = true;
      else if (!isInPalette(accepted, element.style.color)) {
        const ground = departingGround(element, scene);
        const pair = `${formatColor(color)} on ${formatColor(backdrop)}`;
        yield found({ element: ground ?? element, widths: appearance.widths }, pair, textProminence(element), {
          credit: 0,
          fault: {
            severity: ratio < UNREADABLE && stated.certain ? 'blocker' : 'major',
            role: 'contrast',
            property: 'color',
            current: `${pair} (${Math.floor(ratio * 10) / 10}:1)`,
            // A blend can round either way, so the id has the background as it is written.
            identity: `${formatColor(color)} on ${displayColor(closest(element, isFilled)?.style['background-color'] ?? capture.blankColor)}`,
            target: `${least}:1`,
            stated: citing(stated),
            blames: [
              ground
                ? { property: 'background-color', from: ground.style['background-color'] }
                : { property: 'color', from: element.style.color },
            ],
            isWrongToken: !ground,
          },
        });
      }
    }
    if (hasUnknownBackdrop)
      yield { what: 'the contrast of some text', why: 'it lies on an image, a gradient or a separate layer' };
  },
};

/** The element behind the text, if the text has a colour of the design's and it is the background that departs. */
export function departingGround(text: PageElement, scene: Scene): PageElement | undefined {
  const ground = closest(text, isFilled);
  if (!ground || !isInPalette(scene.palette, text.style.color)) return undefined;
  return !isInPalette(scene.palette, ground.style['background-color']) || wronglyFilled(scene).has(ground.id)
    ? ground
    : undefined;
}

const wronglyFilled = memoizeWeakly((scene: Scene) => {
  const fills = judgeInstances(scene, (property) => property === 'background-color');
  return new Set(fills.filter(({ credit, fault }) => credit === 0 && !fault?.state).map(({ element }) => element.id));
});

function isWatermark(element: PageElement): boolean {
  const faded = closest(element, (above) => pixelsOf(above, 'opacity') < 0.3 && !above.revealed);
  return faded !== undefined || isOrnament(element);
}

/** WCAG asks less of large text: 3 for 4.5, and 4.5 for 7. */
function leastRatio(ordinary: number, element: PageElement): number {
  const isLarge = pixelsOf(element, 'font-size') >= (pixelsOf(element, 'font-weight') >= 700 ? 18.66 : 24);
  return isLarge ? Math.min(ordinary, ordinary >= 7 ? 4.5 : 3) : ordinary;
}
