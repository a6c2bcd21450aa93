import { setTimeout as sleep } from 'node:timers/promises';
import type { ElementHandle, Locator, Page, ViewportSize } from '@playwright/test';
import type { View } from '../model/capture.js';
import { InputError } from '../model/errors.js';
import type { Settings } from '../model/options.js';
import type { ComputedStyle } from '../model/style.js';
import { Deadline, within } from './deadline.js';
import { DevTools } from './devtools.js';
import { Emulation } from './emulation.js';
import { makeRoomFor } from './memory.js';
import { Remote } from './remote.js';
import { Settling } from './settling.js';
import { readSheetFacts, type SheetFacts } from './sheet-facts.js';
import { frameOf, type Target } from './target.js';
import { ViewDecoder } from './view.js';
import type { Walk } from './wire.js';

const MOST_ELEMENTS = 100_000;
const RESTORE_PATIENCE_MS = 3000;
/** How long a chart gets to redraw itself by a timer that we can't see, such as an interval. */
const REDRAW_PATIENCE_MS = 1000;
const REDRAW_POLL_MS = 50;

/** Two checks at once would resize the page under each other. */
const lastVisit = new WeakMap<Page, Promise<unknown>>();

/** One visit to the user's page. It may resize, scroll and emulate, and `close` undoes all that. */
export class Session {
  readonly settling: Settling;
  readonly emulation: Emulation;
  readonly originalViewport: ViewportSize | null;
  /** The width that the page was left at. Like all widths here, it is the frame's for a Locator in an iframe. */
  ownWidth = 0;
  width = 0;
  devtools: DevTools | undefined;
  /** Whether the page has nothing that could react to us. */
  isStatic = false;
  #facts: { revision?: number; value: SheetFacts } | undefined;
  #lastWalk: { width: number; facts: SheetFacts; emulated: number } | undefined;
  /** By the width of the iframe, the width of the viewport that gives it. */
  #viewportFor = new Map<number, number>();
  #cascadeKeys = new Map<number, string | undefined>();
  #mayRedraw = true;
  #decoder = new ViewDecoder();

  private constructor(
    readonly target: Target,
    readonly remote: Remote,
    private readonly settings: Settings,
  ) {
    this.settling = new Settling(remote);
    this.emulation = new Emulation(remote, this.settling);
    this.originalViewport = target.page.viewportSize();
  }

  /** Runs `work`, and leaves the page as it was, also when `work` throws. */
  static visit<Result>(
    target: Target,
    settings: Settings,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    const start = (): Promise<Result> => Session.#visitNow(target, settings, work);
    const visit = lastVisit.get(target.page)?.then(start, start) ?? start();
    lastVisit.set(target.page, visit);
    return visit;
  }

  static async #visitNow<Result>(
    target: Target,
    settings: Settings,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    const deadline = new Deadline(settings.timeout);
    const session = new Session(target, await Remote.install(await frameOf(target, deadline), deadline), settings);
    try {
      await session.#open();
      return await work(session);
    } finally {
      await within(RESTORE_PATIENCE_MS, session.#close());
    }
  }

  /** Goes to a width that a view has had, or else gives the viewport this width. */
  resize(width: number): Promise<void> {
    return this.resizeViewport(this.#viewportFor.get(width) ?? width);
  }

  async resizeViewport(width: number): Promise<void> {
    const {
      remote,
      target: { page },
    } = this;
    const viewport = page.viewportSize();
    if (!viewport || viewport.width === width) return;
    const resize = (): Promise<void> =>
      remote.guard(`resizing to ${width}px`, () => page.setViewportSize({ width, height: viewport.height }));
    const isInFrame = remote.frame !== page.mainFrame();
    await (this.isStatic && !isInFrame ? resize() : this.settling.after(resize));
    this.width = isInFrame ? await remote.ask(() => innerWidth) : width;
    if (!this.#viewportFor.has(this.width)) this.#viewportFor.set(this.width, width);
  }

  /** Undefined where the Locator is gone at this width. */
  async viewAt(width: number): Promise<View | undefined> {
    await this.resize(width);
    return this.view();
  }

  async view(): Promise<View | undefined> {
    const view = await this.#walk();
    const overflows = view !== undefined && view.scrollWidth > view.layoutWidth;
    return overflows && !this.isStatic && (await this.#hasRedrawn()) ? this.#walk() : view;
  }

  async #hasRedrawn(): Promise<boolean> {
    const isStale = (): Promise<boolean> => this.remote.ask((probe) => probe.isSizedByScript());
    if (!this.#mayRedraw || !(await isStale())) return false;
    for (let waited = 0; waited < REDRAW_PATIENCE_MS; waited += REDRAW_POLL_MS) {
      await this.remote.ask((probe) => probe.activity.expectAnswer());
      await sleep(REDRAW_POLL_MS);
      if (await isStale()) continue;
      await this.settling.untilQuiet();
      return true;
    }
    this.#mayRedraw = false;
    return false;
  }

  /** Whether the rules that apply now are those that apply at this width, so that there is no need to go there. */
  hasRulesOf(width: number): boolean {
    const key = this.#cascadeKeys.get(width);
    return width === this.width || (key !== undefined && key === this.#cascadeKeys.get(this.width));
  }

  /** Read again only if a stylesheet has changed. */
  async sheetFacts(): Promise<SheetFacts> {
    const { devtools, remote } = this;
    const revision = devtools?.revision;
    if (this.#facts && this.#facts.revision === revision) return this.#facts.value;
    const sheets = devtools
      ? await devtools.stylesheets()
      : (await remote.ask((probe) => probe.page.readableStylesheets())).map((text) => ({ id: '', text }));
    const ofOverlays = this.isStatic ? [] : await remote.ask((probe) => probe.page.stylesOfOverlays());
    const value = readSheetFacts(sheets.filter(({ text }) => !ofOverlays.includes(text)));
    this.#facts = { revision, value };
    // Without the protocol, some stylesheets can't be read.
    if (devtools)
      await remote.ask(
        (probe, json: string) => probe.restyled.learn(JSON.parse(json)),
        JSON.stringify(value.restyling),
      );
    return value;
  }

  async stylesOf(ids: number[]): Promise<ComputedStyle[]> {
    return this.#decoder.decodeStyles(await this.remote.ask((probe, all: number[]) => probe.sampleStyles(all), ids));
  }

  /** Hands `use` the elements of this frame that a selector or Locator matches now. */
  async withMatches<Result>(what: string | Locator, use: (elements: Element[]) => Promise<Result>): Promise<Result> {
    const { frame } = this.remote;
    const locator = typeof what === 'string' ? frame.locator(what) : what;
    const handles: ElementHandle[] = await this.remote.guard(`looking for ${locator}`, () => locator.elementHandles());
    try {
      const owner = typeof what === 'string' ? frame : await handles[0]?.ownerFrame();
      // Playwright turns the handles into their elements on the way to the page.
      return await use((owner === frame ? handles : []) as unknown as Element[]);
    } finally {
      for (const handle of handles) handle.dispose().catch(() => undefined);
    }
  }

  async #open(): Promise<void> {
    await this.#findRoot();
    const { count, isStatic, width } = await this.remote.ask((probe) => ({
      count: probe.countElements(),
      isStatic: probe.isStatic(),
      width: innerWidth,
    }));
    if (count > MOST_ELEMENTS) {
      throw new InputError(
        `There are ${count.toLocaleString('en')} elements to check, and the limit is ${MOST_ELEMENTS.toLocaleString('en')}. ` +
          'Pass a Locator for the part that matters.',
      );
    }
    await makeRoomFor(count);
    this.isStatic = isStatic;
    const viewport = this.originalViewport?.width ?? width;
    this.width = this.remote.frame === this.target.page.mainFrame() ? viewport : width;
    this.ownWidth = this.width;
    this.#viewportFor.set(this.width, viewport);
    this.devtools = await DevTools.attach(this.remote);
  }

  async #findRoot(): Promise<boolean> {
    const { locator } = this.target;
    if (!locator) return true;
    return this.withMatches(locator, async ([root]) => {
      if (root) await this.remote.ask((probe, element: Element) => probe.setRoot(element), root);
      return root !== undefined;
    });
  }

  /** Selectors are matched again at every width, because a resize can remount what they name. */
  async #walk(): Promise<View | undefined> {
    const { remote, settings, width } = this;
    if (!(await this.#findRoot())) return undefined;
    for (const excluded of settings.exclude) {
      await this.withMatches(excluded, (elements) =>
        remote.ask((probe, all: Element[]) => probe.exclude(all), elements),
      );
    }
    for (const [name, selector] of Object.entries(settings.components)) {
      await this.withMatches(selector, (elements) =>
        remote.ask((probe, given: { elements: Element[]; name: string }) => probe.name(given.elements, given.name), {
          elements,
          name,
        }),
      );
    }
    const facts = await this.sheetFacts();
    const [last, emulated] = [this.#lastWalk, this.emulation.revision];
    const isResizeAlone = last?.facts === facts && last.emulated === emulated && last.width !== width;
    this.#lastWalk = { width, facts, emulated };
    const json = await remote.ask((probe, alone: boolean) => probe.walk(alone), isResizeAlone);
    const walk: Walk = JSON.parse(json);
    this.#cascadeKeys.set(width, facts.hasUnseenConditions ? undefined : walk.cascadeKey);
    const view = this.#decoder.decodeView(walk, width);
    return this.target.locator && !view.elements.some(({ painted }) => painted) ? undefined : view;
  }

  /** Each step is tried whatever became of the last, since the page may have navigated or closed. */
  async #close(): Promise<void> {
    const { page } = this.target;
    const { handle } = this.remote;
    await Promise.allSettled([
      this.originalViewport &&
        page.viewportSize()?.width !== this.originalViewport.width &&
        page.setViewportSize(this.originalViewport),
      this.emulation.putBack(),
      this.devtools?.detach(),
    ]);
    const nextFrame = (): Promise<unknown> =>
      handle.evaluate((probe) => probe.activity.nextFrame({ forChanges: true, isLoading: false }));
    if (!this.isStatic) await within(500, nextFrame()).catch(() => undefined);
    await handle.evaluate((probe) => probe.restore()).catch(() => undefined);
    handle.dispose().catch(() => undefined);
  }
}
