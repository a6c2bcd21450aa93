import type { Browser, Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { withSealedPage } from '../capture/sealed.js';
import { Session } from '../capture/session.js';
import { showsContent } from '../criteria/blank-page.js';
import { sidewaysScroll } from '../criteria/responsive/sideways-scroll.js';
import { shootAt } from '../critic/shoot.js';
import type { View } from '../model/capture.js';
import { groupBy } from '../model/collections.js';
import { firstLine, InputError } from '../model/errors.js';
import { resolveOptions } from '../model/options.js';
import { plain } from '../report/text.js';
import type { Artifact } from './artifact.js';
import { condense, type ReviewFinding } from './finding.js';

const VIEWPORTS = { desktop: { width: 1440, height: 900 }, phone: { width: 390, height: 844 } };
const MOST_CAUSES = 5;

export type ViewName = keyof typeof VIEWPORTS;

export interface Rendering {
  findings: ReviewFinding[];
  /** As wide as the viewport, and as much of the page's length as the critic takes. */
  screens: { view: ViewName; png: Buffer }[];
  isBlank: boolean;
}

/** `browser` comes from `launchSealed`. */
export async function render(browser: Browser, { name, html }: Artifact, timeout: number): Promise<Rendering> {
  const looks = await withSealedPage(browser, html, VIEWPORTS.desktop, timeout, async (page) => [
    await look(page, 'desktop', timeout),
    await look(page, 'phone', timeout),
  ]).catch((error: unknown) => {
    throw error instanceof InputError ? error : new InputError(`${name} could not be rendered: ${firstLine(error)}.`);
  });
  return {
    findings: condense(looks.flatMap(({ findings }) => findings)),
    screens: looks.map(({ view, png }) => ({ view, png })),
    isBlank: looks.every(({ isBlank }) => isBlank),
  };
}

async function look(
  page: Page,
  view: ViewName,
  timeout: number,
): Promise<{ view: ViewName; png: Buffer; findings: ReviewFinding[]; isBlank: boolean }> {
  const { width, height } = VIEWPORTS[view];
  // First, because it takes entrance animations to their end.
  const png = await shootAt(page, { width, height }, timeout);
  return Session.visit({ page }, resolveOptions({ timeout }), async (session) => {
    // The page may have scripts, but none runs, and neither would a timer that waits for them.
    session.isStatic = true;
    const seen = await session.viewAt(width);
    const isBlank = !seen || !showsContent(seen) || isOneColor(png);
    const message = `Nothing shows at ${width}×${height} with scripts off and no network.`;
    const blank: ReviewFinding = { id: `blank/${view}`, severity: 'high', source: 'render', message };
    return { view, png, isBlank, findings: isBlank ? [blank] : await overflows(session, seen, view) };
  });
}

async function overflows({ remote }: Session, seen: View, view: ViewName): Promise<ReviewFinding[]> {
  const breakages = sidewaysScroll({ view: seen });
  const causes = [...groupBy(breakages, ({ element, fault }) => `${element.siblingGroup} ${fault.property}`).values()];
  const shown = causes.slice(0, MOST_CAUSES);
  const ids = JSON.stringify(shown.map((same) => same.map(({ element }) => element.id)));
  const selectors: string[] = JSON.parse(await remote.ask((probe, json: string) => probe.selectorsFor(json), ids));
  const effect = seen.scrollsSideways
    ? `the page scrolls sideways by ${Math.round(seen.scrollWidth - seen.layoutWidth)}px`
    : 'text is cut off at the edge';
  return shown.map(([{ fault }], index) => {
    const selector = plain(selectors[index] ?? '', 100);
    const cause = plain(`${fault.property} ${fault.current} → ${fault.target}`, 120);
    const message = `At ${seen.width}px ${effect}, because of ${selector} (${cause}).`;
    return { id: `overflow/${view}/${selector}`, severity: 'high', source: 'render', message };
  });
}

/** Text in the colour of its background is laid out, and still shows nothing. */
function isOneColor(png: Buffer): boolean {
  const { data } = PNG.sync.read(png);
  return data.subarray(4).equals(data.subarray(0, -4));
}
