import type { Box, PageElement, View } from '../../model/capture.js';
import { minBy, sumBy } from '../../model/collections.js';
import type { Allowed, Stated } from '../../model/design.js';
import { union, widthOf } from '../../values/box.js';
import { formatPixels, toPixels } from '../../values/length.js';
import { type Nearest, nearestLength } from '../compare/nearest.js';
import { blockerIfCertain, type Fault, found, MET } from '../finding.js';
import type { Rule } from '../rule.js';
import { pixelsOf } from '../scene/appearances.js';
import { boxesIn, closest, hasWords, subtreeOf } from '../scene/elements.js';

const TOLERANCE = 2;
/** A column much narrower than the design's limit, such as a sign-in form, is no failed container. */
const NARROW_COLUMN = 0.75;

/** Is the content held to the design's greatest width? */
export const container: Rule = {
  id: 'container-width',
  criterion: 'layout',
  weight: 1,
  *judge({ design, widest, capture, rootFontSize }) {
    const sizeOf = ({ value }: Stated): number => toPixels(value, { rootFontSize }) ?? 0;
    const allowed = design.layout.containerWidth ?? [];
    const greatest = minBy(allowed, (stated) => -sizeOf(stated));
    const [html] = widest.elements;
    if (!greatest || !html || !capture.wholePage) return;
    if (sizeOf(greatest) >= widest.width - TOLERANCE) {
      yield { what: 'the container width', why: `no width above ${greatest.value} was checked` };
      return;
    }

    const containers = containersIn(html, widest).flatMap((element) => {
      const nearest = nearestWidth(element, allowed, rootFontSize);
      return nearest ? [{ element, width: widthOf(element.box), ...nearest }] : [];
    });
    const someAreRight = containers.some(({ distance }) => distance <= TOLERANCE);
    for (const { element, width, stated, distance } of containers) {
      const sighting = { element, widths: [widest.width] };
      const isTooWide = width > sizeOf(greatest);
      if (distance <= TOLERANCE) yield found(sighting, stated.value, 1, MET);
      else if (isTooWide || (!someAreRight && width > sizeOf(greatest) * NARROW_COLUMN)) {
        const held = sumBy(containers, (other) => (other.width === width ? other.element.textWithin : 0));
        const severity = isTooWide && held >= html.textWithin / 2 ? blockerIfCertain(stated) : 'major';
        yield found(sighting, String(width), 1, { credit: 0, fault: { ...faultOf(element, stated), severity } });
      }
    }

    const main =
      containers.length === 0 ? (widest.elements.find(({ tag }) => tag === 'main') ?? contentIn(html)) : undefined;
    const texts = main
      ? subtreeOf(main).filter((part) => hasWords(part) && part.layer === main.layer && !isInChrome(part))
      : [];
    const exceeds = (boxes: Box[]): boolean => boxes.length > 0 && widthOf(union(boxes)) > sizeOf(greatest) + TOLERANCE;
    if (!main || !exceeds(texts.map(({ box }) => box))) return;
    const isSpread = exceeds(texts.flatMap(({ lines }) => lines));
    // Beside a sidebar, or under another tag, the design's limit may be meant for other pages.
    const isWholeWidth = widthOf(main.box) >= widest.layoutWidth * 0.95;
    if (main.tag !== 'main' && !(isSpread && isWholeWidth)) return;
    const severity = isSpread && isWholeWidth ? blockerIfCertain(greatest) : 'major';
    yield found({ element: main, widths: [widest.width] }, 'none', 1, {
      credit: 0,
      fault: { ...faultOf(main, greatest), severity },
    });
  },
};

/** The outermost boxes with text that are centred and stop short of the screen's edges by a rule of their own. */
export function containersIn(element: PageElement, view: View): PageElement[] {
  const { style, box, parent, textWithin } = element;
  if (textWithin === 0 || style.position === 'fixed') return [];
  const isLimited = /px/.test(style['max-width'] + style.width) && widthOf(box) < view.layoutWidth - TOLERANCE;
  const outer = parent && widthOf(parent.box) > 0 ? parent.box : { left: 0, right: view.layoutWidth };
  const isCentred = Math.abs(box.left - outer.left - (outer.right - box.right)) <= TOLERANCE;
  return isLimited && isCentred ? [element] : boxesIn(element).flatMap((child) => containersIn(child, view));
}

/** Designs differ on whether the width includes the padding. */
function nearestWidth(element: PageElement, allowed: Allowed, rootFontSize: number): Nearest | undefined {
  const outer = widthOf(element.box);
  const inner = outer - pixelsOf(element, 'padding-left') - pixelsOf(element, 'padding-right');
  return minBy(
    [outer, inner].flatMap((width) => nearestLength(width, allowed, { rootFontSize }) ?? []),
    ({ distance }) => distance,
  );
}

/** The body's child with most of the text, or else the body. */
function contentIn(html: PageElement): PageElement | undefined {
  const body = boxesIn(html).find(({ tag }) => tag === 'body');
  return (body && boxesIn(body).find(({ textWithin }) => textWithin > body.textWithin * 0.6)) ?? body;
}

function isInChrome(element: PageElement): boolean {
  return closest(element, ({ tag }) => /^(nav|header|footer|aside)$/.test(tag)) !== undefined;
}

function faultOf({ style, box }: PageElement, stated: Stated): Fault {
  const property = !style['max-width'].includes('px') && style.width.includes('px') ? 'width' : 'max-width';
  const from = style[property];
  const isPlain = toPixels(from) !== undefined;
  const current = isPlain || from === 'none' ? from : formatPixels(widthOf(box));
  const blames = [{ property, from, to: isPlain ? stated.value : undefined }];
  return {
    severity: 'major',
    role: 'container',
    property,
    current,
    target: stated.value,
    stated,
    blames,
    isGuess: !stated.certain,
  };
}
