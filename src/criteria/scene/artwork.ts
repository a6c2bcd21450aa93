import type { PageElement } from '../../model/capture.js';
import { memoizeWeakly, sumBy } from '../../model/collections.js';
import { heightOf, widthOf } from '../../values/box.js';
import { closest, subtreeOf } from './elements.js';
import type { Scene } from './scene.js';
import { isFilled, isOutlined } from './surfaces.js';

const LOWEST_WINDOW = 120;
const LARGEST_DOT = 16;
const LONGEST_NAME = 40;
/** `logo`, `site-logo`, `header__brand` or `client-mark`, but not `text-brand` or `brand-button`. */
const LOGO =
  /(^|\s)((site|nav|navbar|header|footer|client|partner|customer|company)[-_]|\S+__)?(logo|wordmark|brand|lockup|(?<=[-_])mark)([-_]{1,2}(mark|name|text|word|link|icon))?(\s|$)/i;

/** Whether it is part of a picture that is drawn with elements, such as a mock-up of a product's window. */
export function isInIllustration(element: PageElement, scene: Scene): boolean {
  const frames = framesIn(scene);
  const isFramed = frames.size > 0 && closest(element.parent, ({ id }) => frames.has(id)) !== undefined;
  return isFramed || isWindowButton(element);
}

/** A logo has its own type and colours. */
export function isInLogo(element: PageElement): boolean {
  const isLogo = ({ classes = '', textWithin }: PageElement): boolean =>
    textWithin <= LONGEST_NAME && LOGO.test(classes);
  return closest(element, isLogo) !== undefined;
}

const framesIn = memoizeWeakly(({ appearances, widest }: Scene) => {
  const frames = new Set<number>();
  for (const { element } of appearances) {
    const { role, ariaHidden, box, svg } = element;
    const isDeclared = !svg && (role === 'img' || ariaHidden) && heightOf(box) >= LOWEST_WINDOW;
    const frame = isDeclared ? element : hasWindowButtons(element) && closest(element, isWindow);
    // A dialog hides the whole page from screen readers, and a whole page may be styled as a window.
    const isPart =
      frame && !isTerminal(frame) && frame.textWithin < widest.root.textWithin / 2 && frame.style.position !== 'fixed';
    if (isPart && !(ariaHidden && subtreeOf(frame).some(({ focusable }) => focusable))) frames.add(frame.id);
    else if (frame && !isDeclared && element.textWithin === 0) frames.add(element.id);
  }
  return frames;
});

/** The buttons are a drawing even in a window whose text is there to be read. */
function isWindowButton(element: PageElement): boolean {
  const { parent } = element;
  if (!parent?.children.slice(0, 3).includes(element)) return false;
  return hasWindowButtons(parent) && closest(parent, isWindow) !== undefined;
}

/** What a terminal or an editor shows is there to be read. */
function isTerminal(frame: PageElement): boolean {
  const code = subtreeOf(frame).filter(({ style }) => /mono/i.test(style['font-family']));
  return sumBy(code, ({ text }) => text) > frame.textWithin / 2;
}

function isWindow(element: PageElement): boolean {
  return heightOf(element.box) >= LOWEST_WINDOW && (isFilled(element) || isOutlined(element));
}

/** Three dots in a row, at the top of their box. A carousel's dots can be pressed, or are at its foot. */
function hasWindowButtons(element: PageElement): boolean {
  const isDot = (child: PageElement): boolean =>
    child.textWithin === 0 &&
    !child.focusable &&
    !child.pseudo &&
    widthOf(child.box) <= LARGEST_DOT &&
    child.style['border-top-left-radius'] !== '0px' &&
    isFilled(child);
  const { children, box } = element;
  if (children.length < 3 || !children.slice(0, 3).every(isDot) || (children[3] && isDot(children[3]))) return false;
  return box.top - (closest(element, isWindow)?.box.top ?? Number.NEGATIVE_INFINITY) < LOWEST_WINDOW / 3;
}
