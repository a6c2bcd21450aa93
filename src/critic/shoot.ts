import type { Browser, Locator, Page, PageScreenshotOptions, ViewportSize } from '@playwright/test';
import { withSealedPage } from '../capture/sealed.js';
import { Session } from '../capture/session.js';
import { PSEUDO_CLASSES } from '../capture/states.js';
import type { Target } from '../capture/target.js';
import type { Settings } from '../model/options.js';
import { type Screen, tallestShown } from './screens.js';

const WIDTHS = { desktop: 1280, phone: 375 };
const FIRST_SCREEN = 900;
const MOCK_UP_TIMEOUT = 60_000;
const MOST_CONTROLS = 60;
const CONTROLS = 'a[href], button, input, select, textarea, summary, [tabindex], [role=button]';

/** The screenshots that the critic gets. What `exclude` names is covered, and the page is left as it was. */
export function shoot(target: Target, settings: Settings): Promise<Screen[]> {
  return Session.visit(target, settings, async (session) => {
    const screens: Screen[] = [];
    const take = async (view: Screen['view'], height: number): Promise<void> => {
      const png = await session.remote.guard('taking a screenshot', () => picture(session, settings, height));
      if (png) screens.push({ view, png });
    };
    await session.resize(WIDTHS.desktop);
    await take('desktop', tallestShown(WIDTHS.desktop));
    const controls = await controlsOf(session);
    if (session.devtools && controls.length > 0) {
      for (const state of ['hover', 'focus'] as const) {
        await session.devtools.force(controls, PSEUDO_CLASSES[state]);
        await take(state, FIRST_SCREEN);
      }
      await session.devtools.release();
    }
    if (!session.originalViewport) return screens;
    await session.resize(WIDTHS.phone);
    await take('phone', tallestShown(WIDTHS.phone));
    return screens;
  });
}

/** A model wrote this HTML, so `browser` comes from `launchSealed`. */
export function shootMockUp(browser: Browser, html: string): Promise<Screen[]> {
  const viewportFor = (view: keyof typeof WIDTHS): ViewportSize => ({ width: WIDTHS[view], height: FIRST_SCREEN });
  return withSealedPage(browser, html, viewportFor('desktop'), MOCK_UP_TIMEOUT, async (page) => [
    { view: 'desktop', png: await shootAt(page, viewportFor('desktop'), MOCK_UP_TIMEOUT) },
    { view: 'phone', png: await shootAt(page, viewportFor('phone'), MOCK_UP_TIMEOUT) },
  ]);
}

/** As much of the page's length as the critic takes, with its entrance animations at their end. */
export async function shootAt(page: Page, viewport: ViewportSize, timeout: number): Promise<Buffer> {
  await page.setViewportSize(viewport);
  const clip = { x: 0, y: 0, width: viewport.width, height: tallestShown(viewport.width) };
  return page.screenshot({ fullPage: true, clip, animations: 'disabled', timeout });
}

function controlsOf(session: Session): Promise<number[]> {
  const { locator } = session.target;
  const within = (locator ?? session.remote.frame).locator(CONTROLS);
  const all = locator ? within.or(locator.and(session.remote.frame.locator(CONTROLS))) : within;
  return session.withMatches(all.locator('visible=true'), (elements) =>
    session.remote.ask(
      (probe, controls: Element[]) => controls.map((control) => probe.idOf(control)),
      elements.slice(0, MOST_CONTROLS),
    ),
  );
}

async function picture(
  { target, remote }: Session,
  { exclude }: Settings,
  tallest: number,
): Promise<Buffer | undefined> {
  const { page, locator } = target;
  const area = locator
    ? await areaOf(locator)
    : { x: 0, y: 0, width: await page.evaluate(() => innerWidth), height: tallest };
  if (!area) return undefined;
  const options: PageScreenshotOptions = {
    mask: exclude.map((part) => (typeof part === 'string' ? remote.frame.locator(part) : part)),
    maskColor: '#999999',
    animations: 'disabled',
    scale: 'css',
    timeout: 0,
  };
  return page.screenshot({ ...options, fullPage: true, clip: { ...area, height: Math.min(area.height, tallest) } });
}

/** With a margin, in which a shadow or a focus ring shows. */
async function areaOf(locator: Locator): Promise<PageScreenshotOptions['clip']> {
  const margin = 8;
  const box = (await locator.isVisible()) ? await locator.boundingBox() : null;
  if (!box) return undefined;
  const scroll = await locator.page().evaluate(() => ({ x: scrollX, y: scrollY }));
  const [x, y] = [box.x + scroll.x - margin, box.y + scroll.y - margin];
  return { x, y, width: box.width + 2 * margin, height: box.height + 2 * margin };
}
