import { basename } from 'node:path';
import { type MatchOptions, resolveOptions } from '../model/options.js';
import { IMPLEMENTER_NAMES } from '../refine/implementers/options.js';
import type { LoopOptions } from '../refine/options.js';
import { Project } from '../refine/workspace/project.js';
import { configure } from '../run/config.js';
import { watchedPage } from '../watch/watched-page.js';
import { workbenchApp } from './server/app.js';
import { Hub } from './server/hub.js';
import { listen } from './server/listen.js';
import { Lock } from './server/lock.js';
import { Preview } from './server/preview.js';
import { ShownPage } from './shown-page.js';
import { Workbench, type WorkbenchParts } from './workbench.js';

export interface WorkbenchSetup {
  folder: string;
  /** As the address field takes it. */
  address?: string;
  port: number;
  isPublic: boolean;
  design?: string | false;
  match: MatchOptions;
  loop: LoopOptions;
  agent: WorkbenchParts['agent'];
}

export interface OpenWorkbench {
  /** On loopback, with the token. */
  url: string;
  previewPort: number;
  /** Starts watching, and resolves after the first check. */
  start(): Promise<void>;
  /** Ends every process that it has started. */
  close(): Promise<void>;
}

export async function openWorkbench(setup: WorkbenchSetup): Promise<OpenWorkbench> {
  const { design, match, loop, agent, isPublic } = setup;
  const project = new Project(setup.folder, []);
  const lock = new Lock(isPublic);
  const own = await listen(setup.port, isPublic);
  const other = await listen(0, isPublic);
  const closeServers = (): void => [own, other].forEach((listener) => void listener.close());
  try {
    const shown = new ShownPage([own.port, other.port]);
    if (setup.address) shown.go(setup.address);
    const { widths } = resolveOptions(configure(project.root, match).match);
    const watched = await watchedPage({ root: project.root, target: shown.url, design, match, loop });
    const preview = new Preview(other.server, {
      lock,
      project,
      shown,
      workbenchPort: own.port,
      login: () => watched.login,
    });
    const implementers = implementersFor(watched.loop.options);
    const hub = new Hub();
    hub.publish('setup', {
      folder: basename(project.root),
      previewPort: other.port,
      widths,
      implementers: [...implementers.keys()],
      editable: watched.loop.options.editable ?? [],
    });
    const cookie = { ...lock.checkerCookie, url: `http://127.0.0.1:${other.port}`, httpOnly: true };
    const admit: WorkbenchParts['admit'] = (page) => page.context().addCookies([cookie]);
    const workbench = new Workbench({
      project,
      shown,
      preview,
      watched,
      implementers,
      agent,
      admit,
      publish: hub.publish,
    });
    const act = workbench.act.bind(workbench);
    const designFiles = (): string[] => watched.design.files;
    own.server.on('request', workbenchApp({ lock, hub, project, previewPort: other.port, designFiles, act }));
    return {
      url: `http://127.0.0.1:${own.port}/?token=${lock.token}`,
      previewPort: other.port,
      start: () => workbench.start(),
      async close() {
        own.close();
        await workbench.close().finally(closeServers);
      },
    };
  } catch (error) {
    closeServers();
    throw error;
  }
}

function implementersFor({ implementer: given }: LoopOptions): WorkbenchParts['implementers'] {
  const nameOf = (one: NonNullable<typeof given>): string =>
    typeof one === 'string' ? one : 'command' in one ? one.command.join(' ') : one.module;
  return new Map([...(given ? [given] : []), ...IMPLEMENTER_NAMES].map((one) => [nameOf(one), one]));
}
