import { messageOf } from '../model/errors.js';
import { pathFrom } from '../model/paths.js';
import { driveLoop } from '../refine/drive.js';
import { Loop } from '../refine/loop.js';
import type { Outcome } from '../refine/outcome.js';
import type { Progress } from '../refine/records/progress.js';
import { ResultHistory, type Update } from './history.js';
import { Saves } from './saves.js';
import { cssErrors } from './syntax.js';
import type { Watched } from './watched.js';

/** Plain JSON. `changed` has the files, relative to the root, that were saved since the last verdict or error. */
export type WatchEvent =
  | { type: 'checking'; changed: string[] }
  | ({ type: 'verdict'; changed: string[]; problems: string[]; milliseconds: number } & Update)
  | { type: 'error'; changed: string[]; message: string }
  | { type: 'refining'; step: string }
  | { type: 'round'; round: number; score: number }
  | { type: 'refined'; outcome?: Outcome };

/** Checks after each save, and runs the loop on request. It does one thing at a time, and draws nothing. */
export class Watch {
  latest?: Extract<WatchEvent, { type: 'verdict' }>;
  private readonly saves: Saves;
  private readonly history = new ResultHistory();
  private readonly changed = new Set<string>();
  private readonly savedStylesheets = new Set<string>();
  private queue: Promise<unknown> = Promise.resolve();
  /** Belongs to the latest check, whether that waits or runs. */
  private current = new AbortController();
  private refining?: { loop?: Loop; stopped?: boolean };
  private closed = false;

  constructor(
    private readonly watched: Watched,
    private readonly emit: (event: WatchEvent) => void,
  ) {
    this.saves = new Saves(watched, {
      onChange: (file) => {
        this.changed.add(pathFrom(watched.root, file));
        this.current.abort();
      },
      onSettled: () => void this.check(),
      onError: (error) => emit({ type: 'error', changed: [], message: `Saves may be missed: ${messageOf(error)}` }),
    });
  }

  get isRefining(): boolean {
    return this.refining !== undefined;
  }

  get hasImplementer(): boolean {
    return this.watched.loop.options.implementer !== undefined;
  }

  /** Resolves after the first check. */
  async start(): Promise<void> {
    await this.enqueue(() => this.saves.start());
    await this.check();
  }

  /** Gives up any earlier check, whose verdict would be out of date. */
  check(): Promise<void> {
    this.current.abort();
    this.current = new AbortController();
    const { signal } = this.current;
    return this.enqueue(() => this.survey(signal));
  }

  /** Runs the loop for at most `rounds` edits, then checks the files that it left. Does nothing while one runs. */
  async refine(rounds?: number): Promise<void> {
    if (this.refining) return;
    const refining: Watch['refining'] = {};
    this.refining = refining;
    await this.enqueue(async () => {
      let outcome: Outcome | undefined;
      try {
        if (refining.stopped) return;
        this.emit({ type: 'refining', step: 'checking before the edit' });
        const { root, loop } = this.watched;
        const options = { ...loop.options, rounds: rounds ?? loop.options.rounds, resume: false };
        refining.loop = new Loop({ ...loop, root, options, onProgress: (progress) => this.emit(toEvent(progress)) });
        const { signal } = refining.loop;
        outcome = await driveLoop(refining.loop, () => this.watched.survey({ signal, inLoop: true }));
      } catch (error) {
        this.emit({ type: 'error', changed: [], message: messageOf(error) });
      } finally {
        this.refining = undefined;
        this.emit({ type: 'refined', outcome });
      }
    });
    await this.check();
  }

  /** Ends the implementer. An edit that no check has followed is undone. */
  async stopRefining(): Promise<void> {
    if (!this.refining) return;
    this.refining.stopped = true;
    await this.refining.loop?.interrupt();
  }

  async close(): Promise<void> {
    this.closed = true;
    this.current.abort();
    await this.stopRefining();
    await this.queue;
    await Promise.all([this.saves.close(), this.watched.close()]);
  }

  private enqueue(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(() => (this.closed ? undefined : work()));
    this.queue = done.catch(() => {});
    return done;
  }

  private async survey(signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const changed = [...this.changed];
    const startedAt = performance.now();
    this.emit({ type: 'checking', changed });
    const found = await this.watched.survey({ signal, inLoop: false }).catch(messageOf);
    await this.saves.update();
    if (signal.aborted) return;
    this.changed.clear();
    for (const file of changed) if (file.endsWith('.css')) this.savedStylesheets.add(file);
    if (typeof found === 'string') {
      this.emit({ type: 'error', changed, message: found });
      this.watched.recovery?.(signal).then(
        (isBack) => (isBack && !signal.aborted ? this.check() : undefined),
        () => {},
      );
      return;
    }
    const milliseconds = Math.round(performance.now() - startedAt);
    this.latest = {
      type: 'verdict',
      changed,
      ...this.history.add(found.checks),
      problems: [...cssErrors(this.watched.root, this.savedStylesheets), ...found.problems],
      milliseconds,
    };
    this.emit(this.latest);
  }
}

function toEvent(progress: Progress): WatchEvent {
  if ('step' in progress) return { type: 'refining', step: progress.step };
  return {
    type: 'round',
    round: progress.round,
    score: Math.min(...progress.checks.map(({ result }) => result.score)),
  };
}
