import type { RequestListener } from 'node:http';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { streamSSE } from 'hono/streaming';
import { BlockedError, InputError } from '../../model/errors.js';
import type { Project } from '../../refine/workspace/project.js';
import { type Action, action, explainRefusal } from '../actions.js';
import { designFileIn, fileIn, listFiles, readText } from '../files.js';
import { asset } from './assets.js';
import type { Hub } from './hub.js';
import type { Lock } from './lock.js';

const MOST_BYTES = 256 * 1024;
const NO_TOKEN = 'Open the address that "design-gate workbench" printed, with its token.';

interface AppSetup {
  lock: Lock;
  hub: Hub;
  project: Project;
  previewPort: number;
  designFiles(): string[];
  act(action: Action): Promise<void>;
}

/** The workbench's own origin: its page, and all that can read or change something. */
export function workbenchApp({ lock, hub, project, previewPort, designFiles, act }: AppSetup): RequestListener {
  const app = new Hono<{ Bindings: HttpBindings }>();
  const { base } = lock;

  app.use(async (c, next) => {
    const refusal = lock.refusal(c.env.incoming);
    if (refusal) return c.text(refusal, 403);
    const isEntrance = c.req.method === 'GET' && c.req.path === '/' && lock.isToken(c.req.query('token'));
    if (!isEntrance && !lock.hasToken(c.env.incoming)) return c.text(NO_TOKEN, 401);
    if (isEntrance) for (const cookie of lock.cookies) c.header('set-cookie', cookie, { append: true });
    else if (!isOwnRequest(c)) return c.text('The request comes from another origin.', 403);
    await next();
    const preview = `http://${new URL(c.req.url).hostname}:${previewPort}`;
    for (const [name, value] of Object.entries(guardHeaders(preview))) c.header(name, value);
  });
  app.use(bodyLimit({ maxSize: MOST_BYTES, onError: (c) => c.text('The request is over 256 KB.', 413) }));

  app.on('GET', ['/', base], (c) => c.html(shell(base)));
  app.get(`${base}static/:name`, (c) => asset(c.req.param('name') ?? '') ?? c.notFound());
  app.get(`${base}events`, (c) =>
    streamSSE(c, async (stream) => {
      const gone = new AbortController();
      c.env.outgoing.once('close', () => gone.abort());
      for await (const data of hub.updates(gone.signal)) await stream.writeSSE({ data });
    }),
  );
  app.get(`${base}files`, (c) => c.json(listFiles(project)));
  app.get(`${base}file`, async (c) => {
    const name = c.req.query('name') ?? '';
    const file = fileIn(project, name) ?? designFileIn(project, designFiles(), name);
    return file ? c.json(await readText(file)) : c.text('The folder has no such file that may be shown.', 404);
  });
  app.post(`${base}action`, async (c) => {
    const { data, error } = action.safeParse(await c.req.json().catch(() => undefined));
    if (error) return c.text(explainRefusal(error), 400);
    await act(data);
    return c.body(null, 204);
  });
  app.onError((error, c) =>
    c.text(error.message, error instanceof InputError || error instanceof BlockedError ? 409 : 500),
  );
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
}

/** An image or a link on another port is sent with our cookie and no Origin. */
function isOwnRequest({ req }: Context): boolean {
  const isOwn = ['same-origin', 'none', undefined].includes(req.header('sec-fetch-site'));
  return isOwn && (req.method === 'GET' || req.header('origin') !== undefined);
}

function guardHeaders(preview: string): Record<string, string> {
  return {
    'content-security-policy': `default-src 'self'; img-src data:; frame-src ${preview}; frame-ancestors 'none'; base-uri 'none'; form-action 'none'`,
    // The preview must not learn our path. With `no-referrer`, our own requests could lose their Origin.
    'referrer-policy': 'same-origin',
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-resource-policy': 'same-origin',
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  };
}

function shell(base: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Workbench</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${base}static/app.css">
<script type="module" src="${base}static/app.js"></script>
<body></body>
</html>
`;
}
