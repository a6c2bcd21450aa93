import { createReadStream } from 'node:fs';
import type { IncomingMessage, Server } from 'node:http';
import { posix } from 'node:path';
import { type Duplex, Readable } from 'node:stream';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { html } from 'hono/html';
import { getMimeType } from 'hono/utils/mime';
import { proxyFetch, proxyUpgrade } from 'httpxy';
import { decodePath } from '../../model/address.js';
import type { Project } from '../../refine/workspace/project.js';
import type { Login } from '../../run/login.js';
import { pathOn } from '../addresses.js';
import { fileIn } from '../files.js';
import type { ShownPage } from '../shown-page.js';
import { asset } from './assets.js';
import { type Lock, othersCookies } from './lock.js';

const OVERLAY = '/__design-gate/overlay.js';

interface PreviewSetup {
  lock: Lock;
  project: Project;
  shown: ShownPage;
  workbenchPort: number;
  /** That of the latest check, so that the preview gets past a login where the check does. */
  login(): Login;
}

/** The previewed page's own origin. It serves the folder or passes requests on to the dev server, and has no API. */
export class Preview {
  private readonly sockets = new Set<Duplex>();

  constructor(
    server: Server,
    private readonly setup: PreviewSetup,
  ) {
    const app = new Hono<{ Bindings: HttpBindings }>().all('*', (c) => this.answer(c));
    server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));
    server.on('upgrade', (request, socket, head) => this.upgrade(request, socket, head));
  }

  /** A dev server that keeps a socket to the page updates it by itself. */
  get updatesItself(): boolean {
    return this.sockets.size > 0;
  }

  private async answer(c: Context<{ Bindings: HttpBindings }>): Promise<Response> {
    const { lock, project, shown, workbenchPort, login } = this.setup;
    const refusal = lock.refusal(c.env.incoming);
    if (refusal) return c.text(refusal, 403);
    const viewer = lock.viewerOf(c.env.incoming);
    if (!viewer) return c.text('The preview opens inside the workbench.', 401);
    if (c.req.path === OVERLAY) return asset('overlay.js') ?? c.notFound();

    const found = shown.server ? await fromServer(c, shown.server, login()) : await fromFolder(c, project);
    const headers = new Headers(found.headers);
    // The page's own policy could forbid the frame and the script.
    headers.delete('x-frame-options');
    headers.set(
      'content-security-policy',
      `frame-ancestors 'self' http://${new URL(c.req.url).hostname}:${workbenchPort}`,
    );
    headers.set('cross-origin-resource-policy', 'same-origin');
    const isPage = [headers.get('content-type'), c.req.header('accept')].every((type) => type?.includes('text/html'));
    const isFetched = c.req.header('sec-fetch-dest') === 'empty';
    if (viewer === 'checker' || !isPage || isFetched || headers.has('content-encoding'))
      return new Response(found.body, { status: found.status, headers });
    headers.delete('content-length');
    headers.set('cache-control', 'no-store');
    return new Response(found.body?.pipeThrough(withOverlay()), { status: found.status, headers });
  }

  private upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const { lock, shown, login } = this.setup;
    socket.on('error', () => {});
    if (lock.refusal(request) || !lock.viewerOf(request) || !shown.server) {
      socket.end('HTTP/1.1 403 Forbidden\r\nconnection: close\r\n\r\n');
      return;
    }
    Object.assign(
      request.headers,
      { origin: shown.server },
      login().headersFor(new URL(shown.server), othersCookies(request)),
    );
    proxyUpgrade(shown.server, request, socket, head, { changeOrigin: true, xfwd: false }).then(
      (upstream) => {
        this.sockets.add(socket);
        socket.once('close', () => this.sockets.delete(socket) && upstream.destroy());
      },
      () => socket.end(),
    );
  }
}

async function fromFolder(c: Context, project: Project): Promise<Response> {
  const { pathname, search } = new URL(c.req.url);
  const name = posix.join('.', decodePath(pathname));
  const index = fileIn(project, posix.join(name, 'index.html'));
  if (index && !pathname.endsWith('/')) return c.redirect(`./${posix.basename(pathname)}/${search}`);
  const file = index ?? fileIn(project, name) ?? fileIn(project, `${name}.html`);
  if (!file) {
    const missing = name.endsWith('/') ? posix.join(name, 'index.html') : name;
    return notice(c, 404, `The folder has no ${missing}. Type a file's name or your dev server's URL above.`);
  }
  const headers = { 'content-type': getMimeType(file) ?? 'application/octet-stream', 'cache-control': 'no-store' };
  return new Response(Readable.toWeb(createReadStream(file)) as ReadableStream, { headers });
}

async function fromServer(c: Context<{ Bindings: HttpBindings }>, server: string, login: Login): Promise<Response> {
  const own = new URL(c.req.url).origin;
  const headers = new Headers(c.req.raw.headers);
  const added = login.headersFor(new URL(server + c.req.path), othersCookies(c.env.incoming));
  for (const [name, value] of Object.entries(added)) headers.set(name, value);
  headers.set('accept-encoding', 'identity');
  for (const name of ['origin', 'referer']) {
    if (headers.has(name)) headers.set(name, headers.get(name)?.replace(own, server) ?? '');
  }
  try {
    const response = await proxyFetch(server, c.req.raw, { headers }, { changeOrigin: true });
    const path = pathOn(server, response.headers.get('location') ?? '');
    if (path) response.headers.set('location', own + path);
    return response;
  } catch {
    return notice(c, 502, `Nothing answers at ${server}. Start your dev server, in the Console if you like.`);
  }
}

async function notice(c: Context, status: 404 | 502, text: string): Promise<Response> {
  return c.html(
    html`<!doctype html><p style="margin: 48px; font: 20px/1.5 sans-serif; color: #4c5b6a">${text}</p>`,
    status,
  );
}

/** At the very end, so that a page that streams still does. The parser puts it in the body. */
function withOverlay(): TransformStream<Uint8Array, Uint8Array> {
  return new TransformStream({ flush: (stream) => stream.enqueue(Buffer.from(`<script src="${OVERLAY}"></script>`)) });
}
