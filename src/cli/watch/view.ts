import { emitKeypressEvents, type Key } from 'node:readline';
import { onInterrupt } from '../../refine/processes/signals.js';
import { paletteFor, someOf } from '../../report/text.js';
import { Watch, type WatchEvent } from '../../watch/watch.js';
import type { Watched } from '../../watch/watched.js';
import { CANCELLED } from '../shared/exit.js';
import { isTerminal, StatusLine } from '../shared/status.js';
import { formatDetails, formatEnding, formatEvent } from './format.js';

const KEYS = { r: 'one round', l: 'whole loop', d: 'details', enter: 'check again', q: 'quit' };
const NO_IMPLEMENTER =
  'No implementer is named. Start again with, say, --implementer tokens --editable "src/**", or name one in withDesignGate.';

/** Watch mode at a terminal or through a pipe. */
export class WatchView {
  private readonly watch: Watch;
  private readonly status = new StatusLine(process.stdout);
  private readonly colors = paletteFor(process.stdout);
  private readonly hasKeys: boolean;
  private oneRound = false;
  private quit: (code: number) => void = () => {};

  constructor(
    watched: Watched,
    private readonly json: boolean,
  ) {
    this.watch = new Watch(watched, (event) =>
      json ? console.log(JSON.stringify({ schema: 1, ...event })) : this.draw(event),
    );
    this.hasKeys = !json && isTerminal(process.stdin) && isTerminal(process.stdout);
  }

  /** Resolves to the exit code once the user has quit and everything is closed. */
  async run(): Promise<number> {
    const ended = new Promise<number>((resolve) => {
      this.quit = resolve;
    });
    const stopListening = onInterrupt((exitCode) => this.quit(exitCode));
    // The reader of a pipe, such as `head`, has gone.
    process.stdout.once('error', () => this.quit(0));
    if (this.hasKeys) {
      emitKeypressEvents(process.stdin.setRawMode(true));
      process.stdin.on('keypress', (_, key: Key) => this.press(key));
    }
    try {
      return await Promise.race([ended, this.watch.start().then(() => ended)]);
    } finally {
      if (!this.json) this.status.busy('Closing');
      await this.watch.close();
      this.status.clear();
      if (this.hasKeys) process.stdin.setRawMode(false).pause();
      stopListening();
    }
  }

  private press({ name, ctrl, meta }: Key): void {
    const { watch } = this;
    if (name === 'escape') void watch.stopRefining();
    else if (ctrl && name === 'c') this.quit(CANCELLED);
    else if (name === 'q' || (ctrl && name === 'd')) this.quit(0);
    else if (ctrl || meta || watch.isRefining) return;
    else if (name === 'return' || name === 'enter') void watch.check();
    else if (name === 'd' && watch.latest) this.status.print(`${formatDetails(watch.latest, this.colors)}\n`);
    else if (name === 'r' || name === 'l') this.refine(name === 'r');
  }

  private refine(oneRound: boolean): void {
    this.oneRound = oneRound;
    if (this.watch.hasImplementer) void this.watch.refine(oneRound ? 1 : undefined);
    else this.status.print(`${NO_IMPLEMENTER}\n`);
  }

  private draw(event: WatchEvent): void {
    const { status, colors } = this;
    const isEnding = event.type === 'refined' && event.outcome;
    const text = isEnding ? formatEnding(isEnding, colors, this.oneRound) : formatEvent(event, colors);
    const isStep = event.type === 'refining' || event.type === 'round';
    if (text) status.print(isStep || !isTerminal(process.stdout) ? text : `${text}\n`);

    if (event.type === 'checking')
      status.busy(`Checking${event.changed.length ? ` after ${someOf(event.changed)}` : ''}`);
    else if (isStep) status.busy("Refining. Don't save files until it ends. Esc stops it.");
    else status.idle(this.hint());
  }

  private hint(): string {
    const { bold, dim } = this.colors;
    const keys = Object.entries(KEYS).map(([key, meaning]) => `${bold(key)} ${dim(meaning)}`);
    return [dim('Watching.'), ...(this.hasKeys ? keys : [])].join('  ');
  }
}
