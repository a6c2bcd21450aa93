import { expect as patient } from '@playwright/test';
import { CSS, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { test } from '../support/folder.js';
import { partsOf, SOON, STAND_IN, startWorkbench } from '../support/workbench.js';

const expect = patient.configure(SOON);
const FLAGS = ['--widths', '1280', ...STAND_IN, '--allow', 'Edit'];

test.use({ viewport: { width: 1440, height: 900 } });
test.describe.configure({ timeout: 240_000 });
test.skip(process.platform === 'win32', "The agent's commands are those of a POSIX shell.");

test('Changes says what is true, and no click or kill loses work @slow', async ({ page, folder }) => {
  const index = `${SITE['index.html']}<link rel="stylesheet" href="title.css">`;
  folder.write({ ...SITE, 'index.html': index, 'title.css': 'h1 { font-weight: 400; }\n', 'precious.txt': 'mine' });
  const workbench = await startWorkbench(folder, FLAGS);
  const { region, button, open, say, chat } = partsOf(page);
  const card = (name: string) => page.getByRole('article', { name });
  /** Two clicks that a browser doesn't count as a double click, at the pace of one. */
  const clickTwice = async (target: ReturnType<typeof button>): Promise<void> => {
    await target.click(SOON);
    await page.waitForTimeout(150);
    await page.mouse.down();
    await page.mouse.up();
  };
  await page.goto(workbench.url);
  await expect(region('Gaps')).toContainText('#1d4ed8');
  await open('Changes');

  await test.step('one wrong value for another is still open', async () => {
    await say('replace #1d4ed8 with #1d4e00');
    await expect(card('app.css')).toContainText(/Still open: 1 gap.*#1d4e00.*was #1d4ed8/);
    await expect(card('app.css')).not.toContainText('Closed');
    await button('Keep').click();
  });

  await test.step("the loop's gain is told once, and goes with a discard", async () => {
    await button('Run the loop').click();
    await expect(region('Changes')).toContainText(/app\.css, title\.css together: score [\d.]+ → 10\.0/);
    for (const name of ['app.css', 'title.css']) await expect(card(name)).not.toContainText('score');
    await button('Discard', page.getByRole('article').first()).dblclick({ delay: 80 });
    await expect(region('Changes')).toContainText(/1 changed file.*Discarded app\.css.*Closed 1 gap/);
    await expect(region('Changes')).not.toContainText('10.0');
  });

  await test.step('a discard is undone from the page', async () => {
    await button('Undo').click();
    await expect(region('Changes')).toContainText('2 changed files');
    expect(folder.read('app.css')).toBe(CSS);
    await button('Keep all').click();
  });

  await test.step('a second click neither stops the turn nor answers the next question', async () => {
    await chat.getByLabel('Message').fill('$ mkdir -p made/deep && echo > made/deep/new.css\n$ rm precious.txt');
    await clickTwice(button('Send'));
    await clickTwice(button('Allow'));
    await expect(page.locator('.asking')).toContainText('rm precious.txt');
    await expect(chat).not.toContainText('Stopped');
  });

  await test.step('a narrow window shows that the agent is waiting', async () => {
    await page.setViewportSize({ width: 375, height: 700 });
    await expect(button('Claude is waiting')).toBeInViewport();
    await button('Claude is waiting').click();
    await expect(button('Deny')).toBeInViewport();
    await button('Deny').click();
    await page.setViewportSize({ width: 1440, height: 900 });
    expect(folder.has('precious.txt')).toBe(true);
  });

  await test.step("after a kill the turn and its edits are there, and a discard leaves none of the agent's folders", async () => {
    await say('replace #7c2d12 with #1d4ed8\n$ echo half > precious.txt; sleep 60');
    await button('Allow').click(SOON);
    await expect.poll(() => folder.read('precious.txt')).toBe('half\n');
    await expect.poll(() => folder.read('.pdl/workbench.json')).toContain('"name":"Bash","input":"command: echo half');
    workbench.child.kill('SIGKILL');
    await workbench.child;
    expect(folder.read('app.css')).toBe(DRIFTED_CSS);

    const next = await startWorkbench(folder, FLAGS);
    await page.goto(next.url);
    await expect(chat).toContainText(/echo half.*The workbench ended during this turn/s);
    await open('Changes');
    await expect(region('Changes')).toContainText('3 changed files');
    await button('Discard all').click();
    await expect(region('Changes')).toContainText('No changes');
    expect([folder.read('app.css'), folder.read('precious.txt'), folder.has('made')]).toEqual([CSS, 'mine', false]);
    await next.stop();
  });
});
