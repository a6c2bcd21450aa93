import { readdirSync, readFileSync } from 'node:fs';
import type { IncomingHttpHeaders } from 'node:http';
import type {
  ErrorResponsePayloadWithErrMessage,
  ErrorResponsePayloadWithErrorBoolean,
  GetFileNodesResponse,
  GetFileResponse,
  GetImagesResponse,
  GetLocalVariablesResponse,
} from '@figma/rest-api-spec';
import { lint } from '@google/design.md/linter';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { loadDesign, scoreDesign } from '../../dist/index.js';
import { parseAddress } from '../../dist/sources/figma/address.js';
import { FigmaApi } from '../../dist/sources/figma/api.js';
import { BODY, CSS, DRIFTED_CSS } from '../support/bakery.js';
import { cli } from '../support/child.js';
import { FILE, HOME, VARIABLES } from '../support/figma-file.js';
import { test as base } from '../support/folder.js';
import { serve } from '../support/loopback.js';

const KEY = 'AbCdEf0123456789';
const TOKEN = 'figd_dummy-token';
const PICTURE = PNG.sync.write(new PNG({ width: 4, height: 4 }));

type Body =
  | GetFileResponse
  | GetFileNodesResponse
  | GetImagesResponse
  | GetLocalVariablesResponse
  | ErrorResponsePayloadWithErrMessage
  | ErrorResponsePayloadWithErrorBoolean;

interface Figma {
  env: Record<string, string>;
  /** By path under /v1/. Each is given once, and the last from then on. */
  replies: Record<string, { body: Body; headers?: Record<string, string> }[]>;
  asked: string[];
  /** Of each request to the host of the pictures. */
  elsewhere: IncomingHttpHeaders[];
  pictureHost: string;
}

const test = base.extend<{ figma: Figma }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  figma: async ({}, use) => {
    const pictures = await serve(({ headers }, response) => {
      figma.elsewhere.push(headers);
      response.end(PICTURE);
    });
    const api = await serve(({ url = '', headers }, response) => {
      const queue = figma.replies[url.replace(/^\/v1\/|\?.*/g, '')] ?? [];
      const refusal = headers['x-figma-token'] === TOKEN ? undefined : { body: { status: 403, err: 'Invalid token' } };
      const reply: Figma['replies'][string][number] = refusal ??
        (queue.length > 1 ? queue.shift() : queue[0]) ?? { body: { status: 404, err: 'Not found' } };
      figma.asked.push(url);
      response.writeHead('status' in reply.body ? reply.body.status : 200, reply.headers);
      response.end(JSON.stringify(reply.body));
    });
    const images = { '1:1': `${pictures.origin}/a`, '2:1': `${pictures.origin}/b`, '2:3': null };
    const figma: Figma = {
      env: { FIGMA_TOKEN: TOKEN, DESIGN_GATE_FIGMA_API: api.origin },
      replies: {
        [`files/${KEY}`]: [{ body: FILE }],
        [`files/${KEY}/variables/local`]: [{ body: { error: true, status: 403, message: 'Limited by Figma plan' } }],
        [`images/${KEY}`]: [{ body: { err: null, images } }],
      },
      asked: [],
      elsewhere: [],
      pictureHost: pictures.origin,
    };
    await use(figma);
    api.close();
    pictures.close();
  },
});

test('without variables, the layers give a design that tells a right page from a wrong one', async ({
  folder,
  figma,
  page,
}) => {
  figma.replies[`files/${KEY}`]?.unshift({ body: { status: 429, err: 'Rate limit' }, headers: { 'retry-after': '0' } });
  const link = `https://www.figma.com/design/${KEY}/Bakery`;
  const { exitCode, all } = await cli(folder, ['extract', '--figma', link], figma.env);
  expect(exitCode, all).toBe(0);
  expect(all).toMatch(/rate limit[\s\S]*Enterprise[\s\S]*could not render the frame "Broken"/);
  expect(readdirSync(folder.path('frames'))).toEqual(['home.png', 'menu.png']);
  expect(readFileSync(folder.path('frames/home.png'))).toEqual(PICTURE);

  const design = folder.read('DESIGN.md');
  expect(figma.elsewhere).toHaveLength(2);
  expect(JSON.stringify([all, design, figma.elsewhere, figma.asked])).not.toContain(TOKEN);
  expect(lint(design).summary.errors).toBe(0);
  expect(design).not.toContain('#ff00ff');

  const judge = async (css: string) => {
    await page.setContent(`<style>${css} button:hover { background: #431407 }</style>${BODY}`);
    return scoreDesign(page, design, { widths: [1280] });
  };
  expect(await judge(CSS)).toMatchObject({ pass: true, gaps: [], components: ['button-primary'] });
  expect((await judge(DRIFTED_CSS)).gaps[0]).toMatchObject({ severity: 'blocker', target: '#7c2d12' });
});

test('variables keep their names, aliases and modes, and a link to a frame reads that alone', async ({
  folder,
  figma,
}) => {
  const { components, componentSets, styles, name, role, lastModified, editorType, version } = FILE;
  const nodes = { '1:1': { document: HOME, components, componentSets, styles, schemaVersion: 0 } };
  const facts = { name, role, lastModified, editorType, version, thumbnailUrl: '' };
  figma.replies[`files/${KEY}/nodes`] = [{ body: { ...facts, nodes } }];
  figma.replies[`files/${KEY}/variables/local`] = [{ body: VARIABLES }];
  const args = [
    'extract',
    '--figma',
    `figma.com/design/${KEY}/Bakery?node-id=1-1`,
    '--out',
    'docs/DESIGN.md',
    '--json',
  ];
  const { stdout } = await cli(folder, args, figma.env);
  expect(JSON.parse(stdout)).toMatchObject({
    written: ['docs/DESIGN.md', expect.stringMatching(/home.png$/)],
    notes: [],
  });
  expect(figma.asked).toHaveLength(3);

  const { tokens } = await loadDesign(folder.read('docs/DESIGN.md'));
  expect(tokens.map(({ name, value, theme }) => [name, value, theme === 'dark'].join(' '))).toEqual(
    expect.arrayContaining([
      'brand-primary #7c2d12 false',
      'brand-primary #fdba74 true',
      'gutter 20px false',
      'control 10px false',
    ]),
  );

  const again = await cli(folder, args, figma.env);
  expect([again.exitCode, again.stderr]).toEqual([2, expect.stringMatching(/already exists.*--force/)]);
  expect(figma.asked).toHaveLength(3);
});

test('each refusal names its cause, and never the token', async ({ figma }) => {
  figma.replies['files/echo'] = [{ body: { status: 403, err: `Invalid token ${TOKEN}` } }];
  figma.replies['files/spent'] = [{ body: { status: 429, err: 'Rate limit' }, headers: { 'retry-after': '400000' } }];
  figma.replies['files/busy'] = [{ body: { status: 429, err: 'Rate limit' }, headers: { 'retry-after': '0' } }];
  figma.replies['files/moved'] = [{ body: { status: 302, err: '' }, headers: { location: figma.pictureHost } }];
  const original = process.env;
  const open = (env: Record<string, string>): FigmaApi => {
    process.env = env;
    try {
      return new FigmaApi(figma.env.DESIGN_GATE_FIGMA_API ?? '', () => {});
    } finally {
      process.env = original;
    }
  };
  const causes = {
    echo: /refused access \(403, Invalid token \[token\]\).*file_content:read/,
    spent: /rate limit.*in 5 days/,
    busy: /rate limit/,
    moved: /redirect/,
    gone: /no such file/,
  };
  for (const [file, cause] of Object.entries(causes))
    await expect(open(figma.env).get(`files/${file}`)).rejects.toThrow(cause);
  expect(figma.asked.filter((url) => url.endsWith('busy'))).toHaveLength(3);
  expect(figma.elsewhere).toEqual([]);

  await expect(open({ FIGMA_TOKEN: TOKEN }).get('files/gone')).rejects.toThrow(causes.gone);
  const apis = ['www.figma.com', 'figma-gov.com'].map((host) => parseAddress(`${host}/design/${KEY}/x`).api);
  expect(apis).toEqual(['https://api.figma.com', 'https://api.figma-gov.com']);

  expect(() => open({ ...figma.env, FIGMA_TOKEN: '' })).toThrow('FIGMA_TOKEN is not set');
  expect(() => parseAddress(TOKEN)).toThrow(/^--figma takes the link(?!.*figd)/);
  expect(parseAddress(`figma.com/design/${KEY}/branch/Branch0123456/x`).key).toBe('Branch0123456');
});
