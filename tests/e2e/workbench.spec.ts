import { expect as patient } from '@playwright/test';
import { scoreDesign } from 'playwright-design-gate';
import { isRunning } from '../../dist/refine/processes/watchdog.js';
import { CSS, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { cli, expectAgentGone } from '../support/child.js';
import { test } from '../support/folder.js';
import { partsOf, SOON, STAND_IN, startWorkbench } from '../support/workbench.js';

const expect = patient.configure(SOON);
const WIDTHS = ['--widths', '375,1280'];
const MINE = '/* my own, uncommitted */\n';
const REWORDING_AGENT = `const fs = require('fs');
const [, word] = fs.readFileSync(0, 'utf8').match(/Say (\\w+)/);
fs.writeFileSync('index.html', fs.readFileSync('index.html', 'utf8').replace('seven', word));`;

test.use({ viewport: { width: 1440, height: 900 } });
test.describe.configure({ timeout: 240_000 });

test('the preview, the loop, the changes, the files, the design and the console @slow', async ({ page, folder }) => {
  const about = `${SITE['index.html']}<p style="color: #ff00ff">Since May.</p>`;
  folder.write({ ...SITE, 'app.css': DRIFTED_CSS + MINE, 'pages/about.html': about.replace('app.css', '/app.css') });
  folder.write({ 'agent.cjs': REWORDING_AGENT });
  const agent = `"${process.execPath}" agent.cjs`;
  const workbench = await startWorkbench(folder, [...WIDTHS, '--command', agent, '--editable', '*.{css,html}'], {
    PATH: '',
  });
  const { region, button, frame, open, type, chat } = partsOf(page);
  const errors: string[] = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  await page.goto(workbench.url);

  await test.step('a gap is drawn on its element, at each width', async () => {
    await expect(region('Gaps')).toContainText('#1d4ed8 → #7c2d12');
    await expect(region('Score')).toContainText('1 blocker fails at any score');
    expect(page.url()).not.toContain('token');
    await expect(chat).toContainText('"claude" was not found');
    for (const width of ['375', '1280']) {
      await button(width).click();
      await expect.poll(() => frame.locator('body').evaluate(() => innerWidth)).toBe(Number(width));
    }
    await button('375').click();
    await expect(async () => {
      const [mark, element] = await Promise.all([
        page.locator('.mark').boundingBox(),
        frame.getByRole('button').boundingBox(),
      ]);
      for (const side of ['x', 'y', 'width'] as const)
        expect(Math.abs((mark?.[side] ?? 0) - (element?.[side] ?? 9))).toBeLessThan(2);
    }).toPass(SOON);
  });

  await test.step('it opens its source line', async () => {
    await button('Gap 1').click();
    await button('app.css:5').click();
    await expect(page.locator('.line[aria-current=true]')).toContainText('button { background: #1d4ed8; }');
    await expect(page.locator('.line[aria-current=true] [data-token=property]')).toHaveText('background');
    await button('pages').click();
    await button('about.html').click();
    await expect(region('Files')).toContainText('<p style="color: #ff00ff">Since May.</p>');
  });

  await test.step("the loop's change is shown, and discarded without the user's own", async () => {
    await open('Changes');
    await page.getByLabel('Implementer').selectOption('tokens');
    await button('Run the loop').click();
    await expect(page.getByRole('form', { name: 'Refine loop' })).toContainText('APPROVED');
    await expect(region('Changes')).toContainText(/edited by the loop \(tokens\) · score [\d.]+ → 10\.0/);
    await expect(page.locator('.line.added')).toHaveText(/^5 \+button \{ background: #7c2d12; \}$/);
    await expect(region('Changes')).toContainText('If you saved this file while');
    folder.write({ 'app.css': `/* later */\n${CSS}${MINE}` });
    await button('Discard').click();
    await expect(region('Changes')).toContainText('No changes');
    expect(folder.read('app.css')).toBe(`/* later */\n${DRIFTED_CSS}${MINE}`);
  });

  await test.step('the page, the score and its history follow a save', async () => {
    await open('Preview');
    await expect(region('Gaps')).toContainText('1 blocker');
    folder.write({ 'app.css': CSS });
    await expect(region('Score')).toContainText('PASS');
    await expect(frame.getByRole('button')).toHaveCSS('background-color', 'rgb(124, 45, 18)');
    await expect(region('Score').getByRole('img')).toHaveAccessibleName(
      /^Scores so far: \d\.\d+, 10\.0, .*\d\.\d+, 10\.0$/,
    );
  });

  await test.step('a note is a gap until it is removed', async () => {
    await button('Add note').click();
    await frame.getByRole('heading').click();
    await type('Note', 'Say <b>eight</b>');
    await expect(region('Gaps')).toContainText('"Bread at seven"noteSay <b>eight</b>');
    await expect(region('Score')).toContainText('ITERATE');
    await button('Gap 1').click();
    await button('Remove note').click();
    await expect(region('Gaps')).toContainText('no gaps');
  });

  await test.step("the loop's agent gets a note, and may reword its element", async () => {
    await button('Add note').click();
    await frame.getByRole('heading').click();
    await type('Note', 'Say nine');
    await expect(region('Gaps')).toContainText('Say nine');
    await page.getByLabel('Implementer').selectOption({ index: 0 });
    await button('Run the loop').click();
    await expect(page.getByRole('log').first()).toContainText(/changed index\.html.*APPROVED/);
    await expect(frame.getByRole('heading')).toHaveText('Bread at nine');
  });

  await test.step('another address is shown and checked', async () => {
    await type('Address', 'pages/about.html');
    await expect(frame.getByText('Since May.')).toBeVisible();
    await expect(region('Gaps')).toContainText('#ff00ff');
    await expect(page.getByRole('form', { name: 'Refine loop' })).not.toContainText('APPROVED');
    await frame.locator('body').evaluate(() => location.assign('/nowhere'));
    await expect(page.getByLabel('Address')).toHaveValue('/nowhere');
    await expect(region('Score')).toContainText('status 404');
    await type('Address', '/');
  });

  await test.step('the design has swatches and type samples', async () => {
    await open('Design');
    await expect(region('Design').getByRole('listitem').filter({ hasText: 'canvas' }).locator('img')).toHaveAttribute(
      'src',
      /%23fffbeb/,
    );
    await expect(page.locator('.type .sample').first()).toHaveCSS('font-size', '32px');
  });

  await test.step('a command streams, and is stopped', async () => {
    await open('Console');
    await type('Command', `"${process.execPath}" -e "console.log(process.cwd()); setInterval(() => {}, 99)"`);
    await expect(page.locator('.terminal')).toContainText(folder.root);
    await button('Stop').click();
    await expect(region('Console')).toContainText('was ended by SIGINT');
  });

  await test.step('Ctrl-C ends what a command has started', async () => {
    const beat = `setInterval(() => require('fs').appendFileSync('beat.log', '.'), 20)`;
    // In a session of its own, as the `webServer` of a Playwright run is.
    const detach = `require('child_process').spawn(process.execPath, ['-e', process.argv[1]], { detached: true })`;
    await type('Command', `"${process.execPath}" -e "${detach}" "${beat}" & wait`);
    await expect.poll(() => folder.has('beat.log')).toBe(true);
    expect((await workbench.stop()).exitCode).toBe(130);
    await expectAgentGone(folder);
    await expect(page.getByRole('alert')).toContainText('The workbench has stopped');
    await expect(region('Score')).toHaveText('–The page is no longer checked.');
    await expect(button('Run the loop')).toBeDisabled();
  });
  expect(errors).toEqual([]);
});

test('the chat @slow', async ({ page, folder }) => {
  folder.write(SITE);
  const workbench = await startWorkbench(folder, ['--widths', '1280', ...STAND_IN]);
  const { region, button, open, say, chat, frame, type } = partsOf(page);
  await page.goto(workbench.url);

  await test.step('a gap is sent with its place', async () => {
    await region('Gaps').getByRole('button').first().click(SOON);
    await button('Send to agent').click();
    await expect(page.locator('.reply')).toContainText(
      /Design: DESIGN\.md.*Close this gap.*Element: button; app\.css:5/s,
    );
  });

  await test.step('a denied edit changes nothing', async () => {
    await say('replace #1d4ed8 with #000000');
    await button('Deny').click(SOON);
    await expect(page.locator('.tool')).toContainText('denied');
    await expect(page.locator('.reply').last()).toHaveText('Done <img src=x>');
    expect(folder.read('app.css')).toBe(DRIFTED_CSS);
  });

  await test.step('a question outlasts the tab, and a save meanwhile stays the user’s', async () => {
    await say('replace #1d4ed8 with #7c2d12');
    await page.goto('about:blank');
    await page.goto(workbench.url);
    await expect(page.locator('.asking')).toContainText('+ #7c2d12');
    folder.write({ 'app.css': DRIFTED_CSS + MINE });
    await expect(region('Score')).toContainText('no change');
    await expect(region('Score')).toHaveAttribute('aria-busy', 'false');
    await button('Allow').click();
    await open('Changes');
    await expect(region('Changes')).toContainText('Closed 1 gap');
    await expect(page.locator('.line.added')).toHaveCount(1);
    await button('Keep').click();
    await expect(region('Changes')).toContainText('No changes');
    expect(folder.read('app.css')).toBe(CSS + MINE);
  });

  await test.step('a note that was sent closes when its element changes', async () => {
    await open('Preview');
    await button('Add note').click();
    await frame.getByRole('heading').click();
    await type('Note', 'replace h1 with h1{text-align:center}h1');
    await button('Gap 1').click(SOON);
    await button('Send to agent').click();
    await button('Allow').click(SOON);
    await expect(region('Gaps')).toContainText('no gaps');
  });

  await test.step('a reply streams, is stopped, and resumes with other settings', async () => {
    await page.clock.install();
    await say('hang');
    await expect(page.locator('.reply').last()).toContainText('begins');
    await expect(async () => {
      await page.clock.fastForward(21_000);
      expect(await chat.innerText()).toMatch(/Nothing has come from Claude Code.*press Stop/);
    }).toPass(SOON);
    await expect(button('Run the loop')).toBeDisabled();
    await button('Stop', chat).click();
    await expect(chat).toContainText('Stopped.');
    await chat.getByLabel('Model').selectOption('haiku');
    await chat.getByLabel('Effort').selectOption('low');
    await button('Thinking').click();
    await expect(button('Thinking')).toHaveAttribute('aria-pressed', 'false');
    await say('hello');
    await expect(chat).toContainText('Flags: --thinking=disabled --model=haiku --effort=low --resume=6f1c2a54');
  });

  await test.step('a crash is reported, and Ctrl-C ends the next process', async () => {
    await say('crash');
    await expect(chat).toContainText(
      /Claude Code exited with code 1.*out of cheese.*Send a message to start it again/s,
    );
    await say('hang');
    const reply = page.locator('.reply').last();
    await expect(reply).toContainText('begins');
    const pid = Number((await reply.innerText()).match(/\d+/));
    expect(isRunning(pid)).toBe(true);
    await workbench.stop();
    expect(isRunning(pid)).toBe(false);
  });

  await test.step('the next run has the conversation, and --allow spares the question', async () => {
    const next = await startWorkbench(folder, ['--widths', '1280', ...STAND_IN, '--allow', 'Edit']);
    await page.goto(next.url);
    await expect(chat).toContainText('out of cheese');
    await say('replace center with left');
    await expect.poll(() => folder.read('app.css')).toContain('text-align:left');
    await button('New chat').click();
    await expect(page.locator('.reply')).toHaveCount(0);
    await button('Back to the previous chat').click();
    await expect(chat).toContainText('out of cheese');
    await say('which *session* is __this__?');
    await expect(page.locator('.user').last()).toHaveText('which *session* is __this__?');
    await expect(page.locator('.reply').last()).toContainText('--resume=6f1c2a54');
    await next.stop();
  });
});

test('the workbench passes its own gate @slow', async ({ page, folder }) => {
  folder.write(SITE);
  const workbench = await startWorkbench(folder, ['--widths', '1280', ...STAND_IN, '--allow', 'Edit']);
  const { region, open, say, button, type } = partsOf(page);
  await page.goto(workbench.url);
  await say('replace #1d4ed8 with #1d4e00');
  await expect(region('Gaps')).toContainText('#1d4e00');
  await button('Gap 1').click();
  await button('app.css:5').click();
  await open('Console');
  await type('Command', 'echo hello');

  for (const view of ['Preview', 'Changes', 'Notes', 'Files', 'Design', 'Console']) {
    await open(view);
    await page.mouse.move(0, 0);
    const widths = view === 'Preview' ? undefined : [1280];
    // These show the user's design and page.
    const { tier, gaps } = await scoreDesign(page, 'tech-utility', { widths, exclude: ['.sample', '.screen'] });
    const lines = gaps
      .filter(({ severity }) => severity !== 'minor')
      .map(
        ({ severity, id, target, widths, occurrences }) =>
          `${severity} ${id} ${target} ${widths} ${occurrences.map(({ selector }) => selector)}`,
      );
    expect.soft({ view, tier, lines }).toEqual({ view, tier: 'PASS', lines: [] });
  }
  await workbench.stop();
});

test('bad input is refused with its cause @slow', async ({ folder }) => {
  const cases: [string[], string][] = [
    [[], 'There is no DESIGN.md'],
    [['nowhere'], 'There is no folder "nowhere"'],
    [['--port', '70000'], 'Expected a port'],
    [['--url', 'ftp://127.0.0.1'], 'is not an address'],
  ];
  for (const [args, cause] of cases) {
    expect(await cli(folder, ['workbench', ...args])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(cause),
    });
  }
});
