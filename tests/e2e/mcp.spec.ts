import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect } from '@playwright/test';
import { installInto } from '../../scripts/scratch-install.mjs';
import { CSS, SITE } from '../support/bakery.js';
import { node, REPOSITORY } from '../support/child.js';
import { NO_REMARKS } from '../support/critic.js';
import { launchOptions } from '../support/launch.js';
import { test } from '../support/messages-server.js';

const readJson = (name: string) => JSON.parse(readFileSync(join(REPOSITORY, name), 'utf8'));

test("the plugin's server gives the official client all five tools, inside the project @slow", async ({
  folder,
  api,
}) => {
  test.slow();
  folder.write(Object.fromEntries(Object.entries(SITE).map(([name, text]) => [`app/${name}`, text])));
  folder.write({
    'outside/page.html': '<p>Outside',
    'outside/page.css': 'body { display: none }',
    'app/art.html': '<h1>Bread</h1>',
    'app/reach.html': '<link rel=stylesheet href=../outside/page.css><h1>Bread</h1>',
  });
  symlinkSync(folder.path('outside'), folder.path('app/link'), 'junction');
  installInto(folder.path('app'));
  cpSync(join(REPOSITORY, 'plugin'), folder.path('cache/plugin'), { recursive: true });
  const { args } = readJson('.claude-plugin/plugin.json').mcpServers['design-gate'];
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: args.map((word: string) => word.replace(/\$\{CLAUDE_PLUGIN_ROOT\}/, folder.path('cache'))),
    cwd: folder.path('app'),
    env: { DESIGN_GATE_BROWSER: launchOptions.executablePath ?? '', ...api.env },
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  const call = async (tool: string, given: Record<string, unknown> = {}) => {
    const { content, isError } = await client.callTool(
      { name: `design_${tool}`, arguments: given },
      { timeout: 120_000 },
    );
    const texts = content.flatMap((part) => (part.type === 'text' ? part.text : []));
    return { isError, first: texts[0] ?? '', images: content.filter(({ type }) => type === 'image').length };
  };

  try {
    const names = (await client.listTools()).tools.map(({ name }) => name.replace('design_', ''));
    expect(names).toEqual(['check', 'review', 'tokens', 'extract', 'systems']);
    expect((await call('systems')).first).toMatch(/- editorial: A broadsheet[\s\S]*getdesign: \w+/);
    expect((await call('systems', { name: 'editorial' })).first).toContain('# Editorial');
    expect((await call('tokens')).first).toMatch(/:root \{[^}]*#7c2d12/);

    const page = { page: 'index.html', widths: [1280] };
    const failed = await call('check', page);
    expect(failed.first).toMatch(/#1d4ed8 → #7c2d12.*\n +app\.css:5[\s\S]*Round 1/);
    expect([failed.images, failed.first.length < 2000]).toEqual([2, true]);
    folder.write({ 'app/app.css': CSS });
    api.always({ json: NO_REMARKS });
    const passed = await call('check', { ...page, screenshots: false, critic: 'spot' });
    expect([passed.first.slice(0, 4), passed.images, api.requests.length]).toEqual(['PASS', 0, 1]);
    expect((await call('check', { ...page, page: 'reach.html', screenshots: false })).first).not.toContain('blank');

    const { first, images } = await call('review', { file: 'art.html' });
    expect([JSON.parse(first).status, images]).toEqual(['continue', 2]);
    const reviewed = await call('review', {
      file: 'art.html',
      findings: [],
      reviewToken: JSON.parse(first).reviewToken,
    });
    expect(JSON.parse(reviewed.first)).toMatchObject({ round: 1, status: 'shipped' });

    await call('extract', { pages: ['index.html'], out: 'docs/site.md' });
    expect(folder.read('app/docs/site.md')).toContain('#7c2d12');

    const refusals: [string, Record<string, unknown>, string?][] = [
      ['check', { page: '../outside/page.html' }],
      ['check', { page: pathToFileURL(folder.path('outside/page.html')).href }],
      ['check', { ...page, reference: 'link/page.html' }],
      ['review', { file: 'link/page.html' }],
      ['tokens', { design: folder.path('outside/page.css') }],
      ['systems', { name: '../outside/page.css' }],
      ['extract', { pages: ['index.html'], out: 'link/new/DESIGN.md' }],
      ['extract', { pages: ['index.html'], out: 'DESIGN.md' }, 'already exists'],
      ['check', { page: 'gone.html' }, 'no file "gone.html"'],
      ['review', { file: 'art.html', findings: [] }, 'reviewToken'],
      ['review', { file: 'art.html', restart: true }, 'restart'],
    ];
    for (const [tool, given, cause = 'outside the project'] of refusals) {
      expect.soft(await call(tool, given)).toMatchObject({ isError: true, first: expect.stringContaining(cause) });
    }
  } finally {
    await client.close();
  }
});

test('the hook speaks only of a hand-off, and the server says when the package is missing', async ({ folder }) => {
  const hook = async (input: string): Promise<string> => {
    const child = node([join(REPOSITORY, 'plugin/hand-off.mjs')], folder.root);
    child.stdin.end(input);
    expect((await child).exitCode).toBe(0);
    return (await child).stdout;
  };
  const say = (prompt: string): Promise<string> => hook(JSON.stringify({ prompt }));
  for (const prompt of ['Build this Claude Design hand-off', 'Implement shop-handoff.zip']) {
    expect(JSON.parse(await say(prompt)).hookSpecificOutput.additionalContext).toContain('/design-loop');
  }
  const quiet = [say('Can Claude design a schema?'), say('/design-loop Home.dc.html'), hook('{')];
  expect(await Promise.all(quiet)).toEqual(['', '', '']);

  const { exitCode, stderr } = await node([join(REPOSITORY, 'plugin/serve.mjs')], folder.root);
  expect([exitCode, stderr]).toEqual([3, expect.stringContaining('is not installed')]);
  expect(readJson('.claude-plugin/plugin.json').version).toBe(readJson('package.json').version);
});
