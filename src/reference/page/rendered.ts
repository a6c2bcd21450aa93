import type { BrowserContextOptions, Page, ViewportSize } from '@playwright/test';
import { capturePage } from '../../capture/capture.js';
import { Session } from '../../capture/session.js';
import type { Target } from '../../capture/target.js';
import { blankPage } from '../../criteria/blank-page.js';
import { minBy } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import type { Settings } from '../../model/options.js';
import { LONGHANDS } from '../../model/style.js';
import { compareElements } from '../elements/compare.js';
import { type Reading, readCopy } from '../elements/copy.js';
import { shoot, slider } from '../pixels/slider.js';
import type { Reference } from '../reference.js';
import { cached, whileUnchanged } from './cache.js';
import { linesOfCopy } from './lines.js';
import { type Address, type Loaded, load } from './load.js';

const DESKTOP = 1280;

/** Opens a page that shows the design beside the user's, in a context of its own with the same screen. */
export async function openRendered(
  address: Address,
  target: Target,
  settings: Settings,
  root: string,
): Promise<Reference> {
  const browser = target.page.context().browser();
  if (!browser) throw new InputError('A reference that is a page needs a browser to open it in. Give a PNG instead.');
  const screen = await screenOf(target.page);
  const access = await accessTo(address, target.page);
  const options = { ...screen, ...access, javaScriptEnabled: true, serviceWorkers: 'block' } as const;
  let page: Page | undefined;
  let loading: Promise<Loaded> | undefined;
  // With unchanged files and a cached capture, it is opened only for pictures.
  const open = async (): Promise<{ page: Page; loaded: Loaded }> => {
    page ??= await browser.newPage(options);
    loading ??= load(page, address, settings.timeout);
    return { page, loaded: await loading };
  };
  const close = async (): Promise<void> => page?.close();

  try {
    const loaded = await whileUnchanged(address, screen, async () => (await open()).loaded);
    const own = { ...settings, components: {}, exclude: settings.exclude.filter((what) => typeof what === 'string') };
    const key = [loaded.hash, browser.version(), screen, own.widths, own.exclude, LONGHANDS];
    const mockUp = await cached(root, key, async () => read((await open()).page, own, address.name, loaded));
    const source = { file: address.name, lines: linesOfCopy(loaded.html) };
    let part: string | undefined;
    return {
      name: address.name,
      files: loaded.files,
      async judge(session, scene, isAlone) {
        const actual = { capture: scene.capture, ...(await readCopy(session, scene.capture)) };
        const { judgements, unchecked, scope } = compareElements(mockUp, actual, scene, source, isAlone);
        part = scope;
        const lacking = loaded.failed.map((url) => ({ what: `the reference's ${url}`, why: 'it failed to load' }));
        return { judgements, unchecked: [...lacking, ...unchecked] };
      },
      pictures(gaps) {
        const widths = gaps.find(({ rule }) => rule.startsWith('reference-'))?.widths ?? [];
        const width = minBy(widths, (candidate) => Math.abs(candidate - DESKTOP)) ?? screen.viewport.width;
        return Session.visit(target, settings, async (session) => {
          const { page: shown } = await open();
          await Promise.all([session.resize(width), shown.setViewportSize({ ...screen.viewport, width })]);
          const expected = await shoot({ page: shown, locator: part ? shown.locator(part) : undefined });
          return slider(expected, await shoot(target));
        }).catch(() => ({}));
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** The test runner gives a new context the config's headers and logins, which are for the site under test alone. */
async function accessTo(address: Address, page: Page): Promise<BrowserContextOptions> {
  const origin = 'url' in address ? new URL(address.url).origin : 'null';
  return origin !== 'null' && origin === new URL(page.url()).origin
    ? { storageState: { cookies: await page.context().cookies(), origins: [] } }
    : { extraHTTPHeaders: undefined, httpCredentials: undefined, storageState: undefined };
}

type Emulation = BrowserContextOptions & { viewport: ViewportSize };

async function screenOf(page: Page): Promise<Emulation> {
  const seen = await page.evaluate(
    (): Emulation => ({
      viewport: { width: innerWidth, height: innerHeight },
      colorScheme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
      reducedMotion: matchMedia('(prefers-reduced-motion: reduce)').matches ? 'reduce' : 'no-preference',
      deviceScaleFactor: devicePixelRatio,
      hasTouch: navigator.maxTouchPoints > 0,
      locale: navigator.language.replace(/@.*/, ''),
    }),
  );
  return { ...seen, viewport: page.viewportSize() ?? seen.viewport };
}

function read(page: Page, settings: Settings, name: string, { failed }: Loaded): Promise<Reading> {
  return Session.visit({ page }, settings, async (session) => {
    const capture = await capturePage(session, { widths: settings.widths, reducedMotion: false });
    if (!blankPage(capture)) return { capture, ...(await readCopy(session, capture)) };
    const hint = failed.length > 0 ? ` It could not load ${failed.slice(0, 3).join(', ')}.` : '';
    throw new InputError(`It shows no text, picture or control.${hint}`);
  }).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`The reference ${name} can't be used. ${error.message}`) : error;
  });
}
