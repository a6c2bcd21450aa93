import { readFileSync } from 'node:fs';
import type { JSHandle } from '@playwright/test';
import type { Session } from '../capture/session.js';
import { intersect, type Rect, showsEnough } from './boxes.js';
import type { Finder, Wanted } from './finder.js';

/** A part of the page and the gaps in it, from the corner of a screenshot of the whole page. */
export interface Framing {
  area: Rect;
  /** By gap id. */
  boxes: Record<string, Rect[]>;
  /** The page starts at its right edge, as one that is written from right to left does. */
  startsRight: boolean;
}

const TIMEOUT = 5000;

let bundle: string | undefined;

/** Points at the page, or at one element of it, and takes pictures. */
export class Camera {
  private constructor(
    private readonly session: Session,
    private readonly finder: JSHandle<Finder>,
  ) {}

  static async setUp(session: Session): Promise<Camera> {
    bundle ??= readFileSync(new URL('./finder.bundle.js', import.meta.url), 'utf8');
    const script = `(() => { ${bundle}; return new bundle.Finder(); })()`;
    return new Camera(session, (await session.remote.frame.evaluateHandle<Finder>(script)) as JSHandle<Finder>);
  }

  /** All that was checked. `restore` undoes the scrolling from here on. */
  async frameWhole(wanted: Wanted): Promise<Framing | undefined> {
    const { page, locator = page.locator(':root') } = this.session.target;
    const hasMoved = await locator.evaluate((root, finder: Finder) => finder.frame(root), this.finder);
    if (hasMoved) await this.settle();
    return this.measure(wanted, false);
  }

  /** The viewport, scrolled to one gap's element. Undefined if that takes up no room. */
  async frameElement(selectors: string[], wanted: Wanted): Promise<Framing | undefined> {
    if (!(await this.finder.evaluate((finder, all) => finder.scrollTo(all), selectors))) return undefined;
    await this.settle();
    return this.measure(wanted, true);
  }

  /** A clip of the full page is the only screenshot that Chromium places right on a page that overflows to the left. */
  shoot(clip: Rect, quality?: number): Promise<Buffer> {
    const format = quality ? ({ type: 'jpeg', quality } as const) : {};
    const options = { ...format, fullPage: true, clip, timeout: TIMEOUT, caret: 'initial', scale: 'css' } as const;
    return this.session.target.page.screenshot(options);
  }

  restore(): Promise<void> {
    return this.finder.evaluate((finder) => finder.restore());
  }

  dispose(): void {
    this.finder.dispose().catch(() => undefined);
  }

  /** Scrolling may bring out content, or fade it in. */
  private async settle(): Promise<void> {
    if (!this.session.isStatic) await this.session.settling.untilQuiet();
  }

  private async measure(wanted: Wanted, inViewport: boolean): Promise<Framing | undefined> {
    const { page, locator } = this.session.target;
    const measureIn = (finder: Finder, given: { json: string; inViewport: boolean }): string =>
      JSON.stringify({ root: finder.root(), boxes: finder.boxes(JSON.parse(given.json), given.inViewport) });
    const [json, { size, viewport, startsRight }, outside] = await Promise.all([
      this.finder.evaluate(measureIn, { json: JSON.stringify(wanted), inViewport }),
      page.evaluate(measurePage),
      locator?.boundingBox({ timeout: TIMEOUT }),
    ]);
    const { root, boxes }: { root: ReturnType<Finder['root']>; boxes: Framing['boxes'] } = JSON.parse(json);
    // In an iframe, Playwright and the page itself measure from different corners.
    const [left, top] = outside ? [outside.x - root.whole.x, outside.y - root.whole.y] : [0, 0];
    const onPage = (box: Rect): Rect => rounded({ ...box, x: box.x + left + viewport.x, y: box.y + top + viewport.y });
    const whole = { x: 0, y: 0, ...size };
    const subject = inViewport ? rounded(viewport) : locator ? root.shown && onPage(root.shown) : whole;
    const area = subject && intersect(subject, whole);
    const placed = Object.entries(boxes).map(([id, all]) => [id, all.map(onPage)]);
    return area && { area, boxes: Object.fromEntries(placed), startsRight };
  }
}

/** The boxes that show in a part of the page, from the corner of that part. A gap with none is left out. */
export function boxesWithin(area: Rect, boxes: Framing['boxes']): Framing['boxes'] {
  const within = (box: Rect): Rect[] => {
    const part = intersect(box, area);
    return part && showsEnough(part, box) ? [{ ...part, x: part.x - area.x, y: part.y - area.y }] : [];
  };
  const all = Object.entries(boxes).map(([id, own]) => [id, own.flatMap(within)] as const);
  return Object.fromEntries(all.filter(([, own]) => own.length > 0));
}

/** Runs in the page. One that starts at the right scrolls to negative positions. */
function measurePage(): { size: { width: number; height: number }; viewport: Rect; startsRight: boolean } {
  const { scrollWidth, scrollHeight, clientWidth } = document.scrollingElement ?? document.documentElement;
  const { direction, writingMode } = getComputedStyle(document.body ?? document.documentElement);
  const startsRight = writingMode === 'horizontal-tb' ? direction === 'rtl' : writingMode.endsWith('-rl');
  const x = scrollX + (startsRight ? scrollWidth - clientWidth : 0);
  const viewport = { x, y: scrollY, width: innerWidth, height: innerHeight };
  return { size: { width: scrollWidth, height: scrollHeight }, viewport, startsRight };
}

function rounded({ x, y, width, height }: Rect): Rect {
  return { x: Math.round(x), y: Math.round(y), width: Math.ceil(width), height: Math.ceil(height) };
}
