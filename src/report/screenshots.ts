import type { Locator, Page } from '@playwright/test';
import { Session } from '../capture/session.js';
import { type Target, toTarget } from '../capture/target.js';
import { resolveOptions } from '../model/options.js';
import type { DesignResult } from '../model/result.js';
import { type Measured, measureBoxes, type Rect } from './boxes.js';

/** Images by file name: `impl-desktop.png`, `impl-mobile.png`, and a JPEG such as `at-768.jpg` for each other width. */
export type Screenshots = Record<string, Buffer>;

/** A screenshot at one width, and where the gaps are in it. */
export interface Shot {
  /** Of the viewport. */
  width: number;
  /** Its name among the screenshots. */
  image: string;
  /** Of the image, which has one pixel for each CSS pixel. */
  size: { width: number; height: number };
  /** By gap id. A box may reach past the image, which is cut off on a long page. */
  boxes: Record<string, Rect[]>;
}

export interface Pictures {
  screenshots: Screenshots;
  /** Narrowest first. */
  shots: Shot[];
}

const PNG_NAMES: Record<number, string> = { 1280: 'impl-desktop.png', 375: 'impl-mobile.png' };
const MOST = { widths: 10, gaps: 60, selectors: 12, height: 6000, jpegPixels: 4_000_000 };
/** How much shows of a gap's element that is taller than this, and of what follows it. */
const CONTEXT = 240;
const TIMEOUT = { all: 20_000, each: 5000 };

/**
 * Pictures at a desktop and a phone width and, if the result fails, at each of its widths.
 * They only illustrate a verdict, so those that can't be taken are left out. The page is left as it was.
 */
export async function takeScreenshots(receiver: Page | Locator, result: DesignResult): Promise<Pictures> {
  const screenshots: Screenshots = {};
  const shots: Shot[] = [];
  try {
    const target = toTarget(receiver);
    if (target.locator && !(await target.locator.isVisible())) return { screenshots, shots };
    await Session.visit(target, resolveOptions({ timeout: TIMEOUT.all }), async (session) => {
      // A window without a viewport can't be resized, and passes for the desktop.
      for (const width of session.originalViewport ? widthsOf(result) : [1280]) {
        await session.resize(width);
        const taken = await session.remote.guard('taking a screenshot', () => shoot(target, width, result));
        if (!taken) continue;
        shots.push(taken.shot);
        screenshots[taken.shot.image] = taken.bytes;
      }
    });
  } catch {}
  return { screenshots, shots: shots.sort((a, b) => a.width - b.width) };
}

/** The widths that matter most come first, in case time runs out. */
function widthsOf({ pass, widths, gaps }: DesignResult): number[] {
  const swept = gaps.flatMap((gap) => (gap.widths.some((one) => widths.includes(one)) ? [] : (gap.widths[0] ?? [])));
  return [...new Set([1280, 375, ...(pass ? [] : [...swept.slice(0, 2), ...widths])])].slice(0, MOST.widths);
}

async function shoot(
  { page, locator }: Target,
  width: number,
  { gaps, widths }: DesignResult,
): Promise<{ shot: Shot; bytes: Buffer } | undefined> {
  if (locator && !(await locator.isVisible())) return undefined;
  const showsHere = (at: number[]): boolean => at.includes(width) || widths.every((one) => at.includes(one));
  const wanted = gaps
    .filter((gap) => !gap.accepted && (gap.widths.length === 0 || showsHere(gap.widths)))
    .slice(0, MOST.gaps)
    .map(({ id, occurrences }) => [id, occurrences.slice(0, MOST.selectors).map(({ selector }) => selector)]);
  const root = locator ?? page.locator(':root');
  const measured: Measured = JSON.parse(await root.evaluate(measureBoxes, JSON.stringify(wanted)));

  const png = PNG_NAMES[width];
  const size = cutOff(measured, width, png ? MOST.height : (page.viewportSize()?.height ?? 0));
  const format = png ? {} : ({ type: 'jpeg', quality: 60 } as const);
  const options = { ...format, timeout: TIMEOUT.each, caret: 'initial', scale: 'css' } as const;
  const isWhole = size.width === measured.size.width && size.height === measured.size.height;
  const bytes =
    locator && isWhole
      ? await locator.screenshot(options)
      : await page.screenshot({ ...options, fullPage: true, clip: { ...(await cornerOf(locator)), ...size } });
  return { bytes, shot: { width, image: png ?? `at-${width}.jpg`, size, boxes: measured.boxes } };
}

/** Pixels are what a screenshot costs, so it ends where every gap has been seen once. */
function cutOff({ size, boxes }: Measured, viewportWidth: number, leastHeight: number): Shot['size'] {
  const width = Math.min(size.width, 2 * viewportWidth);
  const limit = Math.max(leastHeight, Math.min(MOST.height, Math.floor(MOST.jpegPixels / width)));
  const ends = Object.values(boxes)
    .map((all) => Math.min(...all.map(({ y, height }) => y + Math.min(height, CONTEXT))))
    .filter((end) => end <= limit);
  return { width, height: Math.min(size.height, limit, Math.max(leastHeight, ...ends.map((end) => end + CONTEXT))) };
}

async function cornerOf(locator?: Locator): Promise<{ x: number; y: number }> {
  const box = await locator?.boundingBox({ timeout: TIMEOUT.each });
  if (!locator || !box) return { x: 0, y: 0 };
  const scroll = await locator.page().evaluate(() => ({ x: scrollX, y: scrollY }));
  return { x: box.x + scroll.x, y: box.y + scroll.y };
}
