import type { Browser, Page } from '@playwright/test';
import { FileHost } from './file-host.js';
import { launchBrowser } from './launch.js';
import type { Login } from './login.js';
import { type Visit, visit } from './visit.js';

const VIEWPORT = { width: 1280, height: 900 };

export interface Opening {
  /** Closes the page, which ends the work on it with an error. */
  signal?: AbortSignal;
  /** Gets the page while it is still blank. */
  onPage?(page: Page, url: string): unknown;
  /** The folder of the site that a page on disk belongs to, where that is known. */
  siteFolder?: string;
}

/** Starts at its first use and then stays until it is closed. It starts again if it has died. */
export class WarmBrowser {
  private starting?: Promise<Browser>;
  private spare?: Promise<Page | undefined>;
  private isClosed = false;

  constructor(
    private readonly launch: () => Promise<Browser> = launchBrowser,
    private readonly host = new FileHost(),
  ) {}

  async get(): Promise<Browser> {
    if (this.isClosed) throw new Error('The browser has been closed.');
    const forget = (): void => {
      this.starting = this.spare = undefined;
    };
    if (!this.starting) {
      this.starting = this.launch();
      this.starting.then((browser) => browser.once('disconnected', forget), forget);
    }
    return this.starting;
  }

  /** Opens the next page ahead of time. */
  warmUp(): void {
    this.spare ??= this.newPage().catch(() => undefined);
  }

  /** Each page has its own cache and storage, so it sees the files as they are now and nothing of an earlier page. */
  async withPage<Result>(
    url: string,
    { signal, onPage, siteFolder, ...how }: Opening & Visit,
    use: (page: Page) => Promise<Result>,
  ): Promise<Result> {
    const page = await this.takePage(how.login);
    const close = (): void => void page.close().catch(() => {});
    signal?.addEventListener('abort', close);
    try {
      signal?.throwIfAborted();
      await onPage?.(page, url);
      await visit(page, await this.host.addressOf(url, siteFolder), how);
      return await use(page);
    } catch (error) {
      const { login } = how;
      if (login && error instanceof Error)
        Object.assign(error, login.hide({ message: error.message, stack: error.stack }));
      throw error;
    } finally {
      signal?.removeEventListener('abort', close);
      close();
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.starting?.then((browser) => browser.close()).catch(() => {});
    await this.host.close();
  }

  /** A page gets its storage when it is made, so the spare one can't serve a login. */
  private async takePage(login?: Login): Promise<Page> {
    if (login?.storageState) return this.newPage(login);
    const { spare } = this;
    this.spare = undefined;
    return (await spare) ?? this.newPage();
  }

  private async newPage(login?: Login): Promise<Page> {
    return (await this.get()).newPage({ viewport: VIEWPORT, storageState: login?.storageState });
  }
}
