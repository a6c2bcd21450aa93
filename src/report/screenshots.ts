import type { Locator, Page } from '@playwright/test';
import { within } from '../capture/deadline.js';
import { Session } from '../capture/session.js';
import { toTarget } from '../capture/target.js';
import { changeTo } from '../check/themes.js';
import { type MatchOptions, resolveOptions } from '../model/options.js';
import type { DesignResult, Gap } from '../model/result.js';
import type { Rect } from './boxes.js';
import { boxesWithin, Camera, type Framing } from './camera.js';
import type { Wanted } from './finder.js';
import { showsAt, showsIn } from './gaps.js';
import { openGaps } from './run.js';

/**
 * Images by file name: `impl-desktop.png`, `impl-mobile.png`, a JPEG such as `at-768.jpg` for each other width, and one
 * such as `at-1280-2.jpg` for each close-up.
 */
export type Screenshots = Record<string, Buffer>;

/** A screenshot at one width, and where the gaps are in it. */
export interface Shot {
  /** Of the viewport. */
  width: number;
  /** Its name among the screenshots. */
  image: string;
  /** Of the image, which has one pixel for each CSS pixel. */
  size: { width: number; height: number };
  /** By gap id, from the corner of the image. */
  boxes: Record<string, Rect[]>;
  /** It shows the viewport, scrolled to a gap that no other picture has. */
  closeUp?: true;
  /** Of a close-up that is not in the theme that the page stood in. */
  theme?: string;
  /** What sticks out of the viewport is on the left. */
  startsRight?: true;
  /** The gaps whose elements no scrolling brought into sight. */
  hidden?: string[];
}

export interface Pictures {
  screenshots: Screenshots;
  /** Narrowest first. */
  shots: Shot[];
}

const PNG_NAMES: Record<number, string> = { 1280: 'impl-desktop.png', 375: 'impl-mobile.png' };
const MOST = { widths: 12, gaps: 200, selectors: 12, closeUps: 40, height: 6000, jpegPixels: 4_000_000 };
const QUALITY = { whole: 60, closeUp: 80 };
/** How much shows of a gap's element that is taller than this, and of what follows it. */
const CONTEXT = 240;
/** A page whose check needs a longer timeout gets that for its pictures too. */
const TIMEOUT = 20_000;
const RESTORE_PATIENCE = 3000;

/**
 * Pictures at a desktop and a phone width and, if the result fails, at each of its widths, with a close-up for each gap
 * that those miss. They only illustrate a verdict, so those that can't be taken are left out. The page is left as it was.
 */
export async function takeScreenshots(
  receiver: Page | Locator,
  result: DesignResult,
  { themes, timeout = 0 }: Pick<MatchOptions, 'themes' | 'timeout'> = {},
): Promise<Pictures> {
  const pictures: Pictures = { screenshots: {}, shots: [] };
  try {
    const target = toTarget(receiver);
    if (target.locator && !(await target.locator.isVisible())) return pictures;
    await Session.visit(target, resolveOptions({ timeout: Math.max(TIMEOUT, timeout) }), async (session) => {
      const camera = await session.remote.guard('taking a screenshot', () => Camera.setUp(session));
      const shoot = new Shoot(session, camera, result, pictures);
      try {
        await shoot.all(themes);
      } finally {
        camera.dispose();
      }
    });
  } catch {}
  return { ...pictures, shots: pictures.shots.toSorted((a, b) => a.width - b.width) };
}

/** Adds each picture as it is taken, so that a time-out keeps the earlier ones. */
class Shoot {
  constructor(
    private readonly session: Session,
    private readonly camera: Camera,
    private readonly result: DesignResult,
    private readonly pictures: Pictures,
  ) {}

  /** What matters most comes first, in case time runs out: a picture of each gap, and then the other widths. */
  async all(switches: MatchOptions['themes']): Promise<void> {
    const { session, result } = this;
    const [own, ...others] = result.themes ?? [];
    const gaps = openGaps(result).filter((gap) => showsIn(gap, own));
    const needed = this.widthsFor(gaps, [1280, 375]);
    for (const width of needed) await this.wholeAt(width, gaps);

    let rest = openGaps(result).filter((gap) => !showsIn(gap, own));
    for (const theme of others) {
      const themed = rest.filter((gap) => showsIn(gap, theme));
      rest = rest.filter((gap) => !showsIn(gap, theme));
      if (themed.length > 0) await session.emulation.showTheme(await changeTo(theme, switches, session));
      for (const width of this.widthsFor(themed, []))
        await this.at(width, themed, (wanted) => this.addCloseUps({ width, theme }, wanted));
    }

    const further =
      result.pass || !session.originalViewport ? [] : result.widths.filter((one) => !needed.includes(one));
    await session.emulation.showTheme();
    for (const width of further.slice(0, MOST.widths - needed.length)) await this.wholeAt(width, gaps);
  }

  /** The usual widths, and one for each gap that they miss. A window that can't be resized counts as the desktop. */
  private widthsFor(gaps: Gap[], usual: number[]): number[] {
    const widths = [...usual];
    for (const gap of gaps) {
      const showsHere = (width: number): boolean => showsAt(gap, width, this.result.widths);
      if (!widths.some(showsHere)) widths.push(...[1280, ...gap.widths].filter(showsHere).slice(0, 1));
    }
    return this.session.originalViewport ? widths.slice(0, MOST.widths) : widths.slice(0, 1).fill(1280);
  }

  private wholeAt(width: number, gaps: Gap[]): Promise<void> {
    return this.at(width, gaps, async (wanted, framing) => {
      const png = PNG_NAMES[width];
      const area = cutOff(framing, width, png ? MOST.height : (this.session.originalViewport?.height ?? 0));
      await this.add({ width, image: png ?? `at-${width}.jpg` }, { ...framing, area });
      await this.addCloseUps({ width }, wanted);
    });
  }

  private async at(width: number, gaps: Gap[], work: (wanted: Wanted, whole: Framing) => Promise<void>): Promise<void> {
    const { session, camera, result } = this;
    await session.resize(width);
    if (session.target.locator && !(await this.inTime(() => session.target.locator?.isVisible()))) return;
    const here = gaps.filter((gap) => showsAt(gap, width, result.widths));
    const wanted = here.slice(0, MOST.gaps).map(selectorsOf);
    try {
      const framing = await this.inTime(() => camera.frameWhole(wanted));
      if (framing) await work(wanted, framing);
    } finally {
      await within(RESTORE_PATIENCE, camera.restore());
    }
  }

  private async addCloseUps(about: Pick<Shot, 'width' | 'theme'>, wanted: Wanted): Promise<void> {
    const { shots } = this.pictures;
    for (const [id, selectors] of wanted) {
      const number = shots.filter(({ closeUp }) => closeUp).length + 1;
      if (number > MOST.closeUps || shots.some(({ boxes }) => id in boxes)) continue;
      const framing = await this.inTime(() => this.camera.frameElement(selectors, wanted));
      const whole = shots.findLast(({ closeUp }) => !closeUp);
      if (framing && id in boxesWithin(framing.area, framing.boxes))
        await this.add({ ...about, image: `at-${about.width}-${number}.jpg`, closeUp: true }, framing);
      else if (whole) whole.hidden = [...(whole.hidden ?? []), id];
    }
  }

  private async add(about: Pick<Shot, 'width' | 'image' | 'closeUp' | 'theme'>, framing: Framing): Promise<void> {
    const { area, boxes, startsRight } = framing;
    const quality = about.image.endsWith('.png') ? undefined : QUALITY[about.closeUp ? 'closeUp' : 'whole'];
    this.pictures.screenshots[about.image] = await this.inTime(() => this.camera.shoot(area, quality));
    const size = { width: area.width, height: area.height };
    this.pictures.shots.push({ ...about, size, boxes: boxesWithin(area, boxes), ...(startsRight && { startsRight }) });
  }

  private inTime<Result>(work: () => Result): Promise<Awaited<Result>> {
    return this.session.remote.guard('taking a screenshot', async (): Promise<Awaited<Result>> => await work());
  }
}

function selectorsOf({ id, occurrences }: Gap): Wanted[number] {
  return [id, occurrences.slice(0, MOST.selectors).map(({ selector }) => selector)];
}

/** A screenshot's cost grows with its height, so it ends where every gap within reach has been seen once. */
function cutOff({ area, boxes, startsRight }: Framing, viewportWidth: number, leastHeight: number): Rect {
  const width = Math.min(area.width, 2 * viewportWidth);
  const limit = Math.max(leastHeight, Math.min(MOST.height, Math.floor(MOST.jpegPixels / width)));
  const ends = Object.values(boxes)
    .map((all) => Math.min(...all.map(({ y, height }) => y - area.y + Math.min(height, CONTEXT))))
    .filter((end) => end <= limit);
  const height = Math.min(area.height, limit, Math.max(leastHeight, ...ends.map((end) => end + CONTEXT)));
  return { x: startsRight ? area.x + area.width - width : area.x, y: area.y, width, height };
}
