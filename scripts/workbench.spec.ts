// Runs the workbench's chat against the real `claude` command, which talks to our Messages server on loopback, and
// takes docs/workbench.png. Install @anthropic-ai/claude-code outside the project, run `npm run build`, and then:
//   CLAUDE=<its node_modules>/.bin/claude npx playwright test --config scripts workbench
import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect as patient } from '@playwright/test';
import { CSS, DRIFTED_CSS, SITE } from '../tests/support/bakery.js';
import { expectAgentGone, REPOSITORY } from '../tests/support/child.js';
import type { Folder } from '../tests/support/folder.js';
import { launchOptions } from '../tests/support/launch.js';
import { type MessagesServer, type Reply, test, textIn } from '../tests/support/messages-server.js';
import { partsOf, SOON, type Started, startWorkbench } from '../tests/support/workbench.js';

const expect = patient.configure(SOON);

test.use({
  launchOptions: { ...launchOptions, args: [...(launchOptions.args ?? []), '--disable-lcd-text'] },
  viewport: { width: 1440, height: 860 },
});
test.describe.configure({ timeout: 300_000 });

function start(folder: Folder, api: MessagesServer, args: string[]): Promise<Started> {
  const quiet = { DISABLE_TELEMETRY: '1', DISABLE_AUTOUPDATER: '1', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
  const HOME = folder.path('home');
  mkdirSync(HOME, { recursive: true });
  return startWorkbench(folder, [...args, '--claude', process.env.CLAUDE ?? 'claude'], { ...api.env, ...quiet, HOME });
}

function use(name: string, input: object, text?: string): Reply {
  return { text, tools: [{ name, input }] };
}

test('the chat with the real command', async ({ page, folder, api }) => {
  folder.write(Object.fromEntries(Object.entries(SITE).map(([name, text]) => [`site/${name}`, text])));
  const args = ['site', '--widths', '1280', '--allow', 'Bash(touch *)'];
  const workbench = await start(folder, api, args);
  const { region, button, open, say, chat } = partsOf(page);
  const file_path = folder.path('site/app.css');
  const edit = (old_string: string, new_string: string): Reply => use('Edit', { file_path, old_string, new_string });
  await page.goto(workbench.url);

  await test.step('an edit is denied, and then allowed', async () => {
    api.reply(use('Read', { file_path }, 'Let me look.'), edit('#1d4ed8', '#000000'), edit('#1d4ed8', '#7c2d12'), {
      text: 'Mended.',
    });
    await region('Gaps').getByRole('button').first().click(SOON);
    await button('Send to agent').click();
    await open('Changes');
    await button('Deny').click(SOON);
    await expect(page.locator('.asking')).toContainText('+ #7c2d12');
    expect(folder.read('site/app.css')).toBe(DRIFTED_CSS);
    await button('Allow all edits').click();
    await expect(page.locator('.reply')).toHaveText(['Let me look.', 'Mended.']);
    await expect(region('Changes')).toContainText('Closed 1 gap');
    expect(folder.read('site/app.css')).toBe(CSS);
  });

  await test.step('what is allowed runs unasked, and is discarded', async () => {
    api.reply(edit('h1 {', 'h1, h2 {'), use('Bash', { command: 'touch new.css' }), { text: 'Both done.' });
    await say('More, please.');
    await expect(chat).toContainText('Both done.');
    await expect(region('Changes')).toContainText('created by Claude');
    await button('Discard all').click();
    await expect(region('Changes')).toContainText('No changes');
    expect([folder.read('site/app.css'), folder.has('site/new.css'), folder.has('site/.claude')]).toEqual([
      DRIFTED_CSS,
      false,
      false,
    ]);
  });

  await test.step('a stalled reply is stopped, and the session resumes with other settings', async () => {
    api.reply({ text: 'Never sent.', stream: 'stalled' });
    const asked = api.requests.length;
    await say('Take your time.');
    await expect.poll(() => api.requests.length).toBe(asked + 1);
    expect(api.requests.at(-1)?.thinking?.type).toBe('adaptive');
    await button('Stop', chat).click();
    await expect(chat).toContainText('Your next message resumes');
    await chat.getByLabel('Model').selectOption('sonnet');
    await chat.getByLabel('Effort').selectOption('low');
    api.reply({ text: 'Still here.' });
    await say('Go on.');
    await expect(chat).toContainText('Still here.');
    expect(api.requests.at(-1)).toMatchObject({
      model: expect.stringContaining('sonnet'),
      output_config: { effort: 'low' },
    });
    expect(api.requests.slice(-1).map(textIn).join()).toContain('Both done.');
  });

  await test.step('an error of the API is shown once', async () => {
    api.always({ status: 400, text: 'No more today.' });
    await say('Again.');
    await expect(chat.getByText('No more today.')).toHaveCount(1);
    await expect(button('Send', chat)).toBeVisible();
    await expect(chat.getByText('No more today.')).toHaveCount(1);
  });

  await test.step("Ctrl-C ends the agent's shell", async () => {
    api.reply(
      use('Bash', { command: `node -e "setInterval(() => require('fs').appendFileSync('../beat.log', '.'), 20)"` }),
    );
    await say('Beat.');
    await button('Allow').click(SOON);
    await expect.poll(() => folder.has('beat.log')).toBe(true);
    await workbench.stop();
    await expectAgentGone(folder);
  });

  await test.step('the next run resumes the session', async () => {
    const next = await start(folder, api, [...args, '--model', 'claude-sonnet-4-6', '--no-thinking']);
    await page.goto(next.url);
    api.reply({ text: 'Welcome back.' });
    await say('Hello again.');
    await expect(chat).toContainText('Welcome back.');
    expect(api.requests.slice(-1).map(textIn).join()).toContain('Still here.');
    expect(api.requests.at(-1)?.thinking?.type ?? 'disabled').toBe('disabled');
    await next.stop();
  });
});

test('the picture', async ({ page, folder, api }, info) => {
  cpSync(join(REPOSITORY, 'examples/landing'), folder.path('landing'), { recursive: true });
  const workbench = await start(folder, api, ['landing']);
  const { region, button, open, say, chat, type } = partsOf(page);
  await page.goto(workbench.url);
  await expect(region('Gaps')).toContainText('blockers');
  const file_path = folder.path('landing/styles.css');
  const edit = (old_string: string, new_string: string, text?: string): Reply =>
    use('Edit', { file_path, old_string, new_string }, text);
  const shoot = (name: string): Promise<Buffer> => page.screenshot({ path: info.outputPath(`${name}.png`) });
  api.reply(
    use('Read', { file_path }),
    edit('clamp(34px, 4.5vw, 56px)', 'clamp(40px, 5.5vw, 72px)'),
    edit('line-height: 1.4;\n  letter-spacing', 'line-height: 1.15;\n  letter-spacing'),
    edit(
      'background: #cf4a1d;',
      'background: var(--primary);',
      'The headings follow the design now. The main button has a colour of its own, where `primary` is meant.',
    ),
    { text: 'Done.' },
  );
  await say('Bring the headings and the main button back to the design.');
  for (const gone of ['56px', 'h2 line-height']) {
    await expect(region('Gaps')).toContainText(gone);
    await button('Allow').click(SOON);
    await expect(region('Gaps')).not.toContainText(gone);
  }
  await expect(page.locator('.asking')).toContainText('#cf4a1d');
  await region('Gaps').getByRole('button', { name: '#cf4a1d' }).first().click();
  await expect(page.locator('.mark.selected').first()).toBeVisible();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(REPOSITORY, 'docs/workbench.png') });

  // The other views, to be looked at.
  await button(/^styles\.css:/).click();
  await expect(page.locator('.line[aria-current=true]')).toBeVisible();
  await shoot('files');
  await button('Allow').click();
  await expect(chat).toContainText('Done.');
  await open('Changes');
  await expect(region('Changes')).toContainText('Closed');
  await shoot('changes');
  await open('Design');
  await button('Run the loop').click();
  await expect(page.locator('.steps')).toContainText('Round');
  await shoot('design');
  await open('Console');
  await type('Command', 'ls -l');
  await expect(region('Console')).toContainText('exited');
  await shoot('console');
  await workbench.stop();
});
