import { computed, signal } from '@preact/signals';
import { isSamePage, pathOn } from '../addresses.js';
import { act, check, loop, page, setup } from './store.js';

const TAB = Math.random().toString(36).slice(2);
const SILENCE_MS = 1500;

/** Where this tab's frame says that it is. Undefined until it says so, and null once it has stopped saying. */
const framePath = signal<string | null | undefined>(undefined);
/** Another tab has sent the frame here. If a redirect then moved all tabs, two of them could take turns for ever. */
let isLed = false;
let silence: ReturnType<typeof setTimeout> | undefined;

/** Grows whenever the frame has to start again at the page that is checked. */
export const loads = signal(0);
/** A link to another site, which the frame can't show. */
export const leavingFor = signal<string | undefined>(undefined);

export const isLost = computed(() => framePath.value === null);
/** The frame shows another page than the one that is checked, so the score and the gaps are not its own. */
export const isAstray = computed(
  () => isLost.value || !isSamePage(framePath.value ?? page.value.path, page.value.path),
);
export const shownAddress = computed(() => {
  const { address, server = '' } = page.value;
  return isAstray.value && framePath.value ? server + framePath.value : address;
});
/** Where the check ended up, if it was sent on to another page than the frame was. */
export const judgedInstead = computed(() => {
  const url = check.value.result?.url;
  const address = url && (pathOn(`http://127.0.0.1:${setup.value.previewPort}`, url) ?? url);
  return address && !isSamePage(address, page.value.address) ? address : undefined;
});

export function visit(address: string): Promise<boolean> {
  return act({ type: 'visit', address, tab: TAB });
}

export function returnToChecked(): void {
  framePath.value = leavingFor.value = undefined;
  clearTimeout(silence);
  loads.value++;
}

export async function checkShown(): Promise<void> {
  if (framePath.value) await act({ type: 'follow', path: framePath.value, tab: TAB });
}

export function arrivedAt(path: string): void {
  clearTimeout(silence);
  if (path === framePath.value) return;
  framePath.value = path;
  leavingFor.value = undefined;
  isLed &&= !navigator.userActivation?.isActive;
  if (!isLed) void checkShown();
}

/** The frame has loaded something. Our script is in every page, but not in a picture or a browser's error page. */
export function awaitWord(): void {
  clearTimeout(silence);
  if (framePath.value) silence = setTimeout(() => (framePath.value = null), SILENCE_MS);
}

/** Keeps this tab's frame and the checked page together, as either moves. Returns a function that ends this. */
export function keepTogether(): () => void {
  let { visits } = page.peek();
  const stops = [
    page.subscribe(({ visits: now, mover }) => {
      if (now === visits) return;
      visits = now;
      isLed = mover?.tab !== undefined && mover.tab !== TAB;
      if (mover?.tab !== TAB || !mover.isThere) returnToChecked();
    }),
    // A link that was followed during the loop is checked once that has ended.
    computed(() => loop.value.isRunning).subscribe((isRunning) => {
      if (!isRunning && isAstray.peek()) void checkShown();
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
