import { paletteFor, plain } from '../../report/text.js';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;
const ERASE_LINE = '\r\u001b[2K';
const WRAP = { off: '\u001b[?7l', on: '\u001b[?7h' };

export function isTerminal(stream: { isTTY?: boolean }): boolean {
  return Boolean(stream.isTTY) && process.env.TERM !== 'dumb';
}

/** The last line of a terminal, which says what is going on. Anywhere else it writes nothing. */
export class StatusLine {
  private timer?: NodeJS.Timeout;
  private draw?: () => void;

  constructor(private readonly stream: NodeJS.WriteStream = process.stderr) {}

  /** With a spinner and the seconds that have passed. */
  busy(text: string): void {
    const startedAt = Date.now();
    const { cyan, dim } = paletteFor(this.stream);
    this.show(() => {
      const elapsed = Date.now() - startedAt;
      const frame = FRAMES[Math.floor(elapsed / FRAME_MS) % FRAMES.length];
      return `${cyan(frame)} ${plain(text)}${elapsed < 2000 ? '' : dim(` ${Math.floor(elapsed / 1000)} s`)}`;
    });
    if (this.draw) this.timer = setInterval(this.draw, FRAME_MS).unref();
  }

  idle(text: string): void {
    this.show(() => text);
  }

  clear(): void {
    clearInterval(this.timer);
    if (this.draw) this.stream.write(ERASE_LINE);
    this.draw = undefined;
  }

  /** Prints to `output` without disturbing the line. */
  print(text: string, output: NodeJS.WriteStream = process.stdout): void {
    if (this.draw) this.stream.write(ERASE_LINE);
    output.write(`${text}\n`);
    this.draw?.();
  }

  private show(line: () => string): void {
    this.clear();
    if (!isTerminal(this.stream)) return;
    // A line that wrapped could not be erased again.
    this.draw = () => this.stream.write(ERASE_LINE + WRAP.off + line() + WRAP.on);
    this.draw();
  }
}

/** Shows `text` at a terminal until the work is over. */
export function withStatus<Result>(text: string, work: Promise<Result>): Promise<Result> {
  const status = new StatusLine();
  status.busy(text);
  return work.finally(() => status.clear());
}
