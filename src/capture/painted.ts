import type { Box, PageElement, View } from '../model/capture.js';
import { isCut } from '../model/style.js';
import { heightOf, intersection, overlaps, widthOf } from '../values/box.js';
import type { Row, Walk } from './wire.js';

const FAR = 1e9;
const NOWHERE: Box = { left: 0, top: 0, right: 0, bottom: 0 };
const CLIPPED_AWAY = /^(inset\(50%\)|inset\((0(px|%) ){0,3}100%|circle\(0(px|%)|rect\(([01]px,? ?){4}\))/;

/** The part of the document in which content can be seen, and the element that bounds it. */
interface Window {
  box: Box;
  clipper?: PageElement;
}

/** An absolutely positioned element escapes the ancestors between it and the nearest positioned one. */
interface Windows {
  inFlow: Window;
  absolute: Window;
  fixed: Window;
}

/** Works out what a person can see or scroll to. */
export function markPainted(
  elements: PageElement[],
  rows: Row[],
  walk: Walk,
): Pick<View, 'scrollsSideways' | 'lockedBy' | 'screen'> {
  const [html] = elements;
  const body = html?.children.find(({ tag, pseudo }) => tag === 'body' && !pseudo);
  const viewportOwner = html?.style['overflow-x'] === 'visible' && html.style['overflow-y'] === 'visible' ? body : html;
  const scrollsSideways = !isCut(viewportOwner?.style['overflow-x'] ?? '');
  const { x, y } = walk.scroll;
  // A right-to-left page scrolls to the left of its origin.
  const reach = { left: walk.layoutWidth - walk.scrollWidth, right: walk.scrollWidth };
  const page = {
    box: {
      top: 0,
      bottom: FAR,
      left: walk.rightToLeft ? reach.left : 0,
      right: scrollsSideways ? reach.right : walk.layoutWidth,
    },
  };
  const screen = { box: { left: x, top: y, right: x + walk.layoutWidth, bottom: y + walk.viewportHeight } };

  const outermost: Windows = { inFlow: page, absolute: page, fixed: screen };
  const windowsIn: Windows[] = [];
  for (let row = 0; row < elements.length; row++) {
    const element = elements[row] as PageElement;
    const { style, parent } = element;
    const around = windowsIn[rows[row]?.[1] ?? -1] ?? outermost;
    const isHidden = isClippedAway(style['clip-path']) || (isOutOfFlow(element) && isClippedAway(style.clip));
    const own = isHidden ? { box: NOWHERE } : windowFor(element, around);
    const inFlow = element === html || element === viewportOwner ? own : narrowed(own, element);
    const holdsAll = isHidden || style.transform !== 'none' || style.translate !== 'none';
    const absolute = holdsAll || style.position !== 'static' ? inFlow : around.absolute;
    const isAsAround = !holdsAll && inFlow === around.inFlow && absolute === around.absolute;
    windowsIn.push(isAsAround ? around : { inFlow, absolute, fixed: holdsAll ? inFlow : around.fixed });

    const shows = row >= walk.rootRow && style.visibility === 'visible';
    const hasText =
      element.lines.length > 0 ? element.lines.some((line) => overlaps(line, inFlow.box, 1)) : isLineless(element, own);
    if (!shows || !hasText) element.text = 0;
    element.painted = shows && (element.text > 0 || (overlaps(element.box, own.box) && !isSpeck(element.box)));
    element.clipper = own.clipper;
    element.layer = style.position === 'fixed' || style.position === 'sticky' ? element : parent?.layer;
  }

  for (const element of elements.toReversed()) {
    element.textWithin += element.text;
    if (element.parent) element.parent.textWithin += element.textWithin;
  }
  const lockedBy = isCut(viewportOwner?.style['overflow-y'] ?? '') ? viewportOwner?.id : undefined;
  return { scrollsSideways, lockedBy, screen: screen.box };
}

function windowFor({ style, pseudo }: PageElement, around: Windows): Window {
  // A fixed pseudo-element has its element's box here.
  if (pseudo && style.position === 'fixed') return around.inFlow;
  return style.position === 'fixed' ? around.fixed : style.position === 'absolute' ? around.absolute : around.inFlow;
}

/** What is left of `window` for the content of `element`. Along an axis that scrolls, all of it can be reached. */
function narrowed(window: Window, element: PageElement): Window {
  const { style, box } = element;
  const [across, down] = [style['overflow-x'], style['overflow-y']];
  if ((across === 'visible' && down === 'visible') || style.display === 'contents') return window;
  if (style.display === 'inline' && !element.svg) return window;
  if (!overlaps(box, window.box) || isSpeck(box)) return { box: NOWHERE, clipper: element };

  const cut = intersection(window.box, box);
  const along = (overflow: string, edge: keyof Box, far: number): number =>
    overflow === 'visible' ? window.box[edge] : isCut(overflow) ? cut[edge] : far;
  return {
    clipper: element,
    box: {
      left: along(across, 'left', -FAR),
      right: along(across, 'right', FAR),
      top: along(down, 'top', -FAR),
      bottom: along(down, 'bottom', FAR),
    },
  };
}

/** Controls and pseudo-elements have text without line boxes. */
function isLineless(element: PageElement, own: Window): boolean {
  const isControl = ['input', 'select', 'textarea'].includes(element.tag);
  return (isControl || element.pseudo !== undefined) && overlaps(element.box, own.box, 1);
}

const isClippedAway = (clip: string): boolean => clip !== 'none' && CLIPPED_AWAY.test(clip);
const isSpeck = (box: Box): boolean => widthOf(box) <= 1 && heightOf(box) <= 1;
const isOutOfFlow = ({ style }: PageElement): boolean => style.position === 'absolute' || style.position === 'fixed';
