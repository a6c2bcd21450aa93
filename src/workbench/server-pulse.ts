import { isLoopback } from '../model/address.js';
import { liveServers } from '../refine/processes/dev-server.js';

const PULSE_MS = 1000;

/** No file changes when a dev server stops, so it is asked. Returns a function that stops asking. */
export function watchServer(serverNow: () => string | undefined, onChange: (stopped?: string) => void): () => void {
  let stopped: string | undefined;
  const timer = setInterval(async () => {
    const server = serverNow();
    const isLocal = server !== undefined && isLoopback(new URL(server));
    const now = isLocal && (await liveServers([`${server}/`])).length === 0 ? server : undefined;
    if (now === stopped) return;
    stopped = now;
    onChange(stopped);
  }, PULSE_MS);
  return () => clearInterval(timer);
}
