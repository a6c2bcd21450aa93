import type { Box, PageElement, View } from '../../model/capture.js';
import { heightOf, overlaps, widthOf } from '../../values/box.js';
import { alphaOf } from '../../values/color.js';
import { pixelsOf } from '../scene/appearances.js';
import { closest, contains, elementsById, isMedia, isOutOfFlow } from '../scene/elements.js';
import { paintOf, visibleColor } from '../scene/surfaces.js';
import { type Breakage, breakageFrom, type Detector } from './breakage.js';
import { type Cause, rigidWidth, whyTextOverflows, whyTooTall } from './causes.js';
import { contentOf, hasNegativeMargin, isDisplaced, pathTo, shownPart, VISIBLE } from './geometry.js';

interface Piece {
  element: PageElement;
  box: Box;
  /** Letters, and not the whole of a control or picture. */
  isInk: boolean;
}

/** Text fainter than this is a watermark. */
const FAINT = 0.3;
/** The height of the strips that pieces are sorted into, so that each meets only its neighbours. */
const STRIP = 32;
const POPUP_ROLES = ['tooltip', 'menu', 'listbox', 'dialog', 'status', 'alert'];

/** Does text run into other text? Or into a control or picture that it is clear of when there is room? */
export const collisions: Detector = ({ view, widest }) => {
  const strips = new Map<number, Piece[]>();
  const causes = new Map<PageElement, Cause>();
  for (const piece of piecesIn(view)) {
    for (let row = Math.floor(piece.box.top / STRIP); row * STRIP < piece.box.bottom; row++) {
      const strip = strips.get(row) ?? [];
      for (const other of strip) {
        if (other.element === piece.element || !overlaps(piece.box, other.box, VISIBLE)) continue;
        const cause = causeOfCollision(other, piece, widest);
        if (cause) causes.set(cause.element, cause);
      }
      strips.set(row, strip);
      strip.push(piece);
    }
  }
  return [...causes.values()].map((cause): Breakage => breakageFrom(cause, 'collision', 'major'));
};

function piecesIn({ elements }: View): Piece[] {
  const pieces: Piece[] = [];
  for (const element of elements) {
    for (const content of partsOf(element)) {
      const box = element.lines.length > 0 || element.clipper ? shownPart(content, element) : content;
      if (widthOf(box) > VISIBLE && heightOf(box) > VISIBLE)
        pieces.push({ element, box, isInk: content !== element.box });
    }
  }
  return pieces;
}

/** A filled link is a control too. */
function partsOf(element: PageElement): Box[] {
  const { link, style, box } = element;
  const content = contentOf(element);
  const isChip = link && content.length > 0 && style.display !== 'inline' && paintOf(style).background;
  return isChip ? [box, ...content] : content;
}

function causeOfCollision(one: Piece, other: Piece, widest: View): Cause | undefined {
  const [first, second] = [one.element, other.element];
  if (first.layer !== second.layer || (isMedia(first) && isMedia(second))) return undefined;
  const common = closest(first, (above) => contains(above, second));
  const paths = [pathTo(common, second), pathTo(common, first)];
  const isNested = common === first || common === second;
  // A button holds the parts of its label, and may have a count pinned to its corner.
  const mayShareBox = isNested || paths.flat().some(isOutOfFlow);
  const areTexts = [one, other].every(
    ({ element, isInk }) =>
      element.lines.length > 0 && element.writing === 'words' && (isInk || (!element.link && !mayShareBox)),
  );
  if (!areTexts && (isNested || !areApartIn(widest, first, second))) return undefined;
  // A menu or dialog covers what is under it, and a faint or animated layer is decoration.
  if (paths.some((path) => isCover(path) || path.some(isDecoration))) return undefined;
  if (
    areTexts &&
    first.text === second.text &&
    Math.abs(first.box.left - second.box.left) < 8 &&
    Math.abs(first.box.top - second.box.top) < 8 &&
    paths.flat().some(isOutOfFlow)
  )
    return undefined;

  const moved = paths.flat().find((step) => isDisplaced(step) || hasNegativeMargin(step));
  if (moved) return movedBy(moved);
  const overflowing = [first, second].find(({ lines, box }) => lines.some(({ right }) => right > box.right + VISIBLE));
  if (overflowing) return whyTextOverflows(overflowing);
  const tooWide = paths
    .flat()
    .find(({ box, parent }) => parent && box.right > parent.box.right + VISIBLE && parent.style.display !== 'contents');
  const byHeight = common && whyTooTall(paths[1]?.at(-1) ?? common, first);
  return (
    (tooWide && rigidWidth(tooWide)) ??
    byHeight ?? {
      element: second,
      blame: { property: 'width', from: second.style.width || 'auto' },
      target: 'clear of its neighbour',
    }
  );
}

function isCover(path: PageElement[]): boolean {
  const lifted = path.findLastIndex(isOutOfFlow);
  return path.slice(0, lifted + 1).some((step) => {
    const { background } = paintOf(step.style);
    const floats = heightOf(step.box) > 64 || POPUP_ROLES.includes(step.role ?? '');
    return background !== undefined && alphaOf(background) > 0.8 && floats;
  });
}

function isDecoration(element: PageElement): boolean {
  const { style, text, revealed } = element;
  const ink = text > 0 ? visibleColor(style.color) : undefined;
  return (
    pixelsOf(element, 'opacity') < FAINT ||
    (text > 0 && (!ink || alphaOf(ink) < FAINT)) ||
    revealed === true ||
    (isOutOfFlow(element) && element.textWithin === 0 && (element.ariaHidden === true || style.opacity !== '1')) ||
    style['animation-iteration-count'] === 'infinite'
  );
}

function areApartIn(view: View, first: PageElement, second: PageElement): boolean {
  const elements = elementsById(view);
  const [a, b] = [elements.get(first.id), elements.get(second.id)];
  if (!a?.painted || !b?.painted || (overlaps(a.box, b.box, VISIBLE) && (isMedia(a) || isMedia(b)))) return false;
  return !partsOf(a).some((own) => partsOf(b).some((its) => overlaps(own, its)));
}

function movedBy(element: PageElement): Cause {
  const { style } = element;
  const margin = (['margin-top', 'margin-left', 'margin-bottom', 'margin-right'] as const).find((side) =>
    style[side].startsWith('-'),
  );
  const property = isOutOfFlow(element) ? 'position' : (margin ?? 'transform');
  return {
    element,
    blame: { property, from: property === 'transform' ? 'moved' : style[property] },
    target: 'clear of its neighbour',
  };
}
