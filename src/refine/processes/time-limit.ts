import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** How long work that was told to stop is waited for. */
const GRACE = 2000;

/** Runs `work` with a signal that also aborts at the limit. Work that ignores its signal is abandoned. */
export async function withinLimit<Result>(
  { what, limit, signal }: { what: string; limit: number; signal: AbortSignal },
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const [overdue, done] = [new AbortController(), new AbortController()];
  const stop = AbortSignal.any([signal, overdue.signal]);
  const error = new Error(`${what} was stopped after ${limit / 1000} s, the limit that "roundTimeout" sets.`);
  const timer = setTimeout(() => overdue.abort(error), limit);
  const abandon = async (): Promise<never> => {
    await once(stop, 'abort', done);
    await sleep(GRACE, undefined, done);
    throw stop.reason;
  };
  try {
    return await Promise.race([abandon(), work(stop)]);
  } finally {
    clearTimeout(timer);
    done.abort();
    stop.throwIfAborted();
  }
}
