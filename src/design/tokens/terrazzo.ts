import type { LogEntry } from '@terrazzo/parser';

/** What Terrazzo would not take. */
export class Refusal extends Error {
  constructor(readonly entry: LogEntry) {
    super(entry.message);
  }
}

/** Terrazzo, with options under which it prints nothing, opens nothing and throws a `Refusal`. */
export async function terrazzo() {
  const { createResolver, defineConfig, Logger, loadResolver } = await import('@terrazzo/parser');
  const logger = new Logger({ level: 'silent' });
  const suspected = new Set<unknown>();
  logger.error = (entry: LogEntry): void => {
    // It takes two groups that extend the same one for a cycle. In a true cycle it comes back to the same place.
    if (entry.message.startsWith('Circular $extends') && !suspected.has(entry.node)) suspected.add(entry.node);
    else throw new Refusal(entry);
  };
  const config = defineConfig({ alphabetize: false }, { cwd: new URL('file:///'), logger });
  const req = (url: URL): Promise<string> =>
    Promise.reject(new Error(`${url.pathname.slice(1)} can't be referred to here`));
  return { createResolver, loadResolver, options: { logger, config, req } };
}
