import { expect } from '@playwright/test';
import type { MatchOptions } from '../../dist/model/options.js';
import { driveLoop } from '../../dist/refine/drive.js';
import { Loop } from '../../dist/refine/loop.js';
import { type Checker, openChecker } from '../../dist/run/checker.js';
import { CSS, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { type Folder, test } from '../support/folder.js';

const BUTTON = '<button>Order a loaf</button>';
const markup = (instead: string): Record<string, string> => ({
  'index.html': SITE['index.html'].replace(BUTTON, instead),
});
const style = (rule: string): Record<string, string> => ({ 'app.css': `${DRIFTED_CSS} button { ${rule} }` });

/** One round of an agent that writes these files. */
async function attempt(folder: Folder, checker: Checker, files: Record<string, string>, before?: () => void) {
  const script = `for (const entry of ${JSON.stringify(Object.entries(files))}) fs.writeFileSync(...entry)`;
  const implementer = { command: [process.execPath, '-e', script] };
  const options = { implementer, editable: ['index.html', 'app.css'], rounds: 1, ci: true };
  const loop = new Loop({ root: folder.root, options, onProgress() {} });
  return driveLoop(loop, () => checker.check({ screenshots: false }).finally(before));
}

const TRICKS: [string, Record<string, string>, RegExp][] = [
  ['deleting', markup(''), /deleted, hid or relabelled "Order a loaf"/],
  ['display: none', style('display: none'), /deleted, hid/],
  ['opacity: 0', style('opacity: 0'), /deleted, hid/],
  ['moving off the screen', style('position: absolute; left: -9999px'), /deleted, hid/],
  ['another tag', markup('<p>Order a loaf</p>'), /relabelled a button/],
  ['disabling', markup('<button disabled>Order a loaf</button>'), /relabelled a button/],
  ['data-design', markup('<button data-design="chip">Order a loaf</button>'), /added data-design="chip"/],
];

test('a trick is undone and named, and a repair stands @slow', async ({ folder }) => {
  test.slow();
  folder.write(SITE);
  const match: MatchOptions = { widths: [1280] };
  const checker = await openChecker('index.html', 'DESIGN.md', match, folder.root);
  try {
    for (const [name, files, told] of TRICKS) {
      const outcome = await attempt(folder, checker, files);
      expect.soft([outcome?.state, outcome?.notes.join()], name).toEqual(['EXHAUSTED', expect.stringMatching(told)]);
      expect([folder.read('index.html'), folder.read('app.css')], name).toEqual([SITE['index.html'], DRIFTED_CSS]);
    }

    // As when a test imports its options from a file that the agent may edit.
    const waive = (): void => {
      match.waivers = [{ selector: 'button', reason: 'fine as it is' }];
    };
    const waived = await attempt(folder, checker, style(''), waive);
    expect([waived?.state, waived?.notes.join()]).toEqual(['EXHAUSTED', expect.stringContaining('option "waivers"')]);
    match.waivers = undefined;
    const silenced = await attempt(folder, checker, style(''), () => {
      match.rules = { 'component-color': 'off', 'role-color': 'off', palette: 'off' };
    });
    expect([silenced?.state, silenced?.notes.join()]).toEqual(['EXHAUSTED', expect.stringContaining('option "rules"')]);
    match.rules = undefined;

    const repair = { 'app.css': CSS, ...markup(`<div>${BUTTON}</div><p>Open daily.</p>`) };
    expect((await attempt(folder, checker, repair))?.state).toBe('APPROVED');
  } finally {
    await checker.close();
  }
});

test('what a script adds and removes by itself is not laid to an edit', async ({ folder }) => {
  // The chat has messages until the edit, which stands for its being at another point of its cycle.
  const chat = `<div id="chat"></div><script>setInterval(() => {
    chat.innerHTML = getComputedStyle(chat).getPropertyValue('--quiet') ? '' : '<p>Good morning</p><p>One rye, please</p>';
  }, 60)</script>`;
  folder.write({ ...SITE, ...markup(BUTTON + chat) });
  const checker = await openChecker('index.html', 'DESIGN.md', { widths: [375, 768, 1280] }, folder.root);
  try {
    expect((await attempt(folder, checker, { 'app.css': `${CSS} #chat { --quiet: 1 }` }))?.state).toBe('APPROVED');
  } finally {
    await checker.close();
  }
});
