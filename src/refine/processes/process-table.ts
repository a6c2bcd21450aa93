import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

export interface LiveProcess {
  pid: number;
  parent: number;
  /** The leader of its session or, where the system doesn't tell that, of its group. */
  leader: number;
  /** Unlike the pid alone, it is never given to another process. */
  identity: string;
  hasVariable(name: string): boolean;
}

/** Without zombies, which a container that has no init process never clears away. Not for Windows. */
export function liveProcesses(): LiveProcess[] {
  return process.platform === 'linux' ? fromProc() : fromPs();
}

/** A slim Linux image has no `ps`. */
function fromProc(): LiveProcess[] {
  const pids = readdirSync('/proc').map(Number).filter(Boolean);
  return pids.flatMap((pid): LiveProcess | [] => {
    const stat = readProc(pid, 'stat');
    // The program's name comes first, and may hold spaces and parentheses.
    const [state, parent, , session, ...rest] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (!state || state === 'Z') return [];
    const hasVariable = (name: string): boolean => readProc(pid, 'environ').includes(`${name}=`);
    return { pid, parent: Number(parent), leader: Number(session), identity: `${pid} ${rest[15]}`, hasVariable };
  });
}

/** Empty if the process has ended since, or is another user's. */
function readProc(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    return '';
  }
}

export function fromPs(): LiveProcess[] {
  const columns = ['pid', 'ppid', 'pgid', 'stat', 'lstart', 'command'].flatMap((name) => ['-o', `${name}=`]);
  const options = { encoding: 'latin1', maxBuffer: 2 ** 28, env: { ...process.env, LC_ALL: 'C' } } as const;
  // With `e`, the environment follows the command.
  const { stdout } = spawnSync('ps', ['axeww', ...columns], options);
  const rows = (stdout ?? '').matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z\s]\S* +(.{24})(.*)/gm);
  return [...rows].map(([, pid, parent, group, started, command = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    leader: Number(group),
    identity: `${pid} ${started}`,
    hasVariable: (name) => command.includes(`${name}=`),
  }));
}
