import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from '@playwright/test';
import { findDesign } from '../design/nearest.js';
import { InputError } from '../model/errors.js';
import { pathWithin } from '../model/paths.js';
import { launchBrowser, launchSealed } from '../run/launch.js';
import { toUrl, visit } from '../run/visit.js';

/** Starts at its first use and then stays, unless it dies or never started. */
class WarmBrowser {
  private starting?: Promise<Browser>;

  constructor(private readonly launch: () => Promise<Browser>) {}

  get(): Promise<Browser> {
    const forget = (): void => {
      this.starting = undefined;
    };
    if (!this.starting) {
      this.starting = this.launch();
      this.starting.then((browser) => browser.once('disconnected', forget), forget);
    }
    return this.starting;
  }

  async close(): Promise<void> {
    await this.starting?.then((browser) => browser.close()).catch(() => {});
  }
}

/** The folder that the server works in. No path that an agent gives may lead out of it, by a link either. */
export class ServedProject {
  readonly root: string;
  readonly sealed = new WarmBrowser(launchSealed);
  private readonly browser = new WarmBrowser(launchBrowser);

  constructor(folder: string) {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new InputError(`${folder} is not a folder.`);
    this.root = realpathSync(folder);
  }

  /** Returns what it is given: a path, a URL or a system's name. */
  confine(given: string): string {
    if (/^https?:\/\//i.test(given) && URL.canParse(given)) return given;
    this.path(/^file:/i.test(given) ? fileURLToPath(given) : given);
    return given;
  }

  /** The absolute path. */
  path(given: string): string {
    if (!this.holds(given)) throw new InputError(`${given} is outside the project, which is ${this.root}.`);
    return resolve(this.root, given);
  }

  /** The design that is named, else the project's own. */
  design(given: string | undefined): string | undefined {
    const source = given ?? findDesign(this.root);
    if (source === undefined || (given === undefined && !this.holds(source))) return undefined;
    this.path(source);
    return source;
  }

  requireDesign(given: string | undefined): string {
    const source = this.design(given);
    if (source !== undefined) return source;
    throw new InputError(`There is no DESIGN.md in ${this.root}. Name a design; design_systems lists some.`);
  }

  url(page: string): string {
    return this.confine(toUrl(this.confine(page), this.root));
  }

  /** A page of its own has its own cache and storage, so it always sees the files as they are now. */
  async withPage<Result>(
    url: string,
    { timeout, signal }: { timeout: number; signal: AbortSignal },
    use: (page: Page) => Promise<Result>,
  ): Promise<Result> {
    const page = await (await this.browser.get()).newPage({ viewport: { width: 1280, height: 900 } });
    const close = (): Promise<void> => page.close().catch(() => {});
    signal.addEventListener('abort', close);
    try {
      signal.throwIfAborted();
      const isOutside = (file: URL): boolean => file.protocol === 'file:' && !this.holdsFile(file);
      if (url.startsWith('file:')) await page.context().route(isOutside, (route) => route.abort('accessdenied'));
      await visit(page, url, timeout);
      return await use(page);
    } finally {
      signal.removeEventListener('abort', close);
      close();
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.browser.close(), this.sealed.close()]);
  }

  private holdsFile(url: URL): boolean {
    try {
      return this.holds(fileURLToPath(url));
    } catch {
      // `//host/font.css` on a page that is a file names no path on this machine.
      return false;
    }
  }

  private holds(path: string): boolean {
    return pathWithin(this.root, realPathOf(resolve(this.root, path))) !== undefined;
  }
}

/** Also of a file that isn't there yet. */
function realPathOf(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
}
