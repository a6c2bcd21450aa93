import type { ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { interruptAll, killBackground, type Lineage, WINDOWS } from './descendants.js';
import { killOnDeath, startWatchdog } from './watchdog.js';

/** How long a daemon may hold the pipes open after the command has exited. */
const OUTPUT_GRACE = 2000;

/** A command and all that it starts. Start the command with `options`, then hand it to `adopt`. */
export class ProcessTree {
  private readonly mark = `DESIGN_GATE_TREE_${randomBytes(8).toString('hex')}`;
  private readonly startedAt = Date.now();
  readonly options = { detached: !WINDOWS, env: { [this.mark]: '1' } };
  private lineage?: Lineage;
  private stopping?: Promise<void>;
  private clearing?: Promise<void>;
  private callOff?: () => void;

  constructor() {
    startWatchdog();
  }

  adopt(
    child: Pick<ChildProcess, 'pid' | 'stdout' | 'stderr'> & { once(event: 'exit', then: () => void): unknown },
  ): void {
    if (child.pid === undefined) return;
    const lineage: Lineage = { pid: child.pid, mark: this.mark, startedAt: this.startedAt };
    this.lineage = lineage;
    this.callOff = killOnDeath(lineage);
    child.once('exit', () => {
      lineage.exitedAt = Date.now();
      // A child left in the background would hold the pipes open, and could edit files later.
      this.clearing = this.stopping ?? killBackground(lineage);
      setTimeout(() => [child.stdout?.destroy(), child.stderr?.destroy()], OUTPUT_GRACE).unref();
    });
  }

  /** Interrupts them all as Ctrl-C would, and ends those that are still there after `patience` ms. */
  async stop(patience: number): Promise<void> {
    if (this.lineage) this.stopping ??= interruptAll(this.lineage, patience);
    await this.stopping;
  }

  /** To be called once the command has exited. Resolves when those that end with it are gone. */
  async release(): Promise<void> {
    await Promise.all([this.clearing, this.stopping]);
    this.callOff?.();
  }
}
