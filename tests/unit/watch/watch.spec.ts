import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { expect } from '@playwright/test';
import { formatEvent } from '../../../dist/cli/watch/format.js';
import { NO_COLORS } from '../../../dist/report/text.js';
import { checksDesign } from '../../../dist/watch/design-specs.js';
import { ResultHistory } from '../../../dist/watch/history.js';
import { Watch } from '../../../dist/watch/watch.js';
import type { Watched } from '../../../dist/watch/watched.js';
import { Events } from '../../support/events.js';
import { type Folder, test } from '../../support/folder.js';
import { checkOf, gapOf } from '../../support/results.js';

/** Its score is the number in site/app.css. With "slow" there, it never ends by itself. */
function watchedIn(folder: Folder, builds: boolean): Watched {
  return {
    root: folder.path('site'),
    loop: { options: {} },
    builds,
    files: [folder.path('DESIGN.md')],
    async survey({ signal }) {
      const text = folder.read('site/app.css');
      if (text === 'slow') await once(signal, 'abort');
      return { checks: [checkOf(Number(text))], problems: [], passed: [] };
    },
    close: async () => {},
  };
}

for (const builds of [false, true]) {
  test(`only sources count as saves, and build output ${builds ? 'not if' : 'too unless'} a check builds`, async ({
    folder,
  }) => {
    const noise = ['node_modules/x/a.css', '.pdl/score.json', 'server.log', 'app.db', 'vendor/a.css', '../notes.md'];
    const built = ['dist/a.css', 'made.css'];
    const writeAll = (text: string): void =>
      folder.write(Object.fromEntries([...noise, ...built].map((name) => [`site/${name}`, text])));
    folder.write({ 'DESIGN.md': '', 'site/app.css': '7', 'site/.gitignore': 'vendor\ndist\nmade.css' });
    writeAll('old');
    execFileSync('git', ['init', '-q'], { cwd: folder.path('site') });
    const events = new Events();
    const watch = new Watch(watchedIn(folder, builds), events.add);
    await watch.start();

    writeAll('new');
    folder.write({ 'site/src/new/page.tsx': '', 'DESIGN.new': 'saved by replacing' });
    renameSync(folder.path('DESIGN.new'), folder.path('DESIGN.md'));
    const seen = (): string[] => [...new Set(events.all.flatMap((event) => ('changed' in event ? event.changed : [])))];
    await expect.poll(() => seen().sort()).toEqual(['../DESIGN.md', ...(builds ? [] : built), 'src/new/page.tsx']);
    await watch.close();
  });
}

test('a save during a check replaces that check', async ({ folder }) => {
  folder.write({ 'site/app.css': '7' });
  const events = new Events();
  const watch = new Watch(watchedIn(folder, false), events.add);
  await watch.start();
  await events.next('verdict');
  folder.write({ 'site/app.css': 'slow' });
  await events.next('checking');
  folder.write({ 'site/app.css': '8.5' });
  expect(await events.next('verdict')).toMatchObject({ changed: ['app.css'], pages: [{ change: 1.5 }] });
  await watch.close();
});

test('a syntax error in saved CSS is a note until it is mended', async ({ folder }) => {
  folder.write({ 'site/app.css': '7' });
  const events = new Events();
  const watch = new Watch(watchedIn(folder, false), events.add);
  await watch.start();
  await events.next('verdict');
  const broken = ['theme.css:2: Unclosed block'];
  const saves = [
    ['theme.css', 'a {}\np { color: red', broken],
    ['index.html', '', broken],
    ['theme.css', 'p { color: red }', []],
  ] as const;
  for (const [file, text, problems] of saves) {
    folder.write({ [`site/${file}`]: text });
    expect(await events.next('verdict')).toMatchObject({ problems });
  }
  await watch.close();
});

test('a gap is closed when no page has it, and not when its page went unchecked', () => {
  const [shared, own] = [gapOf({ role: 'nav' }), gapOf({ role: 'card' })];
  const history = new ResultHistory();
  history.add([checkOf(8, [shared]), checkOf(7, [shared, own], 'shop')]);
  expect(history.add([checkOf(8, [shared])])).toMatchObject({ opened: [], closed: [] });
  const { opened, closed, pages } = history.add([checkOf(10), checkOf(8, [shared], 'shop')]);
  expect([opened, closed]).toEqual([[], [own]]);
  expect(pages.map(({ title, change }) => [title, change])).toEqual([
    ['shop', 1],
    ['home', 2],
  ]);
});

test("users' text can neither move the cursor nor pose as a verdict", () => {
  const hostile = 'a\u001b[2J\r\n12:00:00  PASS';
  const checks = [{ ...checkOf(5, [gapOf({ current: hostile })]), title: hostile }, checkOf(10, [], 'other')];
  const verdict = { ...new ResultHistory().add(checks), changed: [hostile], problems: [hostile], milliseconds: 1 };
  for (const text of [
    formatEvent({ type: 'verdict', ...verdict }, NO_COLORS),
    formatEvent({ type: 'error', changed: [hostile], message: hostile }, NO_COLORS),
  ]) {
    expect(text).toContain('a [2J');
    expect(text?.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    expect(text?.match(/^\S/gm)).toHaveLength(1);
  }
});

test('a spec is a design test through the helpers that it imports', ({ folder }) => {
  folder.write({
    'a.spec.ts': "import { look } from './support/index.js';",
    'support/index.ts': "export * from '../look';",
    'look.ts': 'export const look = (page) => expect(page).toMatchDesign("DESIGN.md");',
    'b.spec.ts': "import './b.spec'; import './gone'; test('login', () => {});",
  });
  expect(['a.spec.ts', 'b.spec.ts'].map((name) => checksDesign(folder.path(name)))).toEqual([true, false]);
});
