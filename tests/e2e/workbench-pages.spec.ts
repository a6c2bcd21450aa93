import { join } from 'node:path';
import { expect as patient } from '@playwright/test';
import { listen } from '../../dist/workbench/server/listen.js';
import { CSS, DESIGN, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { node, REPOSITORY } from '../support/child.js';
import { test } from '../support/folder.js';
import { partsOf, SOON, startWorkbench } from '../support/workbench.js';

const expect = patient.configure(SOON);
const HOME = SITE['index.html'];
const WAITING_AGENT = `const fs = require('fs');
const timer = setInterval(() => {
  if (!fs.existsSync('go.log')) return;
  fs.writeFileSync('app.css', ${JSON.stringify(CSS)});
  clearInterval(timer);
}, 50);`;

test.use({ viewport: { width: 1440, height: 900 } });
test.describe.configure({ timeout: 240_000 });

test('the score and the gaps are those of the page in the preview @slow', async ({ page, context, folder }) => {
  const shell = `${HOME}<div style="height: 3000px"></div>
    <div style="height: 200px; overflow: auto"><div style="height: 2000px"></div><p style="color: #cc00cc">Deep</p></div>`;
  folder.write({
    ...SITE,
    'index.html': `${HOME}<a href="shell.html" style="color: inherit">On</a>`,
    'shell.html': shell,
  });
  folder.write({ 'agent.cjs': WAITING_AGENT });
  const agent = ['--command', `"${process.execPath}" agent.cjs`, '--editable', 'app.css'];
  const workbench = await startWorkbench(folder, ['--widths', '1280', ...agent]);
  const { region, button, frame, type } = partsOf(page);
  const loop = page.getByRole('form', { name: 'Refine loop' });
  await page.goto(workbench.url);

  await test.step("a link that is followed during the loop gets no other page's score", async () => {
    await button('Run the loop').click(SOON);
    await expect(loop).toContainText('is working');
    await frame.getByRole('link').click();
    await expect(page.getByLabel('Address')).toHaveValue('/shell.html');
    await expect(region('Score')).toHaveText(/^–This page has no score/);
    await button('Back to /').click();
    await expect(region('Gaps')).toContainText('#1d4ed8');
  });

  await test.step('APPROVED goes with an edit that fails', async () => {
    folder.write({ 'go.log': '' });
    await expect(loop).toContainText('APPROVED');
    await expect(region('Score')).toHaveAttribute('aria-busy', 'false');
    folder.write({ 'app.css': DRIFTED_CSS });
    await expect(region('Score')).toContainText('ITERATE');
    await expect(loop).not.toContainText('APPROVED');
  });

  await test.step('other tabs follow a link, and the seventh can still act', async () => {
    const others = await Promise.all(Array.from({ length: 6 }, () => context.newPage()));
    for (const other of others) await other.goto(workbench.url);
    await frame.getByRole('link').click();
    for (const other of others) {
      await expect(other.getByLabel('Address')).toHaveValue('/shell.html');
      await expect(partsOf(other).frame.getByText('Deep')).toBeAttached();
    }
    for (const other of others) await other.close();
  });

  await test.step('a gap far down, in a pane, is scrolled to and outlined', async () => {
    await region('Gaps').getByRole('button', { name: '#cc00cc' }).first().click(SOON);
    await expect(async () => {
      const [mark, element] = await Promise.all([
        page.locator('.mark.selected').boundingBox({ timeout: 1000 }),
        frame.getByText('Deep').boundingBox(),
      ]);
      expect(Math.abs((mark?.y ?? 0) - (element?.y ?? 9))).toBeLessThan(2);
      expect(mark?.y).toBeLessThan(900);
    }).toPass(SOON);
  });

  await test.step('a gap whose element is not in the preview says so', async () => {
    await frame.getByRole('button').evaluate((element) => element.remove());
    await region('Gaps').getByRole('button', { name: '#1d4ed8' }).click();
    await expect(region('Preview')).toContainText('no element that shows in the preview');
  });

  await test.step('Escape leaves Add note, from the page too', async () => {
    for (const isInPage of [false, true]) {
      await button('Add note').click();
      if (isInPage) await frame.getByText('Deep').focus();
      await (isInPage ? frame.locator('body') : page.locator('body')).press('Escape');
      await expect(button('Add note')).toHaveAttribute('aria-pressed', 'false');
    }
  });

  await test.step('a note is saved once, and keeps its element under another address and a new sibling', async () => {
    await type('Address', '/');
    await expect(frame.getByRole('link')).toBeVisible();
    await button('Add note').click();
    await frame.getByText('Rye and spelt.').click();
    await type('Note', '  ');
    await expect(page.getByRole('alert')).toHaveText('The note is empty.Dismiss');
    await page.getByLabel('Note', { exact: true }).fill('Name the oats');
    await button('Save note').dblclick();
    await expect(region('Gaps')).toContainText('"Rye and spelt."noteName the oats');
    await type('Address', '/index.html');
    folder.write({ 'index.html': HOME.replace('<main>', '<main><p style="color: #008800">New.</p>') });
    await expect(region('Gaps')).toContainText(/"Rye and spelt\."noteName the oats.*#008800/);
  });

  await test.step('Notes lists those of other pages', async () => {
    await type('Address', '/shell.html');
    await button('1 note on other pages').click();
    await expect(region('Notes')).toContainText(/1 open note.*Name the oats/);
    await button('Remove').click();
    await expect(region('Notes')).toContainText('No notes');
  });

  await test.step("a gap has its theme, the design's line and the agent's objection", async () => {
    const dark = '@media (prefers-color-scheme: dark) { body { background: #000000; } } p { color: #5a5560; }';
    const objection = "console.log('DISPUTE component-color/button-primary/background-color/#1d4ed8: Blue is meant')";
    const themed = DESIGN.replace('canvas: "#fffbeb"', 'canvas: { light: "#fffbeb", dark: "#000000" }');
    folder.write({
      'DESIGN.md': `${themed}\n## Colors\n\n- Muted text: #57534e\n`,
      'shell.html': `${HOME}<style>${dark}</style>`,
      'agent.cjs': objection,
    });
    await expect(region('Gaps')).toContainText('Only in the dark theme');
    await expect(region('Score')).toContainText('themes: light, dark');
    await button('Run the loop').click();
    await expect(region('Gaps')).toContainText('The agent objects: Blue is meant');
    await expect(loop).toContainText('Left for you: disputes');
    await region('Gaps').getByRole('button', { name: '#5a5560 → #57534e' }).first().click();
    await expect(region('Gaps').locator('q')).toContainText('Muted text');
    await button(/^DESIGN\.md:/).click();
    await expect(page.locator('.line[aria-current=true]')).toContainText('Muted text');
  });
  await workbench.stop();
});

test("a dev server's page, with the design above the folder @slow", async ({ page, folder }) => {
  const waivers = [{ selector: 'h1', reason: 'The brand asks for it' }];
  folder.write({ 'DESIGN.md': DESIGN, 'app/about.html': HOME, '.git/HEAD': '' });
  folder.write({
    'app/design-gate.config.mjs': `export default ${JSON.stringify({ waivers, baseline: 'known.json' })}`,
  });
  let dev = await listen(0, false);
  const { port } = dev;
  const links = `<a href="http://localhost:${port}/next">Next</a> <a href="http://elsewhere.test/">Away</a>`;
  const serve = (): unknown =>
    dev.server.on('request', ({ url, headers }, response) => {
      if (headers['x-team'] !== 'bakers') return void response.writeHead(401).end();
      const isSheet = url === '/app.css';
      const sheet = `${DRIFTED_CSS}a { color: inherit; }\nh1 { color: #cc00cc; }`;
      response.writeHead(200, { 'content-type': isSheet ? 'text/css' : 'text/html' });
      response.end(isSheet ? sheet : `${HOME}<p>At ${url}</p>${links}`);
    });
  serve();
  const origin = `http://127.0.0.1:${port}`;
  const settings = ['--widths', '1280', '--design', folder.path('DESIGN.md'), '--headers', 'x-team=bakers'];
  await node(
    [join(REPOSITORY, 'dist/cli/main.js'), 'check', origin, '--update-snapshots', ...settings],
    folder.path('app'),
  );
  const workbench = await startWorkbench(folder, ['app', '--url', origin, ...settings]);
  const { region, button, frame, type, open } = partsOf(page);
  await page.goto(workbench.url);

  await test.step('known and waived gaps are listed', async () => {
    await region('Gaps').getByText('Known to the baseline (1)').click(SOON);
    await region('Gaps').getByRole('button', { name: '#1d4ed8' }).click();
    await expect(page.locator('.mark.selected')).toBeVisible();
    await expect(region('Gaps')).toContainText(/The brand asks for itWaives \d gaps? in h1/);
    await expect(region('Gaps')).not.toContainText('matches its design');
  });

  await test.step("a link with the server's full address stays in the preview, and one to another site is offered", async () => {
    await frame.getByText('Away').click();
    await expect(page.getByRole('link', { name: 'Open it in a new tab' })).toHaveAttribute(
      'href',
      'http://elsewhere.test/',
    );
    await frame.getByText('Next').click();
    await expect(frame.getByText('At /next')).toBeVisible();
    await expect(page.getByLabel('Address')).toHaveValue(`${origin}/next`);
  });

  await test.step("a file's name stays on the server, and leaving that is told", async () => {
    await type('Address', 'about.html');
    await expect(frame.getByText('At /about.html')).toBeVisible();
    await type('Address', './about.html');
    await expect(region('Preview')).toContainText('This is a file of the folder');
    await button(`Back to ${origin}`).click();
    await expect(region('Score')).toContainText('PASS');
  });

  await test.step('a server that stops takes its score along, until it is back', async () => {
    dev.close();
    await expect(region('Preview')).toContainText('The preview is out of date');
    await expect(region('Score')).toContainText(/^–.*Could not open/);
    dev = await listen(port, false);
    serve();
    await expect(region('Score')).toContainText('PASS');
    await expect(region('Preview')).not.toContainText('out of date');
  });

  await test.step("a token opens its line, and a design that can't be read is not shown as current", async () => {
    await open('Design');
    await button('canvas').click();
    await expect(page.locator('.line[aria-current=true]')).toContainText('#fffbeb');
    await open('Design');
    folder.write({ 'DESIGN.md': '' });
    await expect(region('Design')).toContainText('the design as it was last read');
  });
  await workbench.stop();
  dev.close();
});
