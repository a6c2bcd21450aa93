import { expect } from '@playwright/test';
import { driveLoop } from '../../dist/refine/drive.js';
import { Loop } from '../../dist/refine/loop.js';
import type { LoopOptions } from '../../dist/refine/options.js';
import type { Outcome } from '../../dist/refine/outcome.js';
import { openChecker } from '../../dist/run/checker.js';
import { CSS, DESIGN, DRIFTED_CSS, SITE } from '../support/bakery.js';
import { cli } from '../support/child.js';
import { type Folder, test } from '../support/folder.js';

const writes = (css: string): LoopOptions['implementer'] => ({
  command: [process.execPath, '-e', `fs.writeFileSync('app.css', ${JSON.stringify(css)})`],
});

async function refine(folder: Folder, css: string, given: LoopOptions, files = {}): Promise<Outcome | undefined> {
  folder.write({ ...SITE, 'app.css': css, ...files });
  const checker = await openChecker(
    'index.html',
    'DESIGN.md',
    { widths: [320, 1280], failOn: 'major', themes: { dark: { colorScheme: 'dark' } } },
    folder.root,
  );
  const options = { editable: ['app.css'], rounds: 1, ci: true, ...given };
  const loop = new Loop({ root: folder.root, options, onProgress() {} });
  return driveLoop(loop, () => checker.check({ screenshots: false })).finally(() => checker.close());
}

test('an edit that makes text harder to read in another theme is undone @slow', async ({ folder }) => {
  const dark = '@media (prefers-color-scheme: dark) { body { background: #292524; color: #fffbeb; } }';
  const implementer = writes(`${CSS}${dark} p { color: #292524; }`);
  const outcome = await refine(folder, DRIFTED_CSS + dark, { implementer });
  expect(outcome?.notes.join()).toMatch(
    /made "Rye and spelt\." harder to read in the theme "dark" \(its contrast went from 14\.\d:1 to 1:1\)/,
  );
  expect(folder.read('app.css')).toBe(DRIFTED_CSS + dark);
});

test("a component gets the design's own colours, though they are fainter", async ({ folder }) => {
  const outcome = await refine(
    folder,
    DRIFTED_CSS,
    { implementer: 'tokens' },
    { 'DESIGN.md': DESIGN.replace('#7c2d12', '#f06000') },
  );
  expect(outcome?.state).toBe('APPROVED');
});

test('an agent gets the symptom of an overflow, and may not change the widths that were sound @slow', async ({
  folder,
}) => {
  const wide = `${CSS}p {\n  width: 600px;\n}\n`;
  const outcome = await refine(folder, wide, { implementer: writes(wide.replace('600px', '200px')) });
  expect(outcome?.notes.join()).toContain('moved or resized "Rye and spelt." at 1280px');
  const prompt = folder.read('.pdl/round-1/prompt.md');
  expect(prompt).toMatch(
    /the page scrolls sideways at 320px \(by 300px at 320px\)[\s\S]*6\tp \{\n7\t {2}width: 600px;\n8\t\}/,
  );
  expect(prompt).not.toContain('min(');
});

test('a dry run prints what tokens would take out and leave, and writes nothing @slow', async ({ folder }) => {
  const css = `${CSS.replace('h1 { font: 700 32px', 'h1, h2 { font: 700 18px')}main button { background: #1d4ed8; }\n`;
  const page = SITE['index.html'].replace('<p>', '<h2>Today</h2><p>');
  folder.write({ ...SITE, 'app.css': css, 'index.html': page });
  const { stdout, stderr, exitCode } = await cli(folder, [
    'loop',
    'index.html',
    '--dry-run',
    '--editable',
    'app.css',
    '--widths',
    '1280',
  ]);
  expect(stdout.match(/^[+-].*/gm)).toEqual([
    '--- a/app.css',
    '+++ b/app.css',
    '-main button { background: #1d4ed8; }',
  ]);
  expect(stderr).toContain('app.css:3 also styles 1 element');
  expect([exitCode, folder.read('app.css'), folder.has('.pdl')]).toEqual([1, css, false]);

  folder.write({ '.pdl/APPROVED.md': '# APPROVED' });
  const mistyped = await cli(folder, ['loop', 'indx.html', '--dry-run', '--editable', 'app.css']);
  expect([mistyped.exitCode, folder.read('.pdl/APPROVED.md')]).toEqual([2, '# APPROVED']);
});

test('of an undone edit, only the change that made a text faint is left out of the next', async ({ folder }) => {
  const design = DESIGN.replace('  ink:', '  tile: "#fde68a"\n  label: "#8a5a44"\n  ink:').replace(
    'components:\n',
    'components:\n  card: { backgroundColor: "{colors.tile}", rounded: "{rounded.md}", padding: 20px }\n',
  );
  const card = `.card { background: #ffffff; border-radius: 10px; padding: 20px; width: 200px; height: 80px; }
    .card b { font-weight: 400; color: #8a5a44; background: rgb(124 45 18 / 0.1); }`;
  const page = `${SITE['index.html']}<div class="card" data-design="card"><b>New this week</b></div>`;
  const files = { 'DESIGN.md': design, 'index.html': page };
  const outcome = await refine(folder, DRIFTED_CSS + card, { implementer: 'tokens', rounds: 2 }, files);
  expect(outcome?.notes.join()).toContain('made "New this week" harder to read');
  expect(folder.read('app.css')).toBe(CSS + card);
});

test('with failOn minor, a font size far from the scale gets the nearest step, and a caption stays @slow', async ({
  folder,
}) => {
  const css = `${CSS}nav { font-size: 47px; }\naside { font-size: 11px; }\n`;
  folder.write({
    ...SITE,
    'app.css': css,
    'index.html': `${SITE['index.html']}<nav>Menu</nav><aside>Since 1962</aside>`,
  });
  const args = ['loop', 'index.html', '--implementer', 'tokens', '--editable', 'app.css', '--widths', '1280'];
  await cli(folder, [...args, '--fail-on', 'minor']);
  expect(folder.read('app.css')).toMatch(/nav \{ font-size: 32px; \}\naside \{ font-size: 11px; \}/);
});
