import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect } from '@playwright/test';
import { installInto } from '../../scripts/scratch-install.mjs';
import { BODY, CSS, DRIFTED_CSS } from '../support/bakery.js';
import { cli, node, playwright, REPOSITORY } from '../support/child.js';
import { copyExample } from '../support/examples.js';
import { test } from '../support/folder.js';
import { freePort } from '../support/loopback.js';

const README = readFileSync(join(REPOSITORY, 'README.md'), 'utf8');
const VITE = join(REPOSITORY, 'node_modules/vite/bin/vite.js');
const blocksOf = (language: string): string[] =>
  [...README.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, code = '']) => code);
const COMMANDS = [...README.matchAll(/npx (?:playwright-)?design-gate ([^#`\n]+)/g)].map(([, args = '']) =>
  args.trim(),
);

test("the README's commands and examples take an app to a pass, a caught drift and a repair @slow", async ({
  folder,
}) => {
  test.slow();
  const port = await freePort();
  const origin = `http://localhost:${port}`;
  const page = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/src/app.css">${BODY}`;
  folder.write({
    'package.json': JSON.stringify({ type: 'module', scripts: { dev: `vite --port ${port}` } }),
    'index.html': page,
    'src/app.css': CSS,
  });
  installInto(folder.root);
  const untried = new Set(COMMANDS.map((command) => command.split(' ')[0]));
  const start = (name: string): ReturnType<typeof cli> => {
    untried.delete(name);
    const written = COMMANDS.find((command) => command.startsWith(name)) ?? `${name}-is-not-in-the-README`;
    return cli(folder, written.replace('http://localhost:5173', origin).split(' '));
  };
  const outcomeOf = async (name: string): Promise<[number | undefined, string]> => {
    const { exitCode, all } = await start(name);
    return [exitCode, all];
  };

  const server = node([VITE, '--port', `${port}`], folder.root);
  try {
    await expect(() => fetch(origin)).toPass();
    expect(await outcomeOf('extract')).toEqual([0, expect.stringContaining('DESIGN.md')]);
    expect(await outcomeOf('check')).toEqual([0, expect.stringContaining('PASS')]);
    expect(folder.has('.pdl/report.html')).toBe(true);
    expect(await outcomeOf('tokens')).toEqual([0, expect.stringContaining('#7c2d12')]);

    expect(await outcomeOf('init')).toEqual([0, expect.stringContaining('design-gate.config.ts')]);
    expect(await outcomeOf('doctor')).toEqual([0, expect.stringContaining('Ready.')]);
    const [spec = '', config = ''] = blocksOf('ts');
    folder.write({ 'tests/pricing.spec.ts': spec, 'design-gate.config.ts': config });
    expect(await playwright(folder, ['test'])).toMatchObject({ exitCode: 0, all: expect.stringContaining('2 passed') });

    folder.write({ 'src/app.css': DRIFTED_CSS });
    expect(await outcomeOf('check')).toEqual([1, expect.stringContaining('src/app.css:5')]);
    const watch = start('watch');
    for await (const line of watch) if (line.includes('src/app.css:5')) watch.kill('SIGINT');
    expect((await watch).all).toContain('src/app.css:5');
    expect(await outcomeOf('loop')).toEqual([0, expect.stringContaining('APPROVED')]);
    expect(folder.read('src/app.css')).toBe(CSS);
  } finally {
    server.kill();
  }
  expect([...untried]).toEqual([]);
});

test("the README's sample output is what a check of the example prints @slow", async ({ folder }) => {
  copyExample('landing', folder);
  const printed = stripVTControlCharacters((await cli(folder, ['check', 'index.html'])).all);
  const [sample = ''] = blocksOf('text');
  expect(printed.split('\n')).toEqual(expect.arrayContaining(sample.split('\n')));
});
