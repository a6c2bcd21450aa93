import type { IncomingHttpHeaders } from 'node:http';
import { expect, scoreDesign } from 'playwright-design-gate';
import { ServedProject } from '../../dist/mcp/project.js';
import { isSecret } from '../../dist/refine/workspace/secrets.js';
import { openChecker } from '../../dist/run/checker.js';
import { configure } from '../../dist/run/config.js';
import { Login } from '../../dist/run/login.js';
import { BODY, CSS, DESIGN, DRIFTED_CSS } from '../support/bakery.js';
import { cli } from '../support/child.js';
import { test } from '../support/folder.js';
import { type Loopback, serve } from '../support/loopback.js';

const TOKEN = 'crumb-and-crust';
const SESSION = 'f00d4a11f00d4a11f00d';
const stateWith = (value: string): string =>
  `\ufeff${JSON.stringify({ cookies: [{ name: 'session', value, domain: '127.0.0.1' }], origins: [] })}`;

let app: Loopback;
let other: Loopback;
let seenByOther: IncomingHttpHeaders[];

test.beforeEach(async ({ folder }) => {
  folder.write({ 'DESIGN.md': DESIGN, 'member.json': stateWith(SESSION) });
  seenByOther = [];
  other = await serve(({ headers }, response) => {
    seenByOther.push(headers);
    response.writeHead(200, { 'content-type': 'text/css' }).end('');
  });
  // It draws itself late, repeats both secrets in its address, and loads from another origin directly and by redirect.
  const page = `<!doctype html><link rel="stylesheet" href="/old.css"><link rel="stylesheet" href="/away.css">
    <link rel="stylesheet" href="${other.origin}/direct.css"><body><script>
    history.replaceState(null, '', '?t=${TOKEN}&s=${SESSION}');
    setTimeout(() => { document.body.innerHTML = ${JSON.stringify(BODY)} }, 900)</script>`;
  app = await serve(({ url, headers }, response) => {
    const redirect = (location: string): unknown => response.writeHead(302, { location }).end();
    if (headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end('No');
    if (url === '/login') return response.end(`<!doctype html><style>${CSS}</style>${BODY}`);
    if (headers.cookie !== `session=${SESSION}`) return redirect('/login');
    if (url === '/old.css') return redirect('/app.css');
    if (url === '/away.css') return redirect(`${other.origin}/redirected.css`);
    if (url === '/app.css') return response.writeHead(200, { 'content-type': 'text/css' }).end(DRIFTED_CSS);
    return response.end(page);
  });
});

test.afterEach(() => [app, other].forEach((server) => void server.close()));

test('the login reaches the page, and its header no other origin and no output', async ({ folder }) => {
  const flags = ['--storage-state', 'member.json', '--headers', 'Authorization=env:PASS', '--wait-for', 'main button'];
  const { exitCode, all } = await cli(folder, ['check', app.origin, '--widths', '1280', ...flags], {
    PASS: `Bearer ${TOKEN}`,
  });
  expect([exitCode, all]).toEqual([1, expect.stringContaining('#1d4ed8 → #7c2d12')]);
  expect(seenByOther.length).toBeGreaterThanOrEqual(2);
  expect(seenByOther.filter(({ authorization }) => authorization)).toEqual([]);
  const written = ['.pdl/report.html', '.pdl/round-1/score.json'].map((name) => folder.read(name));
  expect(written[1]).toContain('?t=[hidden]&s=[hidden]');
  expect([all, ...written].join()).not.toMatch(new RegExp(`${TOKEN}|${SESSION}`));
});

test('a login that is missing or has expired, and a page that is never ready, are errors', async ({ folder }) => {
  const headers = { authorization: `Bearer ${TOKEN}` };
  const checker = await openChecker(app.origin, 'DESIGN.md', {}, folder.root);
  try {
    await expect(checker.check()).rejects.toThrow('status 401. For a page behind a login');
    await checker.update('DESIGN.md', { headers, storageState: 'member.json', waitFor: 'main >>> ][' });
    await expect(checker.check()).rejects.toThrow('Option "waitFor"');
    folder.write({ 'member.json': stateWith('stale') });
    await expect(checker.check()).rejects.toThrow(`to ${app.origin}/login. The login was not accepted.`);
  } finally {
    await checker.close();
  }
});

test('a secret that the page repeats in a gap stays out of the baseline', async ({ folder }) => {
  folder.write({
    'index.html': `<!doctype html><style>${CSS}</style><link rel="stylesheet" href="${TOKEN}.css">${BODY}`,
  });
  const options = { headers: { key: TOKEN, via: '127.0.0.1' }, baseline: true, widths: [1280] };
  const checker = await openChecker('index.html', 'DESIGN.md', options, folder.root);
  try {
    await checker.check({ updateBaseline: true, screenshots: false });
    expect(Object.keys(JSON.parse(folder.read('design-baseline.json')).gaps)).toEqual(['stylesheet/[hidden].css']);
    expect((await checker.check({ screenshots: false })).result.pass).toBe(true);
  } finally {
    await checker.close();
  }
});

test('a header that equals a word of the result leaves that word alone', ({ folder }) => {
  const login = new Login({ headers: { section: 'components' } }, folder.root);
  expect(login.hide({ criterion: 'components', note: 'components' })).toEqual({
    criterion: 'components',
    note: '[hidden]',
  });
});

test('a request that is passed on gets the stored cookies of its own host alone', ({ folder }) => {
  const login = new Login({ storageState: 'member.json', headers: { Key: 'k', unset: undefined } }, folder.root);
  expect(login.headersFor(new URL(app.origin), 'a=1')).toEqual({ cookie: `a=1; session=${SESSION}`, key: 'k' });
  expect(login.headersFor(new URL(app.origin), 'session=mine').cookie).toBe('session=mine');
  expect(login.headersFor(new URL('http://other.test'), '').cookie).toBe('');
});

test('bad input is refused without being quoted', async ({ folder, page }) => {
  folder.write({ 'cut.json': `{ "cookies": ${SESSION}` });
  expect(() => new Login({ storageState: 'cut.json' }, folder.root)).toThrow(
    /^The storage state cut.json is not JSON\. Save/,
  );
  expect(() => configure(folder.root, { headers: { [`Bearer ${TOKEN}`]: '' } })).toThrow(
    /^(?!.*crumb).*name of a header/s,
  );
  expect(() => configure(folder.root, { headers: { key: `${TOKEN}\nmore` } })).toThrow(/^(?!.*crumb).*line break/s);
  await expect(scoreDesign(page, DESIGN, { storageState: 'member.json' })).rejects.toThrow('open a page themselves');
});

test("an agent can't read the stored login, or send the config's headers to a site of its choice", ({ folder }) => {
  folder.write({
    'design-gate.config.mjs': `export default { storageState: 'member.json', headers: { key: process.platform } }`,
  });
  const project = new ServedProject(folder.root, ['https://preview.test/']);
  const sent = [app.origin, 'https://preview.test/a', 'https://other.test/'].map(
    (url) => project.access([url], {}).headers,
  );
  expect(sent).toEqual([{ key: process.platform }, { key: process.platform }, undefined]);
  expect(isSecret('member.json')).toBe(true);
  expect(() => project.access([], { storageState: '../member.json' })).toThrow('outside the project');
});
