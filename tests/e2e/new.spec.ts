import { lint } from '@google/design.md/linter';
import { expect } from '@playwright/test';
import { loadDesign, scoreDesign } from '../../dist/index.js';
import { adaptSystem } from '../../dist/sources/brief/adapt.js';
import { stylesheetOf } from '../../dist/sources/brief/stylesheet.js';
import { TEMPLATES } from '../../dist/sources/brief/template-names.js';
import { templatePage } from '../../dist/sources/brief/templates.js';
import { readBrief } from '../../dist/sources/brief/words.js';
import { SECTIONS } from '../../dist/sources/draft/draft.js';
import { writeDesign } from '../../dist/sources/draft/write.js';
import { cli } from '../support/child.js';
import { test } from '../support/messages-server.js';

test('with no model, a brief gives a design to correct, and then an approved page @slow', async ({ folder }) => {
  const brief = 'A bakery <script>alert(1)</script> in #aa2266, with its pricing';
  const made = await cli(folder, ['new', brief]);
  expect(made.stdout).toMatch(/No model was used.*"soft-warm"[\s\S]*ASSUMPTIONS\n {2}colors: +primary #aa2266/);
  expect(made.stdout).toMatch(/typography:.*\n {2}components:.*\n {2}brand:/);
  const design = folder.read('DESIGN.md');
  expect(folder.read('.pdl/round-0/DESIGN.md')).toBe(design);
  expect(design.match(/(?<=^## ).*/gm)).toEqual([...SECTIONS]);

  const corrected = design.replaceAll('#aa2266', '#8a1c52');
  folder.write({ 'DESIGN.md': corrected, 'index.html': '', 'styles.css': '/* mine */' });
  const refused = await cli(folder, ['new', brief]);
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining('already exists')]);

  const { exitCode, all } = await cli(folder, [
    'loop',
    '--brief',
    brief,
    '--implementer',
    'tokens',
    '--widths',
    '375,1280',
  ]);
  expect([exitCode, all]).toEqual([0, expect.stringMatching(/is kept[\s\S]*pricing template[\s\S]*APPROVED/)]);
  expect([folder.read('DESIGN.md'), folder.read('styles.css')]).toEqual([corrected, '/* mine */']);
  expect(folder.read('styles-2.css')).toContain('#8a1c52');
  expect(folder.read('index.html')).not.toContain('<script');

  folder.write({ 'idle.mjs': 'export default () => {};' });
  const withModule = await cli(folder, ['loop', '--brief', brief, '--module', 'idle.mjs', '--widths', '1280']);
  expect(withModule.exitCode, withModule.all).toBe(0);
});

test('every template passes the design that it is drawn in @slow', async ({ page, folder }) => {
  const briefs = ['a bakery', 'a bank, in green', 'dark analytics', 'toys, square corners', 'a terminal', 'perfume'];
  for (const [index, template] of TEMPLATES.entries()) {
    const { kit } = await adaptSystem(briefs[index] ?? '', undefined, folder.root);
    const text = writeDesign(kit);
    expect([lint(text).summary.errors, (await loadDesign(text)).warnings]).toEqual([0, []]);
    await page.setContent(templatePage(template, kit.name, `<style>${stylesheetOf(kit)}</style>`));
    expect.soft((await scoreDesign(page, text, { widths: [320, 1280] })).gaps, template).toEqual([]);
  }
});

test('a brief is read for what it asks, and not for what it rules out', () => {
  expect(readBrief('Docs for a bank. Not playful, no red, navy please')).toMatchObject({
    system: { name: 'ledger' },
    template: 'docs',
    color: '#1b2f6b',
  });
  expect(readBrief('パン屋のサイト')).toMatchObject({
    system: { name: 'modern-minimal', words: [] },
    template: 'landing',
  });
});

test('Claude writes the design and a proposal, which is corrected and becomes the reference @slow', async ({
  folder,
  api,
}) => {
  const type = (size: number, weight = 400) => ({ family: 'Georgia', generic: 'serif', size, weight, lineHeight: 1.4 });
  const dark = { primary: '#0b5c73', ink: '#12303b', 'ink-muted': '#44606b', link: '#0b5c73', danger: '#a01818' };
  const light = {
    'on-primary': '#ffffff',
    canvas: '#f4f9fb',
    surface: '#ffffff',
    tint: '#dcecf2',
    hairline: '#c5d8df',
  };
  const direction = {
    name: 'Ferries',
    colors: { ...dark, ...light },
    typography: {
      h1: type(36, 700),
      h2: type(28, 700),
      h3: type(20, 700),
      body: type(17),
      button: type(17),
      label: type(14),
    },
    radius: { control: 4, panel: 12 },
    spacing: [4, 8, 12, 16, 24, 48],
    contentWidth: 1100,
    transitionMilliseconds: 160,
    sections: Object.fromEntries(SECTIONS.map((title) => [title, 'Calm and plain.'])),
    assumptions: { colors: 'sea blue', typography: 'one serif', components: 'few', brand: 'dependable' },
  };
  const draw = (extra: string) => (request: unknown) => {
    const starter = /Starter stylesheet:\\n\\n(.*?[^\\])"/.exec(JSON.stringify(request))?.[1];
    const head = `<style>${JSON.parse(`"${starter}"`)}${extra}</style><script>document.write('x')</script>`;
    return { text: templatePage('landing', 'Ferries on the hour', head) };
  };
  api.reply({ json: direction }, draw('.button-primary { background-color: #d400a0 }'), draw(''));

  const args = ['loop', '--brief', 'Ferry tickets', '--implementer', 'claude', '--widths', '1280', '--json'];
  const { exitCode, stdout, all } = await cli(folder, args, api.env);
  expect(exitCode, all).toBe(0);
  expect(all).toMatch(/colors: +sea blue[\s\S]*design-proposal\.html.*reference/);
  expect(JSON.parse(stdout).loop.state).toBe('APPROVED');
  expect([api.refused, JSON.stringify(api.requests[2]?.messages.at(-1))]).toEqual([
    [],
    expect.stringContaining('#d400a0 → #0b5c73'),
  ]);
  expect(folder.read('design-proposal.html')).not.toMatch(/<script|#d400a0/);
  expect(folder.read('index.html')).toContain('Ferries on the hour');
  expect(all + folder.read('.pdl/round-0/prompt.md')).not.toContain(api.env.ANTHROPIC_API_KEY);
});
