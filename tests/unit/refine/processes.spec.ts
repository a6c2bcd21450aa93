import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { runCommand } from '../../../dist/refine/processes/command.js';
import { fromPs, liveProcesses } from '../../../dist/refine/processes/process-table.js';
import { isRunning } from '../../../dist/refine/processes/watchdog.js';
import { node, REPOSITORY } from '../../support/child.js';
import { type Folder, test } from '../../support/folder.js';

/** Each of these has left the command's group, and notes its pid once it is running. */
const STRAYS = {
  timed: `timeout 60 sh -c 'echo $$ > timed; exec sleep 60' &`,
  orphan: `(setsid sh -c 'echo $$ > orphan; exec sleep 60' &);`,
  deaf: `setsid env -i /bin/sh -c 'trap "" INT TERM; echo $$ > deaf; exec /bin/sleep 60' &`,
};
const COMMAND = ['sh', '-c', `trap 'echo > interrupted; exit' INT; ${Object.values(STRAYS).join(' ')} wait`];

test.skip(process.platform !== 'linux', 'The commands are those of Linux.');

async function pidsOf(folder: Folder, names = Object.keys(STRAYS)): Promise<number[]> {
  const hasAll = (): boolean => names.every((name) => folder.has(name) && folder.read(name) !== '');
  await expect.poll(hasAll, { timeout: 30_000 }).toBe(true);
  return names.map((name) => Number(folder.read(name)));
}

test('a stop sends SIGINT first, then ends every descendant and nothing else', async ({ folder }) => {
  const [stopper, other] = [new AbortController(), new AbortController()];
  const run = (command: string[], { signal }: AbortController): Promise<unknown> =>
    runCommand(command, { cwd: folder.root, signal }).catch(() => {});
  const [running, bystander] = [run(COMMAND, stopper), run(['sh', '-c', 'echo $$ > other; exec sleep 60'], other)];
  const pids = await pidsOf(folder, [...Object.keys(STRAYS), 'other']);
  stopper.abort();
  await running;
  expect(pids.map(isRunning)).toEqual([false, false, false, true]);
  expect(folder.has('interrupted')).toBe(true);
  other.abort();
  await bystander;
});

test('a command that exits takes its background along, and leaves a daemon', async ({ folder }) => {
  const script = `exec >&- 2>&-; ${STRAYS.timed} ${STRAYS.orphan} until [ -s timed -a -s orphan ]; do sleep 0.02; done`;
  await runCommand(['sh', '-c', script], { cwd: folder.root, signal: new AbortController().signal });
  const [timed = NaN, daemon = NaN] = await pidsOf(folder, ['timed', 'orphan']);
  expect([isRunning(timed), isRunning(daemon)]).toEqual([false, true]);
  process.kill(daemon);
});

test('after a kill the watchdog ends every descendant', async ({ folder }) => {
  const program = `import { runCommand } from '${pathToFileURL(join(REPOSITORY, 'dist/refine/processes/command.js'))}';
    await runCommand(${JSON.stringify(COMMAND)}, { cwd: '.', signal: new AbortController().signal });`;
  const child = node(['--input-type=module', '-e', program], folder.root);
  const pids = await pidsOf(folder);
  child.kill('SIGKILL');
  await expect.poll(() => pids.filter(isRunning), { timeout: 30_000 }).toEqual([]);
});

test('ps, which serves outside Linux, tells the same of a process', () => {
  for (const table of [liveProcesses(), fromPs()]) {
    const own = table.find(({ pid }) => pid === process.pid);
    expect([own?.parent, own?.hasVariable('PATH'), own?.hasVariable('NO_SUCH')]).toEqual([process.ppid, true, false]);
  }
});
