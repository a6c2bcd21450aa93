// Runs in the previewed page. It only measures: the workbench draws, so the page's DOM and styles stay its own.
import { uniquePath } from '../../capture/in-page/selectors.js';
import { type Measured, measureBoxes, type Rect } from '../../report/boxes.js';
import type { Order, OverlayMessage } from './messages.js';

const POLL_MS = 300;
const POINTER_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];

let asked: Extract<Order, { type: 'measure' }> = { type: 'measure', wanted: [], isPicking: false };
let hovered: Element | undefined;
let picked: Element | undefined;
const lastSent = new Map<string, string>();

function report(what: OverlayMessage): void {
  parent.postMessage(what, '*');
}

function reportNews(what: OverlayMessage): void {
  const text = JSON.stringify(what);
  if (lastSent.get(what.type) !== text) report(what);
  lastSent.set(what.type, text);
}

function boxesOnPage(): Record<string, Rect[]> {
  return (JSON.parse(measureBoxes(document.documentElement, JSON.stringify(asked.wanted))) as Measured).boxes;
}

function measure(): void {
  const inViewport = (box: Rect): Rect => ({ ...box, x: box.x - scrollX, y: box.y - scrollY });
  const boxes = Object.entries(boxesOnPage()).map(([gap, all]) => [gap, all.map(inViewport)]);
  if (!asked.isPicking) picked = undefined;
  const box = asked.isPicking ? (picked ?? hovered)?.getBoundingClientRect().toJSON() : undefined;
  reportNews({ type: 'at', path: location.pathname + location.search + location.hash });
  reportNews({ type: 'boxes', boxes: Object.fromEntries(boxes), hovered: box });
}

function obey(order: Order): void {
  if (order.type === 'reload') location.reload();
  else if (order.type === 'measure') asked = order;
  else {
    const [box] = boxesOnPage()[order.gap] ?? [];
    if (box && (box.y < scrollY || box.y > scrollY + innerHeight * 0.8)) scrollTo({ top: box.y - innerHeight / 3 });
  }
  measure();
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
  addEventListener('scroll', measure, true);
  addEventListener('resize', measure);
  addEventListener('load', () => {
    for (const sheet of document.styleSheets) shareFonts(sheet).catch(() => {});
  });
  // Hot updates and client-side routes announce themselves by no common event.
  setInterval(measure, POLL_MS);
  measure();
}
