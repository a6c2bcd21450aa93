import type { PageElement } from '../../model/capture.js';
import type { ComponentKind } from '../../model/design.js';
import { PADDINGS } from '../../model/style.js';
import { heightOf, widthOf } from '../../values/box.js';
import type { Color } from '../../values/color.js';
import { pixelsOf } from '../scene/appearances.js';
import { ancestorsOf, closest, isOutOfFlow } from '../scene/elements.js';
import { hasEdges, isFilled, isOutlined } from '../scene/surfaces.js';

const BUTTON_TYPES = ['button', 'submit', 'reset'];
const NOT_TEXT_FIELDS = ['checkbox', 'radio', 'range', 'color', 'file', 'image'];
const NOT_CARDS =
  /^(html|body|main|header|nav|footer|dialog|pre|code|blockquote|table|thead|tbody|tr|td|th|p|h[1-6]|label|summary)$/;
const CARD_ROLES = ['article', 'group', 'listitem', 'region', 'link', 'presentation', 'none'];
const ACCESSORY = /(^|[\s_-])(copy|close|dismiss)(-?(btn|button))?($|\s)/i;
/** The top of a page, which a navigation bar starts within. */
const TOP_OF_PAGE = 200;
const SCROLLBAR = 20;

/** What an element is, from its semantics and its shape. */
export function kindOf(element: PageElement, pageWidth: number, blank: Color): ComponentKind | undefined {
  const { tag, role, type = '' } = element;
  if (element.pseudo || element.svg || element.selectable) return undefined;
  if (tag === 'input' && BUTTON_TYPES.includes(type)) return 'button';
  if (tag === 'input' || tag === 'textarea' || tag === 'select')
    return NOT_TEXT_FIELDS.includes(type) ? undefined : 'input';
  if (role ? role === 'button' : tag === 'button') return isLabelSized(element, 100) ? 'button' : undefined;
  if (isSiteNavigation(element)) return 'nav';
  if (role === 'contentinfo' || (tag === 'footer' && !isInSection(element))) return 'footer';
  if (element.textWithin === 0 || (role && !CARD_ROLES.includes(role))) return undefined;

  if (isClickable(element)) {
    if (isChip(element) && isLabelSized(element, 80)) return isChosenItem(element) ? undefined : 'button';
    if (element.link && !isFilled(element) && !isOutlined(element)) return 'link';
  } else if (isChip(element) && isLabelSized(element, 36) && isShrunkToFit(element)) return 'badge';
  return isCard(element, pageWidth, blank) ? 'card' : undefined;
}

/** A button that serves the code beside it, or whose class calls it a copy or a close button, has a look of its own. */
export function isAccessory({ classes = '', parent }: PageElement): boolean {
  const others = parent?.children.filter(({ pseudo }) => !pseudo) ?? [];
  const isBesideCode = others.length === 2 && others.some(({ tag }) => tag === 'pre' || tag === 'code');
  return ACCESSORY.test(classes) || (isBesideCode && parent !== undefined && (isFilled(parent) || isOutlined(parent)));
}

/** The pointer cursor is inherited, so only the element that sets it counts. */
function isClickable({ link, style, parent }: PageElement): boolean {
  return link === true || (style.cursor === 'pointer' && parent?.style.cursor !== 'pointer');
}

/** The one filled link among plain ones of the same build is the current item of a menu. */
function isChosenItem(element: PageElement): boolean {
  const { parent, tag, style } = element;
  const row = parent?.tag === 'li' ? parent.parent?.children.flatMap(({ children }) => children) : parent?.children;
  const isPlainTwin = (other: PageElement): boolean =>
    other.tag === tag && !isChip(other) && PADDINGS.every((side) => other.style[side] === style[side]);
  return (row?.filter(isPlainTwin).length ?? 0) >= 2;
}

function isChip(element: PageElement): boolean {
  return (isFilled(element) || isOutlined(element)) && pixelsOf(element, 'padding-left') >= 4;
}

function isLabelSized({ box, textWithin }: PageElement, mostHeight: number): boolean {
  return heightOf(box) <= mostHeight && textWithin <= 60;
}

function isShrunkToFit({ tag, box, parent, style }: PageElement): boolean {
  if (['code', 'kbd', 'mark', 'td', 'th'].includes(tag)) return false;
  return style.display.startsWith('inline') || (parent !== undefined && widthOf(box) < widthOf(parent.box) / 2);
}

function isCard(element: PageElement, pageWidth: number, blank: Color): boolean {
  const { tag, box, style } = element;
  if (NOT_CARDS.test(tag) || style.display === 'inline' || isOutOfFlow(element) || element.text > 0) return false;
  const isBand = box.left <= 1 && box.right >= pageWidth - SCROLLBAR;
  const isSidebar = tag === 'aside' && (box.left <= 1 || box.right >= pageWidth - 1);
  return !isBand && !isSidebar && widthOf(box) >= 120 && heightOf(box) >= 56 && hasEdges(element, blank);
}

function isInSection(element: PageElement): boolean {
  return [...ancestorsOf(element)].some(({ tag }) => ['article', 'section', 'aside', 'main', 'dialog'].includes(tag));
}

/** The page's own bar or its banner, not breadcrumbs, pagination or the links of a footer. */
function isSiteNavigation(element: PageElement): boolean {
  const { tag, role, box, layer } = element;
  const isNavigation = tag === 'nav' || role === 'navigation';
  const isBanner = role === 'banner' || (tag === 'header' && heightOf(box) < TOP_OF_PAGE && !isInSection(element));
  if (!isNavigation && !isBanner) return false;
  if (closest(element, (above) => above.tag === 'footer' || above.tag === 'main')) return false;
  return box.top < TOP_OF_PAGE || layer !== undefined;
}
