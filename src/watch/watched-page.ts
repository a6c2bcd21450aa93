import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Page, Request } from '@playwright/test';
import type { Design } from '../model/design.js';
import { InputError } from '../model/errors.js';
import { unhosted } from '../model/hosted.js';
import type { MatchOptions } from '../model/options.js';
import type { LoopOptions } from '../refine/options.js';
import { runCommand } from '../refine/processes/command.js';
import { liveServers } from '../refine/processes/dev-server.js';
import { formatWarning } from '../report/tokens.js';
import { type CheckerMode, openChecker } from '../run/checker.js';
import { configure } from '../run/config.js';
import type { Login } from '../run/login.js';
import type { Watched } from './watched.js';

const SERVER_POLL_MS = 500;
const NEEDED = ['stylesheet', 'script'];

interface PageSetup {
  root: string;
  /** A URL, an HTML file, or a folder with an index.html. */
  target: string;
  /** These three beat the project's config. */
  design?: string | false;
  match: MatchOptions;
  loop: LoopOptions;
}

export interface WatchedPage extends Watched {
  readonly design: Design;
  readonly login: Login;
  /** They beat the other options of the loop from now on. */
  setLoopOptions(options: LoopOptions): void;
  /** Asked before each check, which it may send to another page. */
  modeOfCheck?(): CheckerMode;
}

/** One page, in a browser that stays open. */
export async function watchedPage({ root, target, design, match, loop }: PageSetup): Promise<WatchedPage> {
  const given = { ...match, ...loop };
  let config = configure(root, given);
  const checker = await openChecker(target, design ?? config.design, config.match, root);
  let { url } = checker;
  const loaded = new Set<string>();
  return {
    root,
    loop: {
      get options() {
        return config.loop;
      },
      get guarded() {
        return config.files;
      },
    },
    get builds() {
      return config.loop.rebuild !== undefined;
    },
    get design() {
      return checker.design;
    },
    get login() {
      return checker.login;
    },
    get files() {
      return [...config.files, ...checker.design.files, ...(config.loop.rebuild ? [] : loaded)];
    },
    setLoopOptions(options) {
      config = configure(root, { ...given, ...options });
      Object.assign(given, options);
    },
    async survey(this: WatchedPage, { signal, inLoop }) {
      if (!inLoop) {
        config = configure(root, given);
        await Promise.all([
          checker.update(design ?? config.design, config.match),
          rebuild(config.loop.rebuild, root, signal),
        ]);
      }
      const problems = new Set(checker.design.warnings.map(formatWarning));
      const mode = this.modeOfCheck?.();
      url = mode?.url ?? url;
      const onPage = async (page: Page): Promise<void> => {
        observe(page, loaded, problems);
        await mode?.onPage?.(page, url);
      };
      // As in a loop, the critic is asked only about a page that passes.
      const critic = { signal, isInLoop: true, host: { say: (line: string) => problems.add(line) } };
      try {
        const check = await checker.check({ ...mode, signal, critic, onPage, screenshots: inLoop ? undefined : false });
        return { checks: [check], problems: checker.login.hide([...problems]), passed: [] };
      } finally {
        checker.warmUp();
      }
    },
    async recovery(signal) {
      const isUp = async (): Promise<boolean> => (await liveServers([url])).length > 0;
      if (!url.startsWith('http') || (await isUp())) return false;
      while (!(await isUp())) await sleep(SERVER_POLL_MS, undefined, { signal });
      return true;
    },
    close: () => checker.close(),
  };
}

async function rebuild(command: string[] | undefined, cwd: string, signal: AbortSignal): Promise<void> {
  if (!command) return;
  const { failure, output } = await runCommand(command, { cwd, signal });
  if (failure) throw new InputError(`The "rebuild" command ${failure}.\n${output}`);
}

/** A save that breaks a script or a build leaves a page that is merely blank or unstyled, so the cause is noted. */
function observe(page: Page, loaded: Set<string>, problems: Set<string>): void {
  const failed = (request: Request, how: string): void => {
    if (NEEDED.includes(request.resourceType())) problems.add(`${unhosted(request.url())} did not load: ${how}`);
  };
  page.on('request', (request) => {
    const url = unhosted(request.url());
    if (url.startsWith('file:///')) loaded.add(fileURLToPath(url.replace(/%2f|%5c/gi, '/')));
  });
  page.on('pageerror', ({ name, message }) => problems.add(`The page threw ${name}: ${message}`));
  page.on('requestfailed', (request) => {
    const cause = request.failure()?.errorText ?? '';
    if (cause !== 'net::ERR_ABORTED') failed(request, cause);
  });
  page.on('response', (response) => {
    if (response.status() >= 400) failed(response.request(), `status ${response.status()}`);
  });
}
