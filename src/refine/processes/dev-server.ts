import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const LOOPBACK = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/;
const WATCHER_DELAY = 300;
const RESTART_LIMIT = 10_000;

/** Gives local dev servers time to notice an edit, and waits for those that restart. */
export async function waitForServers(urls: string[], signal: AbortSignal): Promise<void> {
  const origins = new Set(urls.filter((url) => LOOPBACK.test(url)).map((url) => new URL(url).origin));
  if (origins.size === 0) return;
  await sleep(WATCHER_DELAY, undefined, { signal });
  const deadline = Date.now() + RESTART_LIMIT;
  for (const origin of origins) {
    while (Date.now() < deadline && !(await isListening(new URL(origin)))) await sleep(100, undefined, { signal });
  }
}

/** A server that a test starts for itself is down between attempts, so only those that are up now are waited for. */
export async function liveServers(urls: string[]): Promise<string[]> {
  const local = [...new Set(urls)].filter((url) => LOOPBACK.test(url));
  const up = await Promise.all(local.map((url) => isListening(new URL(url))));
  return local.filter((_, index) => up[index]);
}

async function isListening({ hostname, port, protocol }: URL): Promise<boolean> {
  const socket = connect(Number(port || (protocol === 'https:' ? 443 : 80)), hostname.replace(/[[\]]/g, ''));
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
