import { computed, effect, signal } from '@preact/signals';
import type { Gap } from '../../model/result.js';
import type { Rect } from '../../report/boxes.js';
import type { Order, OverlayMessage } from '../overlay/messages.js';
import { page, selectedGap, setup, showView } from './store.js';
import { gaps, knownGaps } from './verdict.js';
import { arrivedAt, awaitWord, judgedInstead, leavingFor } from './whereabouts.js';

/** A prefix for the family of a font from the page, so that the page can't restyle the workbench. */
export const PAGE_FONT = 'Page ';

export const chosenWidth = signal(1280);
export const isPicking = signal(false);
export const picked = signal<string | undefined>(undefined);
/** The gap that was last asked for, if the frame has no element of it. */
export const unrevealed = signal<string | undefined>(undefined);
export const measured = signal<{ boxes: Record<string, Rect[]>; hovered?: Rect }>({ boxes: {} });

export const previewOrigin = computed(() => `http://${location.hostname}:${setup.value.previewPort}`);
export const width = computed(() => {
  const { widths } = setup.value;
  return widths.includes(chosenWidth.value) ? chosenWidth.value : (widths.at(-1) ?? 0);
});
const revision = computed(() => page.value.revision);
const server = computed(() => page.value.server);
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
  iframe.addEventListener('load', () => {
    awaitWord();
    order({ type: 'where' });
  });
  const loadedAt = revision.peek();
  const stops = [effect(askToMeasure), revision.subscribe((now) => now > loadedAt && order({ type: 'reload' }))];
  return () => {
    removeEventListener('message', listen);
    for (const stop of stops) stop();
  };
}

export function setPicking(isOn: boolean): void {
  isPicking.value = isOn;
  picked.value = undefined;
}

/** Scrolls to a gap, at a width where it shows. */
export function reveal(gap: Gap): void {
  showView('Preview');
  unrevealed.value = undefined;
  if (!showsAt(gap, width.value))
    chosenWidth.value = gap.widths.findLast((one) => setup.value.widths.includes(one)) ?? width.value;
  // The page has its new width after the next layout.
  requestAnimationFrame(() => setTimeout(() => order({ type: 'reveal', selectors: selectorsOf(gap) })));
}

function showsAt({ widths }: Gap, at: number): boolean {
  return widths.length === 0 || widths.includes(at);
}

function askToMeasure(): void {
  const wanted = [...gaps.value, ...knownGaps.value.filter(({ id }) => id === selectedGap.value)]
    .filter((gap) => !judgedInstead.value && showsAt(gap, width.value))
    .map((gap): [string, string[]] => [gap.id, selectorsOf(gap)]);
  order({ type: 'measure', wanted, isPicking: isPicking.value, server: server.value });
}

function selectorsOf({ occurrences }: Gap): string[] {
  return occurrences.map(({ selector }) => selector);
}

function order(what: Order): void {
  frame?.contentWindow?.postMessage(what, previewOrigin.peek());
}

/** The page's messages are not trusted: at most they move the check to another of its paths, or offer a link. */
function hear(report: OverlayMessage): void {
  if (report.type === 'at') {
    askToMeasure();
    if (/^\/(?![/\\])/.test(report.path)) arrivedAt(report.path);
  } else if (report.type === 'boxes') {
    const boxes = Object.entries(report.boxes).map(([gap, all]) => [gap, all.map(toBox)]);
    measured.value = { boxes: Object.fromEntries(boxes), hovered: report.hovered && toBox(report.hovered) };
    if (measured.value.boxes[unrevealed.value ?? '']?.length) unrevealed.value = undefined;
  } else if (report.type === 'revealed') {
    unrevealed.value = report.isFound ? undefined : selectedGap.value;
  } else if (report.type === 'leaving') {
    if (/^https?:/.test(report.url) && URL.canParse(report.url)) leavingFor.value = String(report.url);
  } else if (report.type === 'escape') {
    setPicking(false);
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
