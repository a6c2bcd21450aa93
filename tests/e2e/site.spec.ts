import { expect } from '@playwright/test';
import { CSS, DESIGN } from '../support/bakery.js';
import { cli, playwright } from '../support/child.js';
import { test } from '../support/folder.js';
import { launchOptions } from '../support/launch.js';

const NAMES = ['index', 'menu', 'visit'];
const SITE = '# Bakery\n\n## Pages\n\n- [ ] index.html\n- [x] menu.html\n- [ ] visit.html\n';

function pageOf(name: string, style = ''): string {
  const links = NAMES.map((to) => `<a href="${to}.html"${to === name ? ' aria-current="page"' : ''}>${to}</a>`);
  return `<!doctype html><link rel="stylesheet" href="app.css">
<style>${style}</style>
<nav>${links.join(' ')}</nav><main><h1>The ${name} page</h1><button>Order</button></main>
<footer><p>Mill Lane</p><p>Closed on Mondays</p></footer>`;
}

test.beforeEach(({ folder }) =>
  folder.write({
    'DESIGN.md': DESIGN,
    'SITE.md': SITE,
    'app.css': `${CSS}nav, footer { padding: 10px }\na { color: #7c2d12 }\n[aria-current] { color: #292524 }\n`,
    'index.html': pageOf('index'),
    // On the design's scale, so only the other pages show it to be wrong.
    'menu.html': pageOf('menu', 'nav { padding: 20px }'),
    'visit.html': pageOf('visit'),
  }),
);

test('check --site names what differs, and ticks only the approved pages @slow', async ({ folder }) => {
  folder.write({
    'SITE.md': `${SITE}\n## Shared\n\n- Navigation\n- Hours: \`aside\` (except visit.html)\n`,
    'index.html': `${pageOf('index')}<aside>Seven to noon</aside>`,
    'visit.html': pageOf('visit', 'button { box-shadow: 0 2px 0 #292524 }').replace('Mondays', 'Sundays'),
  });
  const { exitCode, stdout } = await cli(folder, ['check', '--site', '--widths', '1280']);
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('1 of 3 pages fails')]);
  expect(stdout).toMatch(
    /blocker .*navigation padding +20px → 10px \[site\]\n +menu\.html:2 .*differs from index\.html and 1 more/,
  );
  expect(stdout).toMatch(/blocker .*hours presence +missing → present \[site\]\n.*menu\.html/);
  expect(stdout).toMatch(/major .*footer labels +"Closed on Sundays" → "Closed on Mondays"/);
  expect(stdout).toMatch(/major .*button-primary box-shadow .* → none/);
  expect(folder.read('SITE.md').match(/\[.\]/g)).toEqual(['[x]', '[ ]', '[x]']);
  const navigation = folder
    .read('.pdl/report.html')
    .split('<li class="gap')
    .find((gap) => gap.includes('navigation padding'));
  expect(navigation).toContain('<canvas');
});

test('loop --site mends a page against its design and against the others @slow', async ({ folder }) => {
  folder.write({ 'index.html': pageOf('index', 'html button { background: #1d4ed8 }') });
  const args = ['loop', '--site', '--widths', '1280', '--implementer', 'tokens', '--editable', '*.html', '--json'];
  const { exitCode, stdout, all } = await cli(folder, args);
  expect(exitCode, all).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    pass: true,
    pages: NAMES.map((name) => ({ page: `${name}.html`, gaps: [] })),
    loop: { state: 'APPROVED', edited: ['index.html', 'menu.html'] },
  });
  expect(folder.read('menu.html')).toContain('nav { padding: 10px }');
  expect(folder.read('SITE.md')).toBe(SITE.replaceAll('[ ]', '[x]'));

  folder.write({ 'SITE.md': `${SITE}- /about\n` });
  const unbuilt = await cli(folder, args);
  expect([unbuilt.exitCode, unbuilt.stderr]).toEqual([2, expect.stringContaining('SITE.md:8: there is no file')]);
});

test('the reporter reports a difference between tests, and with SITE.md fails for it @slow', async ({ folder }) => {
  folder.write({
    'playwright.config.ts': `import { withDesignGate } from 'playwright-design-gate';
      const config = { workers: 1, reporter: 'line', use: ${JSON.stringify({ launchOptions })} };
      export default withDesignGate(config, { widths: [1280], site: process.env.SITE });`,
    'site.spec.ts': `import { expect, test } from 'playwright-design-gate';
      for (const name of ['index', 'menu']) test(name, async ({ page }) => {
        await page.goto(require('node:url').pathToFileURL(name + '.html').href);
        await expect(page).toMatchDesign('DESIGN.md');
      });`,
  });
  const reported = await playwright(folder, ['test']);
  expect([reported.exitCode, reported.all]).toEqual([
    0,
    expect.stringMatching(/Differences.*\n.*navigation padding +20px → 10px/),
  ]);
  expect(folder.read('SITE.md')).toBe(SITE);

  const held = await playwright(folder, ['test'], { SITE: 'SITE.md' });
  expect([held.exitCode, held.all]).toEqual([
    1,
    expect.stringMatching(/menu\.html:2[\s\S]*checked visit\.html[\s\S]*FAILED .*shared part/),
  ]);
  expect(folder.read('SITE.md').match(/\[.\]/g)).toEqual(['[x]', '[ ]', '[ ]']);
  expect(folder.read('.pdl/FAILED.md')).toContain('navigation padding');
});
