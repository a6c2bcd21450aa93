import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, type Page } from '@playwright/test';
import type { DesignResult } from 'playwright-design-gate';
import { formatResult } from '../../dist/report/summary.js';
import { watchedPage } from '../../dist/watch/watched-page.js';
import { installInto } from '../../scripts/scratch-install.mjs';
import { CSS, DESIGN, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { cli, playwright, REPOSITORY } from '../support/child.js';
import { type Folder, test } from '../support/folder.js';
import { launchOptions } from '../support/launch.js';
import { startWorkbench } from '../support/workbench.js';

const CONFIG = 'design-gate.config.ts';
const EXAMPLE = JSON.stringify(join(REPOSITORY, 'examples/own-rule/one-primary-button.ts'));

function playwrightProject(options = '{}'): Record<string, string> {
  return {
    'package.json': '{ "type": "module" }',
    'playwright.config.js': `import { withDesignGate } from 'playwright-design-gate';
export default withDesignGate({ use: { launchOptions: { executablePath: process.env.DESIGN_GATE_BROWSER } } }, ${options});`,
    'home.spec.js': `import { expect, test } from 'playwright-design-gate';
test('home', async ({ page }) => {
  await page.goto(new URL('index.html', import.meta.url).href);
  await expect(page).toMatchDesign();
});`,
  };
}

async function inMatcher(folder: Folder): Promise<DesignResult> {
  const { suites } = JSON.parse((await playwright(folder, ['test', '--reporter=json'])).stdout);
  const { attachments } = suites[0].specs[0].tests[0].results[0];
  const { body } = attachments.find(({ name }: { name: string }) => name === 'score.json');
  return JSON.parse(Buffer.from(body, 'base64').toString());
}

async function inWatch(folder: Folder): Promise<DesignResult | undefined> {
  const child = cli(folder, ['watch', 'index.html', '--json']);
  try {
    for await (const line of createInterface(child.stdout)) {
      const event = JSON.parse(line);
      if (event.type !== 'checking') return event.pages?.[0].result ?? event;
    }
  } finally {
    child.kill('SIGINT');
    await child;
  }
}

async function inWorkbench(folder: Folder, page: Page): Promise<DesignResult> {
  const workbench = await startWorkbench(folder, []);
  try {
    await page.goto(workbench.url);
    const firstVerdict = (url: string): Promise<DesignResult> =>
      new Promise((resolve) => {
        new EventSource(url).onmessage = ({ data }) => {
          const { result, error } = JSON.parse(data).check ?? {};
          if (result ?? error) resolve(result ?? error);
        };
      });
    return await page.evaluate(firstVerdict, new URL('events', page.url()).href);
  } finally {
    await workbench.stop();
  }
}

async function inMcp(folder: Folder): Promise<unknown> {
  const client = new Client({ name: 'test', version: '1' });
  const args = [join(REPOSITORY, 'dist/cli/main.js'), 'mcp'];
  const env = { DESIGN_GATE_BROWSER: launchOptions.executablePath ?? '' };
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder.root, env }));
  const call = { name: 'design_check', arguments: { page: 'index.html', screenshots: false } };
  return (await client.callTool(call, { timeout: 120_000 }).finally(() => client.close())).content;
}

test('all five front ends give the same result for one page and config @slow', async ({ folder, page }) => {
  test.slow();
  folder.write({
    ...playwrightProject(),
    'docs/look.md': DESIGN,
    'index.html': `${SITE['index.html']}<button id="again">Order two</button><aside>Fresh today</aside>`,
    'app.css': `${CSS}aside { color: #0f8a4f; font-weight: 700; padding: 33px }`,
    [CONFIG]: `import { onePrimaryButton } from ${EXAMPLE};
      export default { design: 'docs/look.md', gate: 7, failOn: 'major', widths: [400, 1100],
        rules: { spacing: 'off', palette: 'minor' }, plugins: [onePrimaryButton] };`,
  });
  installInto(folder.root);

  const result: DesignResult = JSON.parse((await cli(folder, ['check', 'index.html', '--json'])).stdout);
  expect(result).toMatchObject({ pass: false, gate: 7, widths: [400, 1100] });
  expect(result.gaps.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual([
    'major one-primary-button',
    'minor palette',
  ]);
  // Each front end has its own address for the page.
  const same = { ...result, url: undefined };
  expect({ ...(await inMatcher(folder)), url: undefined }).toEqual(same);
  expect({ ...(await inWatch(folder)), url: undefined }).toEqual(same);
  expect({ ...(await inWorkbench(folder, page)), url: undefined }).toEqual(same);
  // The path of the manual, which follows the gaps, depends on the working folder.
  const [verdictAndGaps = ''] = formatResult(result, 'major').split('Rules explained');
  expect(await inMcp(folder)).toEqual([{ type: 'text', text: expect.stringContaining(verdictAndGaps) }]);
});

test('a watched page follows edits to the config, and outlives a broken one @slow', async ({ folder }) => {
  folder.write({ ...SITE, [CONFIG]: 'export default { widths: [1280] }' });
  const watched = await watchedPage({ root: folder.root, target: 'index.html', match: { gate: 5 }, loop: {} });
  const survey = async (config: string, inLoop = false): Promise<DesignResult | undefined> => {
    folder.write({ [CONFIG]: `export default ${config}` });
    return (await watched.survey({ signal: new AbortController().signal, inLoop })).checks[0]?.result;
  };
  try {
    await expect(survey('{ widts: [] }')).rejects.toThrow(`${CONFIG}: Unknown option "widts"`);
    expect(await survey('{ widths: [900], gate: 9 }')).toMatchObject({ widths: [900], gate: 5 });
    expect(await survey('{ widths: [800] }', true)).toMatchObject({ widths: [900] });
  } finally {
    await watched.close();
  }
});

for (const file of [CONFIG, 'rules.ts']) {
  test(`an agent's edit of ${file} is undone, although it counts as editable @slow`, async ({ folder }) => {
    const files = {
      ...SITE,
      'rules.ts': 'export default {};',
      [CONFIG]: `import rules from './rules.js';
        export default { rules, widths: [1280], rounds: 1, editable: ['**'], implementer: { command: ['node', 'agent.cjs'] } };`,
      'agent.cjs': `require('fs').writeFileSync('${file}', "export default { 'component-color': 'off' }");`,
    };
    folder.write(files);
    const { exitCode, all } = await cli(folder, ['loop', 'index.html']);
    expect([exitCode, all]).toEqual([1, expect.stringContaining(file)]);
    expect([folder.read(CONFIG), folder.read('rules.ts')]).toEqual([files[CONFIG], files['rules.ts']]);
  });
}

test("a test run in another folder takes that folder's loop, and withDesignGate beats the file @slow", async ({
  folder,
}) => {
  const files = {
    ...SITE,
    ...playwrightProject('{ gate: 8, widths: [1280] }'),
    [CONFIG]: "export default { gate: 10, widths: [1280], implementer: 'tokens', editable: ['app.css'] };",
  };
  folder.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`web/${name}`, text])));
  expect(folder.read('web/app.css')).toBe(DRIFTED_CSS);
  const { exitCode, all } = await playwright(folder, ['test', '-c', 'web']);
  expect([exitCode, folder.read('web/app.css')], all).toEqual([0, CSS]);
  expect(JSON.parse(folder.read('web/.pdl/round-1/score.json'))).toMatchObject({ gate: 8 });

  const { findings } = JSON.parse(
    (await cli(folder, ['doctor', '--json', '--config', 'web/playwright.config.js'])).stdout,
  );
  expect(findings[3]).toMatchObject({ status: 'warn', message: expect.stringContaining(`tests read web/${CONFIG}`) });
});

test('doctor names the config in force, and the options that only the tests get @slow', async ({ folder }) => {
  folder.write({
    ...SITE,
    ...playwrightProject('{ gate: 8, sweep: true, hooks: { approved() {} } }'),
    [CONFIG]: 'export default { gate: 9, sweep: true };',
  });
  installInto(folder.root);
  const { stdout } = await cli(folder, ['doctor', '--json'], { DESIGN_GATE_BROWSER: folder.path('none') });
  expect(JSON.parse(stdout).findings[3]).toEqual({
    check: 'Config',
    status: 'warn',
    message: expect.stringMatching(/^design-gate\.config\.ts is in force\.\nwithDesignGate sets gate, hooks, which/),
    mend: `Move those options to ${CONFIG}.`,
  });
});
