import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { writeWhole } from '../../../dist/model/write.js';
import { reporterFlag } from '../../../dist/playwright/reporter-flag.js';
import { isInteractive } from '../../../dist/playwright/undocumented.js';
import { test } from '../../support/folder.js';

test('a reporter under a folder with a comma is named without one', async ({ folder }) => {
  folder.write({ 'Acme, Inc/lib/reporter.mjs': 'export default 7;', 'Acme, Inc/temp/keep': '', 'temp/keep': '' });
  const [reporter, cwd] = [pathToFileURL(folder.path('Acme, Inc/lib/reporter.mjs')), folder.path('Acme, Inc/lib')];
  for (const scratch of ['temp', 'Acme, Inc/temp']) {
    const path = reporterFlag(reporter, folder.path(scratch), cwd).replace('--reporter=', '');
    expect(path).not.toContain(',');
    expect((await import(pathToFileURL(resolve(cwd, path)).href)).default).toBe(7);
  }
});

test('UI mode and an IDE are told from a run of the command', () => {
  const runs = [[], ['test', '--ui'], ['test', '--ui-port=0'], ['test'], ['test', '--', '--ui']];
  expect(runs.map((argv) => isInteractive({ argv }))).toEqual([true, true, true, false, false]);
});

test('on Windows a rename is tried again while another program holds the file', ({ folder }) => {
  const [{ renameSync }, { platform }] = [fs, process];
  let refusals = 2;
  const become = (system: string, rename: typeof renameSync): void => {
    Object.defineProperty(process, 'platform', { value: system });
    fs.renameSync = rename;
    syncBuiltinESMExports();
  };
  become('win32', (from, to) => {
    if (refusals-- > 0) throw Object.assign(new Error('held'), { code: 'EPERM' });
    renameSync(from, to);
  });
  try {
    writeWhole(folder.path('a.css'), 'new');
  } finally {
    become(platform, renameSync);
  }
  expect([folder.read('a.css'), refusals]).toEqual(['new', -1]);
});
