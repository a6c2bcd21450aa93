import { readFileSync, rmSync, unlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { makeIgnoredFolder, writeWhole } from '../../model/write.js';
import { isRunning } from '../processes/watchdog.js';

const LAPSE = 10_000;
/** For an owner that lives but has no heartbeat, as after Ctrl-Z. It is finite because process ids are used again. */
const LAPSE_IF_ALIVE = 10 * 60_000;

/** Takes the project's lock and returns a function that gives it back. Undefined if another loop holds it. */
export function takeLock(folder: string): (() => void) | undefined {
  const [lockfilePath, ownerFile] = [join(folder, 'lock'), join(folder, 'lock-owner')];
  makeIgnoredFolder(folder);
  const owner = ownerOf(folder);
  let held = true;
  try {
    if (owner === 'dead') {
      // Of two runs that find the owner dead, only one gets past this line.
      unlinkSync(ownerFile);
      rmSync(lockfilePath, { recursive: true, force: true });
    }
    const unlock = lockfile.lockSync(folder, {
      lockfilePath,
      stale: owner === 'alive' ? LAPSE_IF_ALIVE : LAPSE,
      update: LAPSE / 2,
      // A machine that slept has missed the lock's heartbeat, which is no reason to crash in mid-edit.
      onCompromised: () => {
        held = false;
      },
    });
    writeWhole(ownerFile, `${process.pid} ${hostname()}`);
    return () => {
      if (!held) return;
      held = false;
      rmSync(ownerFile, { force: true });
      unlock();
    };
  } catch (error) {
    if (['ELOCKED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** Whether a loop is at work in the project. */
export function isLocked(folder: string): boolean {
  return ownerOf(folder) === 'alive' && lockfile.checkSync(folder, { lockfilePath: join(folder, 'lock') });
}

/** Undefined for an owner on another machine, of which only the heartbeat tells. */
function ownerOf(folder: string): 'alive' | 'dead' | undefined {
  try {
    const [pid, host] = readFileSync(join(folder, 'lock-owner'), 'utf8').split(' ');
    if (host !== hostname()) return undefined;
    return isRunning(Number(pid)) ? 'alive' : 'dead';
  } catch {
    return undefined;
  }
}
