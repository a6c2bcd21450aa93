import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Calls `cleanUp` on the first signal that would end the process. Returns a function that stops listening. */
export function onInterrupt(cleanUp: (exitCode: number, signal: NodeJS.Signals) => void): () => void {
  let heard = false;
  // npx and a terminal each send their own SIGINT, so later ones must be swallowed as well.
  const listener = (signal: NodeJS.Signals): void => {
    if (!heard) cleanUp(128 + constants.signals[signal], signal);
    heard = true;
  };
  for (const signal of SIGNALS) process.on(signal, listener);
  return () => {
    for (const signal of SIGNALS) process.off(signal, listener);
  };
}

/** For a command with nothing to put back. Playwright closes its browsers when the process exits. */
export function exitOnInterrupt(): void {
  onInterrupt((exitCode) => process.exit(exitCode));
}
