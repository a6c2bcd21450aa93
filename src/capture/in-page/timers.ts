/** A longer timer is no debounce. */
const LONGEST_DELAY_MS = 1000;
/** A debounce may set its timer anew, but a longer chain is a loop. */
const MOST_CHAINED = 3;
export const OUR_EVENTS = ['resize', 'scroll'];
const SCHEDULERS = [
  ['setTimeout', 'clearTimeout'],
  ['requestAnimationFrame', 'cancelAnimationFrame'],
] as const;

type Callable = (...args: unknown[]) => unknown;

/** Knows which of the page's timers were set in answer to something that we did. It changes no timer's time. */
export class Timers {
  /** How many timers lie between our action and the code that runs now. Undefined while the page acts by itself. */
  depth: number | undefined;
  #pending = new Set<string>();
  #undo: (() => void)[] = [];

  constructor() {
    for (const [set, clear] of SCHEDULERS) {
      this.#wrap(set, (call, args) => this.#schedule(set, call, args));
      this.#wrap(clear, (call, args) => {
        this.#pending.delete(`${set} ${args[0]}`);
        return call(...args);
      });
    }
  }

  /** The page's own listeners on the window are called before ours. */
  isAnswering(): boolean {
    return this.depth !== undefined || OUR_EVENTS.includes(window.event?.type ?? '');
  }

  arePending(): boolean {
    return this.#pending.size > 0;
  }

  stop(): void {
    for (const undo of this.#undo) undo();
  }

  #schedule(scheduler: string, call: Callable, [callback, ...rest]: unknown[]): unknown {
    if (typeof callback !== 'function') return call(callback, ...rest);
    const depth = this.isAnswering() ? (this.depth ?? 0) : undefined;
    const isAwaited = depth !== undefined && depth < MOST_CHAINED && !(Number(rest[0]) > LONGEST_DELAY_MS);
    const run = (...args: unknown[]): unknown => {
      this.#pending.delete(`${scheduler} ${id}`);
      const outer = this.depth;
      this.depth = isAwaited ? depth + 1 : undefined;
      try {
        return callback.apply(window, args);
      } finally {
        // A framework draws what an awaited timer has changed in a later task.
        if (!isAwaited) this.depth = outer;
      }
    };
    const id = call(run, ...rest);
    if (isAwaited) this.#pending.add(`${scheduler} ${id}`);
    return id;
  }

  #wrap(name: string, around: (call: Callable, args: unknown[]) => unknown): void {
    const original: Callable = Reflect.get(window, name);
    const wrapper = new Proxy(original, { apply: (_, __, args) => around(original.bind(window), args) });
    Reflect.set(window, name, wrapper);
    this.#undo.push(() => Reflect.get(window, name) === wrapper && Reflect.set(window, name, original));
  }
}
