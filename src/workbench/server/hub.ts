import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Publish, State } from '../state.js';

const PAUSE_MS = 40;

/** Holds the state, and brings each tab up to date. A slow tab skips values, so nothing queues up for it. */
export class Hub {
  private readonly state = new Map<keyof State, unknown>();
  private readonly unsent = new Set<Set<keyof State>>();
  private readonly events = new EventEmitter().setMaxListeners(0);

  readonly publish: Publish = (key, value) => {
    if (value === null) this.state.delete(key);
    else this.state.set(key, value);
    for (const keys of this.unsent) keys.add(key);
    this.events.emit('change');
  };

  /** All of the state as JSON, and then what has changed in it. */
  async *updates(signal: AbortSignal): AsyncGenerator<string> {
    const keys = new Set(this.state.keys());
    this.unsent.add(keys);
    try {
      while (!signal.aborted) {
        const update = JSON.stringify(Object.fromEntries([...keys].map((key) => [key, this.state.get(key) ?? null])));
        keys.clear();
        yield update;
        await sleep(PAUSE_MS);
        if (keys.size === 0) await once(this.events, 'change', { signal }).catch(() => {});
      }
    } finally {
      this.unsent.delete(keys);
    }
  }
}
