// Runs in the previewed page. It only measures: the workbench draws, so the page's DOM and styles stay its own.
import { uniquePath } from '../../capture/in-page/selectors.js';
import { intersect, type Rect } from '../../report/boxes.js';
import { findElements, scrollToFirst, visibleBox } from '../../report/elements.js';
import { keepInPreview } from './links.js';
import type { Order, OverlayMessage } from './messages.js';

const POLL_MS = 300;
/** For an element that appears only once it is scrolled to. */
const FADE_IN_MS = 500;
const MOST_BOXES = 12;
const POINTER_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];

let asked: Extract<Order, { type: 'measure' }> = { type: 'measure', wanted: [], isPicking: false };
let hovered: Element | undefined;
let picked: Element | undefined;
let fadingIn: ReturnType<typeof setTimeout> | undefined;
const lastSent = new Map<string, string>();

function report(what: OverlayMessage): void {
  parent.postMessage(what, '*');
}

function reportNews(what: OverlayMessage): void {
  const text = JSON.stringify(what);
  if (lastSent.get(what.type) !== text) report(what);
  lastSent.set(what.type, text);
}

function boxesInView(selectors: string[]): Rect[] {
  const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  return findElements(selectors)
    .filter((element) => intersect(element.getBoundingClientRect(), viewport))
    .flatMap((element) => visibleBox(element) ?? [])
    .slice(0, MOST_BOXES);
}

function measure(): void {
  const boxes = asked.wanted.map(([gap, selectors]) => [gap, boxesInView(selectors)]);
  if (!asked.isPicking) picked = undefined;
  const box = asked.isPicking ? (picked ?? hovered)?.getBoundingClientRect().toJSON() : undefined;
  reportNews({ type: 'at', path: location.pathname + location.search + location.hash });
  reportNews({ type: 'boxes', boxes: Object.fromEntries(boxes), hovered: box });
}

function obey(order: Order): void {
  if (order.type === 'reload') location.reload();
  else if (order.type === 'measure') asked = order;
  else if (order.type === 'where') lastSent.delete('at');
  else reveal(order.selectors);
  measure();
}

function reveal(selectors: string[]): void {
  const elements = findElements(selectors);
  const opaque = elements.filter((element) => element.checkVisibility({ opacityProperty: true }));
  if (!elements.some(showsWhole) && !scrollToFirst(opaque)) scrollToFirst(elements);
  clearTimeout(fadingIn);
  fadingIn = setTimeout(() => report({ type: 'revealed', isFound: boxesInView(selectors).length > 0 }), FADE_IN_MS);
}

function showsWhole(element: Element): boolean {
  const { top, bottom, left, right, height } = element.getBoundingClientRect();
  const isInView = top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  return isInView && (visibleBox(element)?.height ?? 0) > Math.max(height - 1, 0);
}

function pick(event: Event): void {
  if (!asked.isPicking || !(event.target instanceof Element)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.type !== 'click') return;
  picked = event.target;
  report({ type: 'picked', selector: uniquePath(picked, document) });
  measure();
}

/** For the type samples of the Design view. A sheet of another origin can't be read, and is passed over. */
async function shareFonts(sheet: CSSStyleSheet): Promise<void> {
  for (const rule of sheet.cssRules) {
    if (rule instanceof CSSImportRule && rule.styleSheet) shareFonts(rule.styleSheet).catch(() => {});
    if (!(rule instanceof CSSFontFaceRule)) continue;
    const [family = '', weight = '', style, range, source] = [
      'font-family',
      'font-weight',
      'font-style',
      'unicode-range',
      'src',
    ].map((name) => rule.style.getPropertyValue(name));
    const url = source?.match(/url\("([^"]+)"\)/)?.[1];
    const hasLatin = !range || /U\+[02]?0-/i.test(range);
    if (!url || !hasLatin || style === 'italic') continue;
    const response = await fetch(new URL(url, sheet.href ?? document.baseURI));
    report({ type: 'font', family: family.replaceAll('"', ''), weight, bytes: await response.arrayBuffer() });
  }
}

document.currentScript?.remove();
if (parent !== window && parent === top) {
  addEventListener('message', ({ source, data }) => source === parent && obey(data));
  for (const type of POINTER_EVENTS) addEventListener(type, pick, true);
  addEventListener('pointerover', ({ target }) => {
    hovered = target instanceof Element ? target : undefined;
    if (asked.isPicking) measure();
  });
  addEventListener('keydown', ({ key }) => key === 'Escape' && asked.isPicking && report({ type: 'escape' }), true);
  keepInPreview(
    () => asked.server,
    (url) => report({ type: 'leaving', url }),
  );
  addEventListener('scroll', measure, true);
  addEventListener('resize', measure);
  addEventListener('load', () => {
    for (const sheet of document.styleSheets) shareFonts(sheet).catch(() => {});
  });
  // Hot updates and client-side routes announce themselves by no common event.
  setInterval(measure, POLL_MS);
  measure();
}
