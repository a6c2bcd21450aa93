import { changesSince, type FileChange, type Snapshot, takeSnapshot } from '../../refine/workspace/snapshot.js';

/** A time in which all that happens to some files counts as one editor's work. */
export class EditSpan {
  private readonly changes: FileChange[] = [];
  /** Absent during a pause. */
  private snapshot?: Snapshot;

  constructor(
    private readonly list: () => string[],
    private readonly onEnd: (changes: FileChange[], only?: string[]) => void,
  ) {
    this.snapshot = takeSnapshot(list());
  }

  /** The editor waits for this work, so what is saved meanwhile is the user's. */
  async pauseFor<Result>(work: () => Promise<Result>): Promise<Result> {
    this.collect();
    try {
      return await work();
    } finally {
      this.snapshot = takeSnapshot(this.list());
    }
  }

  /** Records what has changed: all of that, or these files of it. */
  end(only?: string[]): void {
    this.collect();
    this.onEnd(this.changes, only);
  }

  private collect(): void {
    if (this.snapshot) for (const change of changesSince(this.snapshot, this.list())) this.changes.push(change);
    this.snapshot = undefined;
  }
}
