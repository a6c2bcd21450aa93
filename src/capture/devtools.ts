import { randomUUID } from 'node:crypto';
import type { CDPSession } from '@playwright/test';
import { groupBy } from '../model/collections.js';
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
type Answers<Key = number> = Map<Key, Promise<MatchedStyles | undefined>>;

/** A node that is in a list twice has its value only the first time. */
interface SerializedNode {
  value?: { backendNodeId: number };
  weakLocalObjectReference?: number;
}

const order = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** What only the Chrome DevTools Protocol knows: stylesheets as written, matched rules and forced states. */
export class DevTools {
  #headers = new Map<string, Header>();
  #texts = new Map<string, Promise<string>>();
  /** Goes up whenever a stylesheet is added, changed or removed. */
  revision = 0;
  #forced = new Set<number>();
  #forcings = 0;
  #asked: { when: string; answers: Answers; byKey: Answers<string> } | undefined;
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

  /** All in two messages, since every message to the browser has its price. */
  async #nodeIdsOf(ids: number[]): Promise<number[]> {
    if (ids.length === 0) return [];
    const { result } = await this.session.send('Runtime.callFunctionOn', {
      objectId: this.#probeId,
      functionDeclaration: 'function (ids) { return ids.map((id) => this.element(id)); }',
      arguments: [{ value: ids }],
      serializationOptions: { serialization: 'deep', maxDepth: 1 },
    });
    const nodes: SerializedNode[] = result.deepSerializedValue?.value ?? [];
    const firstMentions = groupBy(nodes, (node) => node.weakLocalObjectReference);
    const backendNodeIds = nodes.map(
      (node) => (node.value ?? firstMentions.get(node.weakLocalObjectReference)?.[0].value)?.backendNodeId ?? 0,
    );
    return (await this.session.send('DOM.pushNodesByBackendIdsToFrontend', { backendNodeIds })).nodeIds;
  }

  /** Undefined for an element that has left the page. */
  matchedStyles(ids: number[]): Promise<Map<number, MatchedStyles | undefined>> {
    return this.remote.guard('finding the source lines', async () => {
      const answers = this.readAhead(ids);
      const matched = await Promise.all(ids.map((id) => answers.get(id)));
      return new Map(ids.map((id, index) => [id, matched[index]]));
    });
  }

  /** Sets the browser to work on what `matchedStyles` will be asked. */
  readAhead(ids: number[]): Answers {
    // An answer holds only while all this stays the same.
    const when = `${this.remote.page.viewportSize()?.width} ${this.revision} ${this.#forcings}`;
    if (this.#asked?.when !== when) this.#asked = { when, answers: new Map(), byKey: new Map() };
    const { answers, byKey } = this.#asked;
    const fresh = [...new Set(ids)].filter((id) => !answers.has(id));
    if (fresh.length === 0) return answers;
    const lookup = Promise.all([this.#nodeIdsOf(fresh), this.#forced.size > 0 ? [] : this.#cascadeKeysOf(fresh)]);
    for (const [index, id] of fresh.entries()) {
      const answer = lookup.then(([nodeIds, keys]) => this.#match(nodeIds[index] ?? 0, keys[index], byKey));
      answers.set(
        id,
        answer.catch(() => undefined),
      );
    }
    return answers;
  }

  /** An answer lists all that the element inherits and is slow to come, so elements with one key share it. */
  async #match(nodeId: number, key: string | undefined, byKey: Answers<string>): Promise<MatchedStyles | undefined> {
    const shared = key !== undefined && byKey.get(key);
    if (shared) {
      const [matched, own] = await Promise.all([shared, this.session.send('CSS.getInlineStylesForNode', { nodeId })]);
      return matched && { ...matched, inlineStyle: own.inlineStyle };
    }
    const answer = this.session.send('CSS.getMatchedStylesForNode', { nodeId });
    if (key !== undefined) byKey.set(key, answer);
    return answer;
  }

  async #cascadeKeysOf(ids: number[]): Promise<string[]> {
    const { result } = await this.session.send('Runtime.callFunctionOn', {
      objectId: this.#probeId,
      functionDeclaration: 'function (ids) { return this.cascadeKeys(ids); }',
      arguments: [{ value: ids }],
      returnByValue: true,
    });
    return result.value ?? [];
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
      this.#forced = new Set(await this.#nodeIdsOf(ids));
      const changes = [...new Set([...before, ...this.#forced])];
      if (changes.length > 0) this.#forcings++;
      // An element that has left the page can't be forced, and isn't judged either.
      await Promise.allSettled(
        changes.map((nodeId) =>
          this.session.send('CSS.forcePseudoState', {
            nodeId,
            forcedPseudoClasses: this.#forced.has(nodeId) ? pseudoClasses : [],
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
