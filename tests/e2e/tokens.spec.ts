import { expect } from '@playwright/test';
import { cli } from '../support/child.js';
import { test } from '../support/folder.js';

const DESIGN = `---
name: Quarry
colors:
  ink: "#102030"
  sand: "#12345"
---

- Never use clip art. \x1b[2J
`;

test('shows tokens with their lines, then warnings, then rules that cannot be enforced', async ({ folder }) => {
  folder.write({ 'DESIGN.md': DESIGN });
  const { stdout, exitCode } = await cli(folder, ['tokens']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    /line 4 +ink +#102030[\s\S]*Warnings\n +DESIGN.md:5: "#12345"[\s\S]*enforced\n +line 8 +Never use clip art/,
  );
  expect(stdout).not.toContain('\x1b');
  expect((await cli(folder, ['tokens'], { FORCE_COLOR: '1' })).stdout).toContain('\x1b[48;2;16;32;48m');
});

test('exports alone on standard output, with warnings on standard error', async ({ folder }) => {
  folder.write({ 'look.md': DESIGN });
  const exported = (format: string): ReturnType<typeof cli> => cli(folder, ['tokens', 'look.md', '--format', format]);
  const css = await exported('css');
  expect(css.stdout).toContain('--color-ink: #102030;');
  expect(css.stderr).toContain('look.md:5');
  expect(JSON.parse((await exported('json')).stdout)).toMatchObject({
    schema: 1,
    name: 'Quarry',
    tokens: [{ name: 'ink' }],
  });
  expect(JSON.parse((await exported('dtcg')).stdout)).toMatchObject({ color: { ink: { $value: { hex: '#102030' } } } });
});

test('an export beside the design does not keep its old values alive', async ({ folder }) => {
  folder.write({ 'DESIGN.md': DESIGN });
  folder.write({
    'tokens.css': (await cli(folder, ['tokens', '--format', 'css'])).stdout,
    'DESIGN.md': DESIGN.replace('#102030', '#405060'),
  });
  expect((await cli(folder, ['tokens', '--format', 'css'])).stdout).not.toContain('#102030');
});

test('bad input exits 2 with the cause', async ({ folder }) => {
  expect(await cli(folder, ['tokens', 'gone.md'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('gone.md does not exist'),
  });
  expect(await cli(folder, ['tokens', 'stripe', '--format', 'scss'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('dtcg'),
  });
});
