import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import { expect, type Page } from '@playwright/test';
import { buildSync, transformSync } from 'esbuild';
import { compile } from 'sass';
import { type Folder, test } from '../../support/folder.js';
import { placesIn } from '../../support/places.js';

const DESIGN = `---
colors: { canvas: "#ffffff", ink: "#000000", primary: "#1d4ed8", danger: "#b91c1c" }
spacing: { sm: 8px, md: 16px }
components:
  button-primary: { backgroundColor: "{colors.primary}" }
  button-danger: { backgroundColor: "{colors.danger}" }
---`;
const LINK = '<link rel="stylesheet" href="/site.css">';
const BODY = '<p class="a">First words</p><p class="b">Second words</p>';

/** Serves `served` from memory, so that the project has no copy of it. */
async function placesOf(
  page: Page,
  folder: Folder,
  served: Record<string, string>,
  head = LINK,
  body = BODY,
): Promise<string[]> {
  if (!folder.has('DESIGN.md')) folder.write({ 'DESIGN.md': DESIGN });
  const server = createServer(({ url = '' }, reply) => {
    const content = url === '/' ? `<!doctype html>${head}<body style="margin: 0">${body}` : served[url.slice(1)];
    reply.writeHead(content ? 200 : 404, { 'content-type': url === '/' ? 'text/html' : 'text/css' }).end(content);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  try {
    await page.goto(origin);
    return (await placesIn(page, folder)).map((place) => place.replace(origin, '').trim());
  } finally {
    server.close().closeAllConnections();
  }
}

function sassBuild(folder: Folder, entry: string, rename: (file: string) => string): { css: string; map: string } {
  const { css, sourceMap } = compile(folder.path(entry), {
    style: 'compressed',
    sourceMap: true,
    sourceMapIncludeSources: true,
  });
  const sources = sourceMap?.sources.map((url) => rename(url.replace(`${pathToFileURL(folder.root).href}/`, '')));
  return { css, map: JSON.stringify({ ...sourceMap, sources }) };
}

const withMap = (css: string, address: string): string => `${css}\n/*# sourceMappingURL=${address} */`;
const asData = (map: string): string => `data:application/json;base64,${Buffer.from(map).toString('base64')}`;
const minify = (css: string): string => transformSync(css, { loader: 'css', minify: true }).code;

// A loop makes the first selector, so only the map can find it. The folder `old` has a twin of the partial.
const SASS = {
  'src/site.scss':
    '@use "parts/ink";\n@each $name in a {\n  .#{$name} { color: #11aa11 }\n}\n.b {\n  color: ink.$stray;\n}',
  'src/parts/_ink.scss': '// Inks\n$stray: #aa11aa;',
  'old/parts/_ink.scss': '$stray: #aa11aa;',
  'old/site.scss': '.b { color: #aa11aa }',
};
const SASS_PLACES = ['src/parts/_ink.scss:2 $stray: #aa11aa', 'src/site.scss:3 color: #11aa11'];

test('a map on the server leads from minified CSS to partials', async ({ page, folder }) => {
  folder.write(SASS);
  const { css, map } = sassBuild(folder, 'src/site.scss', (file) => `../${file}`);
  expect(await placesOf(page, folder, { 'site.css': withMap(css, 'site.map'), 'site.map': map })).toEqual(SASS_PLACES);
});

test("an inline map with webpack's names does so from a <style> that a script adds", async ({ page, folder }) => {
  folder.write(SASS);
  const { css, map } = sassBuild(folder, 'src/site.scss', (file) => `webpack://shop/./${file}?1f3c`);
  const add = `document.head.appendChild(document.createElement('style')).append(${JSON.stringify(withMap(css, asData(map)))})`;
  expect(await placesOf(page, folder, {}, `<script>${add}</script>`)).toEqual(SASS_PLACES);
});

test('a hidden map beside the built file is used, also for the indented syntax', async ({ page, folder }) => {
  folder.write({ 'src/site.sass': '.b\n  margin: 0\n  color: #11aa11\n' });
  const { css, map } = sassBuild(folder, 'src/site.sass', (file) => `../${file}`);
  folder.write({ 'dist/site.css': css, 'dist/site.css.map': map });
  expect(await placesOf(page, folder, { 'site.css': css })).toEqual(['src/site.sass:3 color: #11aa11']);
});

test('a map that is older than the source is not believed', async ({ page, folder }) => {
  folder.write({ 'src/site.scss': '.a { color: #11aa11 }\n.b { color: #aa11aa }' });
  const { css, map } = sassBuild(folder, 'src/site.scss', (file) => file);
  folder.write({ 'src/site.scss': '.c { color: #11aa11 }\n.b { color: #000000 }\n.a { color: #11aa11 }' });
  expect(await placesOf(page, folder, { 'site.css': withMap(css, asData(map)) })).toEqual([
    '/site.css:1',
    'src/site.scss:3 color: #11aa11',
  ]);
});

test('a package is named, and a broken map does no harm', async ({ page, folder }) => {
  folder.write({
    'node_modules/kit/kit.css': '\n.a { color: #11aa11 }',
    'src/main.css': '@import "kit/kit.css";',
    'src/b.css': '.b { color: #AA11AA }',
  });
  const [kit] = buildSync({
    entryPoints: ['src/main.css'],
    absWorkingDir: folder.root,
    bundle: true,
    minify: true,
    sourcemap: 'inline',
    write: false,
  }).outputFiles;
  const served = { 'site.css': kit?.text ?? '', 'b.css': withMap('.b{color:#a1a}', asData('{"version":')) };
  expect(await placesOf(page, folder, served, `${LINK}<link rel="stylesheet" href="/b.css">`)).toEqual([
    '(set by the package kit/kit.css:2)',
    'src/b.css:1 color: #AA11AA',
  ]);
});

test('without a map, the declaration that wins is found through layers, nesting, queries and shorthands', async ({
  page,
  folder,
}) => {
  const css = `@layer first, second;
    @layer first { .a { color: #11aa11 !important } }
    @layer second { .a { color: #1111aa !important } }
    .a { color: #11aa11 }
    body {
      & .b {
        padding: 8px;
        padding-left: 27px;
        color: #aa11aa;
        @media (min-width: 600px) { color: #aa11aa }
        @media (min-width: 2000px) { color: #aa11aa }
      }
    }`;
  folder.write({ 'src/site.css': css });
  expect(await placesOf(page, folder, { 'site.css': minify(css) })).toEqual([
    'src/site.css:10 color: #aa11aa',
    'src/site.css:2 color: #11aa11 !important',
    'src/site.css:8 padding-left: 27px',
  ]);
});

test('merged rules and renamed classes are told apart, and true twins are left undecided', async ({ page, folder }) => {
  folder.write({
    'src/Card.module.css': '.title { color: #11aa11 }',
    'src/Hero.module.css': '.title { color: #11aa11 }',
    'src/one.css': '.b { color: #aa11aa }',
    'src/two.css': '.b { color: #aa11aa }',
    'src/Note.vue': '<template><p class="c" /></template>\n<style scoped lang="scss">\n.c { color: #aa7711 }\n</style>',
  });
  const css = '.Card_title__x7Kp2,.Hero_title__9aB_c{color:#1a1}.b{color:#a1a}.c[data-v-1f3c]{color:#a71}';
  const body =
    '<p class="Hero_title__9aB_c">First words</p><p class="b">Second words</p><p class="c" data-v-1f3c>Third</p>';
  expect(await placesOf(page, folder, { 'site.css': css }, LINK, body)).toEqual([
    '(set at one of src/one.css:1, src/two.css:1)',
    'src/Hero.module.css:1 color: #11aa11',
    'src/Note.vue:3 color: #aa7711',
  ]);
});

test('of two roles that share a variable, the one that needs another value is sent to its use', async ({
  page,
  folder,
}) => {
  const css = `:root { --primary: #11aa11 }
    button { border: 0; padding: 8px; color: #ffffff }
    .a { background: var(--primary) }
    .b { background: var(--primary) }`;
  folder.write({ 'site.css': css });
  const body =
    '<button class="b" data-design="button-danger">Delete</button><button class="a" data-design="button-primary">Save</button>';
  expect(await placesOf(page, folder, { 'site.css': css }, LINK, body)).toEqual([
    'site.css:1 --primary: #11aa11',
    'site.css:4 background: var(--primary) (--primary is shared with a role of another value)',
  ]);
});

test('without a map, Sass is followed through @extend and @use with, and a generated selector is not guessed', async ({
  page,
  folder,
}) => {
  folder.write({
    'src/site.scss':
      '@use "kit" with ($ink: #aa11aa);\n%quiet { color: #11aa11 }\n.a { @extend %quiet }\n@each $name in c { .#{$name} { color: #aa7711 } }',
    'src/_kit.scss': '$ink: #000000 !default;\n.b { color: $ink }',
  });
  const { css } = sassBuild(folder, 'src/site.scss', (file) => file);
  folder.write({ 'dist/site.css': css });
  expect(await placesOf(page, folder, { 'site.css': css }, LINK, `${BODY}<p class="c">Third</p>`)).toEqual([
    'dist/site.css:1 color:#a71 (in a built file; its source was not found)',
    'src/site.scss:1 #aa11aa)',
    'src/site.scss:2 color: #11aa11',
  ]);
});

test('a role that inherits a wrong value from the page is sent to its own rule', async ({ page, folder }) => {
  const css = 'body { color: #000000 }\n.a { margin: 0 }';
  const design = '---\ncolors: { canvas: "#ffffff", ink: "#000000", heading: "#1d4ed8" }\n---';
  folder.write({ 'site.css': css, 'DESIGN.md': design });
  expect(
    await placesOf(
      page,
      folder,
      { 'site.css': css },
      LINK,
      '<h1 class="a">Title</h1><h2 style="margin: 0">Part</h2><p>Some words</p>',
    ),
  ).toEqual([
    '(inherited from site.css:1; the element needs a rule of its own)',
    'site.css:2 .a { margin: 0 (add color to this rule)',
  ]);
});

test('a stylesheet of the project that went into no build is not taken for its source', async ({ page, folder }) => {
  folder.write({ 'mockup/look.css': '.hero { margin: 0 }\n.steps { margin: 0 }\np { color: #11aa11 }' });
  expect(await placesOf(page, folder, { 'site.css': '.a { margin: 0 }\np { color: #11aa11 }' })).toEqual([
    '/site.css:2',
  ]);
});

test('an unrelated object that has the value is not taken for the source of a served stylesheet', async ({
  page,
  folder,
}) => {
  folder.write({ 'src/chart.ts': "export const axis = () => draw({ paddingTop: '21px' });" });
  const places = await placesOf(page, folder, { 'site.css': 'p { margin: 0 }\n.a { padding-top: 21px }' });
  expect(places).toEqual(['/site.css:2']);
});
