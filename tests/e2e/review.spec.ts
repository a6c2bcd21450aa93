import { expect } from '@playwright/test';
import { cli } from '../support/child.js';
import { test } from '../support/folder.js';

test("review goes on until the caller's reviewer has seen this version @slow", async ({ folder }) => {
  folder.write({ 'a.html': '<h1 style="font-family: Inter">Hi</h1>', 'none.json': '\ufeff[]', 'bad.json': '[{}]' });
  const first = await cli(folder, ['review', 'a.html', '--design', 'editorial']);
  expect([first.exitCode, first.stdout]).toEqual([
    1,
    expect.stringMatching(/round 1 of 6\s+medium +lint +a\.html:1 +Inter/),
  ]);

  const again = ['review', 'a.html', '--json', '--review-token', first.stdout.match(/Token +(\w+)/)?.[1] ?? ''];
  const second = await cli(folder, [...again, '--findings', 'none.json', '--disclose']);
  expect(second.exitCode).toBe(0);
  expect(JSON.parse(second.stdout)).toMatchObject({ schema: 1, round: 1, status: 'shipped-with-disclosures' });

  const bad = await cli(folder, [...again, '--findings', 'bad.json']);
  expect([bad.exitCode, bad.stderr]).toEqual([2, expect.stringContaining('[0].severity')]);
});
