import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { execa } from 'execa';
import { createWhole, writeWhole } from '../../../dist/model/write.js';
import { REPOSITORY } from '../../support/child.js';
import { type Folder, test } from '../../support/folder.js';
import { expectUntouched, FILES, look, optionsFor, refine } from '../../support/scored.js';

test.skip(process.platform === 'win32', 'Windows has no limit on file size to set.');

const built = (file: string): string => pathToFileURL(join(REPOSITORY, 'dist', file)).href;

/** The system cuts a write short at this limit, as it does on a full disk. Returns what the program printed. */
async function withRoomFor100Kilobytes(folder: Folder, program: string): Promise<string> {
  // A full disk sends no signal.
  const script = `process.on('SIGXFSZ', () => {}); ${program}`;
  const args = ['-c', 'ulimit -f 100; exec "$@"', 'bash', process.execPath, '--input-type=module', '-e', script];
  return (await execa('bash', args, { cwd: folder.root })).stdout;
}

for (const [write, file] of [
  ['writeWhole', 'mine.css'],
  ['appendWhole', 'mine.css'],
  ['createWhole', 'new.css'],
]) {
  test(`${write} changes nothing when there is room for only a part`, async ({ folder }) => {
    folder.write({ 'mine.css': 'my work' });
    const printed = await withRoomFor100Kilobytes(
      folder,
      `import { ${write} } from '${built('model/write.js')}';
      try { ${write}('${file}', 'x'.repeat(200_000)); } catch (error) { console.log(error.message); }`,
    );
    expect(printed).toMatch(/\.css was not written, because it is over the limit on file size\. Make room/);
    expect(readdirSync(folder.root)).toEqual(['mine.css']);
    expect(folder.read('mine.css')).toBe('my work');
  });
}

test('a write keeps a link and a mode, and creating replaces nothing', ({ folder }) => {
  folder.write({ 'real.css': 'old' });
  chmodSync(folder.path('real.css'), 0o664);
  symlinkSync('real.css', folder.path('link.css'));
  writeWhole(folder.path('link.css'), 'new');
  expect(lstatSync(folder.path('link.css')).isSymbolicLink()).toBe(true);
  expect(statSync(folder.path('real.css')).mode & 0o777).toBe(0o664);
  expect([createWhole(folder.path('real.css'), 'other'), createWhole(folder.path('a/b'), 'b')]).toEqual([false, true]);
  expect([folder.read('real.css'), folder.read('a/b')]).toEqual(['new', 'b']);
});

function loopWith(folder: Folder, script: string): string {
  return `import { Loop } from '${built('refine/loop.js')}';
    const loop = new Loop({ root: '.', options: ${JSON.stringify(optionsFor(script))}, onProgress() {} });
    loop.record(${JSON.stringify(look(folder))});
    await loop.advance(['home']);
    const { state, reason } = await loop.finish();
    console.log(state, reason);`;
}

test('no edit starts when its journal has no room, and a later run is not held up', async ({ folder }) => {
  folder.write({ ...FILES, 'src/large.css': 'x'.repeat(200_000) });
  const printed = await withRoomFor100Kilobytes(
    folder,
    loopWith(folder, `fs.writeFileSync('started.log', ''); set(10)`),
  );
  expect(printed).toMatch(/^BLOCKED .*journal.undo was not written/);
  expect(folder.has('started.log')).toBe(false);
  expectUntouched(folder);
  expect((await refine(folder, 'set(10)'))?.state).toBe('APPROVED');
});

test('an edit that the journal has no room to record is undone', async ({ folder }) => {
  const mine = 'x'.repeat(60_000);
  folder.write({ ...FILES, 'src/large.css': mine });
  const printed = await withRoomFor100Kilobytes(folder, loopWith(folder, `fs.appendFileSync('src/large.css', 'y')`));
  expect(printed).toMatch(/^BLOCKED .*journal.undo was not written/);
  expect(folder.read('src/large.css')).toBe(mine);
});
