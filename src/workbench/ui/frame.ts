import { computed, effect, signal } from '@preact/signals';
import type { Gap } from '../../model/result.js';
import type { Rect } from '../../report/boxes.js';
import type { Order, OverlayMessage } from '../overlay/messages.js';
import { act, gaps, page, setup, view } from './store.js';

/** Before the family of a font from the page, so that the page can't restyle the workbench. */
export const PAGE_FONT = 'Page ';

export const chosenWidth = signal(1280);
export const isPicking = signal(false);
export const picked = signal<string | undefined>(undefined);
export const measured = signal<{ boxes: Record<string, Rect[]>; hovered?: Rect }>({ boxes: {} });

export const previewOrigin = computed(() => `http://${location.hostname}:${setup.value.previewPort}`);
export const width = computed(() => {
  const { widths } = setup.value;
  return widths.includes(chosenWidth.value) ? chosenWidth.value : (widths.at(-1) ?? 0);
});
const revision = computed(() => page.value.revision);
const fonts = new Set<string>();
let frame: HTMLIFrameElement | undefined;

/** Talks to the script in this frame's page, until the function that it returns is called. */
export function attach(iframe: HTMLIFrameElement): () => void {
  frame = iframe;
  measured.value = { boxes: {} };
  const listen = ({ source, origin, data }: MessageEvent<OverlayMessage>): void => {
    if (source === iframe.contentWindow && origin === previewOrigin.value) hear(data);
  };
  addEventListener('message', listen);
  const loadedAt = revision.peek();
  const stops = [effect(askToMeasure), revision.subscribe((now) => now > loadedAt && order({ type: 'reload' }))];
  return () => {
    removeEventListener('message', listen);
    for (const stop of stops) stop();
  };
}

/** Scrolls to a gap, at a width where it shows. */
export function reveal(gap: Gap): void {
  view.value = 'Preview';
  if (!showsAt(gap, width.value))
    chosenWidth.value = gap.widths.findLast((one) => setup.value.widths.includes(one)) ?? width.value;
  // The page has its new width after the next layout.
  requestAnimationFrame(() => setTimeout(() => order({ type: 'reveal', gap: gap.id })));
}

function showsAt({ widths }: Gap, at: number): boolean {
  return widths.length === 0 || widths.includes(at);
}

function askToMeasure(): void {
  const wanted = gaps.value
    .filter((gap) => showsAt(gap, width.value))
    .map(({ id, occurrences }): [string, string[]] => [id, occurrences.map(({ selector }) => selector)]);
  order({ type: 'measure', wanted, isPicking: isPicking.value });
}

function order(what: Order): void {
  frame?.contentWindow?.postMessage(what, previewOrigin.peek());
}

/** The page may say anything. The most that comes of it is a check of another of its paths. */
function hear(report: OverlayMessage): void {
  if (report.type === 'at') {
    askToMeasure();
    if (/^\/(?![/\\])/.test(report.path)) void act({ type: 'follow', path: report.path });
  } else if (report.type === 'boxes') {
    const boxes = Object.entries(report.boxes).map(([gap, all]) => [gap, all.map(toBox)]);
    measured.value = { boxes: Object.fromEntries(boxes), hovered: report.hovered && toBox(report.hovered) };
  } else if (report.type === 'picked' && isPicking.value) {
    picked.value = String(report.selector);
  } else if (report.type === 'font' && !fonts.has(report.family + report.weight)) {
    fonts.add(report.family + report.weight);
    const face = new FontFace(PAGE_FONT + report.family, new Uint8Array(report.bytes), {
      weight: report.weight || '400',
    });
    face.load().then(
      () => document.fonts.add(face),
      () => {},
    );
  }
}

function toBox({ x, y, width, height }: Rect): Rect {
  return { x: Number(x), y: Number(y), width: Number(width), height: Number(height) };
}
