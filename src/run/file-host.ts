import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join, posix } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { decodePath } from '../model/address.js';
import { InputError } from '../model/errors.js';
import { HOSTED, hostedFile, isFile } from '../model/hosted.js';
import { pathFrom, pathWithin } from '../model/paths.js';
import { isSecret } from '../refine/workspace/secrets.js';
import { siteRootOf } from './site-root.js';

/** Serves pages that are files on loopback, so that `/site.css`, modules and `fetch` work as they do on a host. */
export class FileHost {
  private readonly servers = new Map<string, Promise<Server>>();

  constructor(private readonly mayServe: (file: string) => boolean = () => true) {}

  /** The address to open for a URL. `siteFolder` is the folder of the site that the page is in, where that is known. */
  async addressOf(url: string, siteFolder?: string): Promise<string> {
    if (!url.startsWith('file:')) return url;
    const given = fileURLToPath(url);
    const page = [given, join(given, 'index.html')].find(isFile);
    if (!page) throw new InputError(`Could not open ${url}: there is no such file.`);
    const root = siteRootOf(page, siteFolder && pathWithin(siteFolder, page) ? siteFolder : dirname(page));
    const server = this.servers.get(root) ?? this.serve(root);
    this.servers.set(root, server);
    const path = pathToFileURL(page).href.slice(pathToFileURL(join(root, '/')).href.length);
    const { search, hash } = new URL(url);
    // An app's router knows `/`, and not `/index.html`.
    return `${originOf(await server)}/${path.replace(/(^|\/)index\.html$/, '$1')}${search}${hash}`;
  }

  async close(): Promise<void> {
    const servers = [...this.servers.values()];
    this.servers.clear();
    for (const server of await Promise.all(servers)) {
      HOSTED.delete(originOf(server));
      server.close().closeAllConnections();
    }
  }

  private async serve(root: string): Promise<Server> {
    const [{ Hono }, { getRequestListener }, { serveStatic }] = await Promise.all([
      import('hono'),
      import('@hono/node-server'),
      import('@hono/node-server/serve-static'),
    ]);
    const app = new Hono().use(async (c, next) => {
      const { origin, pathname, search } = new URL(c.req.url);
      // Another Host header comes from a web page that has pointed its own name at this machine.
      const file = HOSTED.get(origin) === root ? hostedFile(root, pathname) : undefined;
      if (!file || isPrivate(pathFrom(root, file)) || !this.mayServe(file)) return next();
      const lacksSlash = dirname(file) === join(root, decodePath(pathname)) && !pathname.endsWith('/');
      return lacksSlash ? c.redirect(`./${posix.basename(pathname)}/${search}`) : serveStatic({ path: file })(c, next);
    });
    const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    HOSTED.set(originOf(server), root);
    return server;
  }
}

/** A hidden folder may hold a build, as `.next` does, so its pages, styles, scripts, fonts and pictures are served. */
function isPrivate(name: string): boolean {
  const isAsset = /\.(html?|css|m?js|woff2?|[ot]tf|svg|png|jpe?g|gif|webp|avif)$/i.test(name);
  return isSecret(posix.basename(name)) || (!isAsset && (isSecret(name) || /(^|\/)\./.test(name)));
}

function originOf(server: Server): string {
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
