import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { type LiveProcess, liveProcesses } from './process-table.js';

const POLL_MS = 25;
const AFTER_SIGTERM_MS = 250;
const AFTER_SIGKILL_MS = 250;

export const WINDOWS = process.platform === 'win32';

/** What tells a command's descendants from other processes, also once they are orphans or have left its group. */
export interface Lineage {
  /** The command, which leads a session of its own. */
  pid: number;
  /** The name of a variable in its environment, which they inherit. */
  mark: string;
  startedAt: number;
  /** From then on, its pid may be another process's. */
  exitedAt?: number;
}

/** Sends SIGINT to a command and all its descendants, and ends those that are still there after `patience` ms. */
export async function interruptAll(lineage: Lineage, patience: number): Promise<void> {
  if (WINDOWS) return killOnWindows(lineage);
  const survivors = finderOf(lineage);
  for (const [signal, limit] of [
    ['SIGINT', patience],
    ['SIGTERM', AFTER_SIGTERM_MS],
  ] as const) {
    send(survivors(), signal);
    const deadline = Date.now() + limit;
    while (survivors().length > 0 && Date.now() < deadline) await sleep(POLL_MS);
  }
  await killUntilGone(survivors);
}

export async function killAll(lineage: Lineage): Promise<void> {
  if (WINDOWS) killOnWindows(lineage);
  else await killUntilGone(finderOf(lineage));
}

/** For a command that has just exited by itself. A daemon that it has started has its own session, and is spared. */
export async function killBackground(lineage: Lineage): Promise<void> {
  // Windows has no sessions to tell a daemon by.
  if (WINDOWS) killOnWindows(lineage);
  else await killUntilGone(() => liveProcesses().filter(({ leader }) => leader === lineage.pid));
}

/** The function remembers what it has found, because a child with an emptied environment is known by its parent alone. */
function finderOf({ pid, mark, exitedAt }: Lineage): () => LiveProcess[] {
  const known = new Set<string>();
  const isRoot = (one: LiveProcess): boolean =>
    known.has(one.identity) || (!exitedAt && one.leader === pid) || one.hasVariable(mark);
  return () => {
    const all = liveProcesses();
    const found = new Set(all.filter(isRoot));
    // A set's iterator also visits what is added on the way.
    for (const member of found) {
      known.add(member.identity);
      for (const one of all) if (one.parent === member.pid || one.leader === member.pid) found.add(one);
    }
    return [...found];
  };
}

/** Again and again, since one may start another between the listing and the signal. */
async function killUntilGone(survivors: () => LiveProcess[]): Promise<void> {
  const deadline = Date.now() + AFTER_SIGKILL_MS;
  for (let left = survivors(); left.length > 0; left = survivors()) {
    send(left, 'SIGKILL');
    if (Date.now() > deadline) return;
    await sleep(2);
  }
}

function send(processes: LiveProcess[], signal: NodeJS.Signals): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has ended since, or has become another user's.
    }
  }
}

/** Windows can't send Ctrl-C to one process. An orphan there still names its dead parent, which is how it is found. */
function killOnWindows({ pid, startedAt, exitedAt }: Lineage): void {
  const killTree = (root: string): unknown => spawnSync('taskkill', ['/T', '/F', '/pid', root], { windowsHide: true });
  if (!exitedAt) killTree(String(pid));
  for (const orphan of childrenOnWindows(pid, startedAt, exitedAt ?? Date.now())) killTree(orphan);
}

function childrenOnWindows(parent: number, from: number, to: number): string[] {
  const time = (at: number): string => `[DateTimeOffset]::FromUnixTimeMilliseconds(${at}).LocalDateTime`;
  const script = [
    `Get-CimInstance Win32_Process -Filter 'ParentProcessId=${parent}'`,
    `Where-Object { $_.CreationDate -ge ${time(from)} -and $_.CreationDate -le ${time(to)} }`,
    'ForEach-Object ProcessId',
  ].join(' | ');
  const args = ['-NoProfile', '-NonInteractive', '-Command', script];
  return spawnSync('powershell', args, { encoding: 'utf8', windowsHide: true }).stdout?.match(/^\d+/gm) ?? [];
}
