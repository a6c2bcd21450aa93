import lockfile from 'proper-lockfile';

/** About a minute. The lock of a process that was killed lapses after ten seconds. */
const RETRIES = { retries: 200, minTimeout: 10, maxTimeout: 300, randomize: true };

/** Waits for other processes, and returns what unlocks. `path` is the lock's own, in a folder that exists. */
export async function lock(path: string): Promise<() => Promise<void>> {
  // Each write is atomic, so a heartbeat that was missed is no reason to crash.
  const unlock = await lockfile.lock(path, {
    lockfilePath: path,
    realpath: false,
    retries: RETRIES,
    onCompromised() {},
  });
  return () => unlock().catch(() => {});
}
