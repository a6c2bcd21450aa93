import { randomUUID } from 'node:crypto';
import type { CDPSession } from '@playwright/test';
import type { MatchedStyles } from './matched.js';
import type { Remote } from './remote.js';

export interface Stylesheet {
  id: string;
  text: string;
  /** The address of the file, or of the document for a `<style>` block. Empty for one that a script made. */
  url: string;
  /** Where a `<style>` block starts in its document, counted from 0. */
  start: { line: number; column: number };
  isInline: boolean;
  /** Whether a script has written or changed it, so that its lines are those of no file. */
  isScripted: boolean;
  failedToLoad: boolean;
  sourceMapUrl?: string;
}

type Header = Omit<Stylesheet, 'text'>;

const order = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** What only the Chrome DevTools Protocol knows: stylesheets as written, matched rules and forced states. */
export class DevTools {
  #headers = new Map<string, Header>();
  #texts = new Map<string, Promise<string>>();
  /** Goes up whenever a stylesheet is added, changed or removed. */
  revision = 0;
  #forced = new Map<number, Promise<number>>();
  #ahead: { when: string; answers: Map<number, Promise<MatchedStyles | undefined>> } | undefined;
  #probeId = '';

  private constructor(
    private readonly session: CDPSession,
    private readonly remote: Remote,
  ) {}

  /** Undefined in a browser that doesn't speak the protocol. */
  static async attach(remote: Remote): Promise<DevTools | undefined> {
    const { page, frame } = remote;
    const context = page.context();
    // Only a frame in a process of its own has a session of its own.
    const opening = context.newCDPSession(frame).catch(() => context.newCDPSession(page));
    const session = await remote.guard('connecting to the browser', () => opening.catch(() => undefined));
    if (!session) return undefined;
    const devtools = new DevTools(session, remote);
    await remote.guard('reading the stylesheets', () => devtools.#start());
    return devtools;
  }

  /** Sorted, because the browser announces them in another order each time. */
  async stylesheets(): Promise<Stylesheet[]> {
    const read = async (header: Header): Promise<Stylesheet> => ({ ...header, text: await this.#textOf(header.id) });
    const readAll = (): Promise<Stylesheet[]> => Promise.all([...this.#headers.values()].map(read));
    return (await this.remote.guard('reading the stylesheets', readAll)).sort(
      (a, b) => order(a.url, b.url) || a.start.line - b.start.line || order(a.text, b.text),
    );
  }

  #textOf(styleSheetId: string): Promise<string> {
    // A sheet can be removed between its event and this question.
    const text =
      this.#texts.get(styleSheetId) ??
      this.session.send('CSS.getStyleSheetText', { styleSheetId }).then(
        (answer) => answer.text,
        () => '',
      );
    this.#texts.set(styleSheetId, text);
    return text;
  }

  /** Looks up those that are new in one go, since every message to the browser has its price. */
  #nodeIdsOf(ids: number[]): Promise<number>[] {
    const unknown = ids.filter((id) => !this.#forced.has(id));
    const objects = unknown.length > 0 ? this.#objectsOf(unknown) : undefined;
    const request = async (id: number): Promise<number> =>
      (await this.session.send('DOM.requestNode', { objectId: (await objects)?.get(id) ?? '' })).nodeId;
    return ids.map((id) => this.#forced.get(id) ?? request(id));
  }

  async #objectsOf(ids: number[]): Promise<Map<number, string | undefined>> {
    const { result: all } = await this.session.send('Runtime.callFunctionOn', {
      objectId: this.#probeId,
      functionDeclaration: 'function (ids) { return Object.fromEntries(ids.map((id) => [id, this.element(id)])); }',
      arguments: [{ value: ids }],
    });
    const { result } = await this.session.send('Runtime.getProperties', {
      objectId: all.objectId ?? '',
      ownProperties: true,
    });
    return new Map(result.map(({ name, value }) => [Number(name), value?.objectId]));
  }

  /** Undefined for an element that has left the page. */
  matchedStyles(ids: number[]): Promise<Map<number, MatchedStyles | undefined>> {
    const ahead = this.#ahead?.when === this.#moment() ? this.#ahead.answers : undefined;
    return this.remote.guard('finding the source lines', async () => {
      const asked = this.#askForStyles(ids.filter((id) => !ahead?.has(id)));
      const matched = await Promise.all(ids.map((id) => ahead?.get(id) ?? asked.get(id)));
      return new Map(ids.map((id, index) => [id, matched[index]]));
    });
  }

  /** Sets the browser to work on what `matchedStyles` will be asked. Resolves once it has begun. */
  async readAhead(ids: number[]): Promise<void> {
    if (ids.length === 0) return;
    const answers = this.#askForStyles(ids);
    this.#ahead = { when: this.#moment(), answers };
    await this.remote.guard('finding the source lines', () => Promise.race(answers.values()));
  }

  /** An answer holds only while this stays the same. */
  #moment(): string {
    return `${this.remote.page.viewportSize()?.width} ${this.revision} ${this.#forced.size}`;
  }

  #askForStyles(ids: number[]): Map<number, Promise<MatchedStyles | undefined>> {
    const read = async (nodeId: Promise<number>): Promise<MatchedStyles | undefined> =>
      this.session.send('CSS.getMatchedStylesForNode', { nodeId: await nodeId }).catch(() => undefined);
    return new Map(this.#nodeIdsOf(ids).map((nodeId, index) => [ids[index] ?? 0, read(nodeId)]));
  }

  /** The HTML as it was loaded, if the browser still has it. */
  documentText(url: string): Promise<string | undefined> {
    const read = async (): Promise<string> => {
      const [, { frameTree }] = await Promise.all([
        this.session.send('Page.enable'),
        this.session.send('Page.getFrameTree'),
      ]);
      const frames = [frameTree];
      for (const { childFrames = [] } of frames) frames.push(...childFrames);
      const frameId = (frames.find(({ frame }) => frame.url === url) ?? frameTree).frame.id;
      const { content, base64Encoded } = await this.session.send('Page.getResourceContent', { frameId, url });
      return base64Encoded ? Buffer.from(content, 'base64').toString() : content;
    };
    return this.remote.guard('finding the source lines', () => read().catch(() => undefined));
  }

  /** Gives these elements the pseudo-classes, and takes those of the last call away. No event fires, and the real focus stays. */
  force(ids: number[], pseudoClasses: string[]): Promise<void> {
    return this.remote.guard('forcing hover and focus', async () => {
      const before = this.#forced;
      this.#forced = new Map(this.#nodeIdsOf(ids).map((nodeId, index) => [ids[index] ?? 0, nodeId]));
      const changes = [...new Map([...before, ...this.#forced])];
      const nodeIds = await Promise.all(changes.map(([, nodeId]) => nodeId));
      // An element that has left the page can't be forced, and isn't judged either.
      await Promise.allSettled(
        changes.map(([id], index) =>
          this.session.send('CSS.forcePseudoState', {
            nodeId: nodeIds[index] ?? 0,
            forcedPseudoClasses: this.#forced.has(id) ? pseudoClasses : [],
          }),
        ),
      );
    });
  }

  release(): Promise<void> {
    return this.force([], []);
  }

  /** Also ends every forced state. */
  async detach(): Promise<void> {
    await this.session.send('CSS.disable');
    await this.session.detach();
  }

  async #start(): Promise<void> {
    const { session } = this;
    session.on('CSS.styleSheetAdded', ({ header }) => {
      if (header.origin !== 'regular') return;
      this.revision++;
      this.#headers.set(header.styleSheetId, {
        id: header.styleSheetId,
        url: header.sourceURL,
        start: { line: header.startLine, column: header.startColumn },
        isInline: header.isInline,
        isScripted: header.isMutable || header.isConstructed,
        failedToLoad: header.loadingFailed ?? false,
        sourceMapUrl: header.sourceMapURL || undefined,
      });
    });
    session.on('CSS.styleSheetRemoved', () => this.revision++);
    session.on('CSS.styleSheetChanged', ({ styleSheetId }) => {
      this.revision++;
      this.#texts.delete(styleSheetId);
    });
    await Promise.all([
      session.send('DOM.enable'),
      session.send('CSS.enable'),
      session.send('DOM.getDocument', { depth: 0 }),
    ]);
    this.#probeId = await this.#findProbe();
  }

  /** Playwright's handle means nothing to another session, so the probe is handed over through a global. */
  async #findProbe(): Promise<string> {
    const name = `designGate${randomUUID().replaceAll('-', '')}`;
    await this.remote.ask((probe, key: string) => Reflect.set(globalThis, key, probe), name);
    const expression = `(() => { const probe = globalThis.${name}; delete globalThis.${name}; return probe; })()`;
    for (const contextId of await this.#contextIds()) {
      const { result } = await this.session.send('Runtime.evaluate', { expression, contextId });
      if (result.objectId) return result.objectId;
    }
    throw new Error('The execution context was destroyed.');
  }

  async #contextIds(): Promise<(number | undefined)[]> {
    if (this.remote.frame === this.remote.page.mainFrame()) return [undefined];
    const ids: number[] = [];
    this.session.on('Runtime.executionContextCreated', ({ context }) => ids.push(context.id));
    await this.session.send('Runtime.enable');
    return ids;
  }
}
