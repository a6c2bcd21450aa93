import type { Project } from '../../refine/workspace/project.js';
import { realPathIn } from '../../refine/workspace/secrets.js';
import { changesSince, type FileChange, type Snapshot, takeSnapshot } from '../../refine/workspace/snapshot.js';
import { foldersOf } from './folders.js';
import { SpanJournal } from './span-journal.js';

/** What one editor has done. */
export interface Work {
  by: string;
  /** It could have written any file, so a save of the user's looks the same. */
  mayHoldSaves: boolean;
  changes: FileChange[];
  madeFolders: string[];
}

/** A time in which all that happens to the file at `path`, or else to the whole folder, counts as one editor's work. */
export class EditSpan {
  private readonly work: Work;
  private readonly named?: string[];
  private readonly list: () => string[];
  private readonly journal: SpanJournal;
  /** Absent during a pause. */
  private before?: { snapshot: Snapshot; folders: string[] };

  constructor(
    private readonly project: Project,
    { by, path }: { by: string; path?: string },
    private readonly onEnd: (work: Work) => void,
  ) {
    const named = path === undefined ? undefined : [realPathIn(project, path) ?? []].flat();
    this.named = named;
    this.list = named ? (): string[] => named : project.watcher();
    this.work = { by, mayHoldSaves: !named, changes: [], madeFolders: [] };
    this.journal = new SpanJournal(project);
    this.resume();
  }

  /** The editor waits for this work, so what is saved meanwhile is the user's. */
  async pauseFor<Result>(work: () => Promise<Result>): Promise<Result> {
    this.collect();
    this.journal.write(this.work);
    try {
      return await work();
    } finally {
      this.resume();
    }
  }

  /** Records what has changed: all of that, or the files of it that have these names. */
  end(only?: string[]): void {
    try {
      if (only?.length !== 0) this.collect();
      this.work.changes = this.work.changes.filter(({ file }) => only?.includes(this.project.name(file)) ?? true);
    } finally {
      this.onEnd(this.work);
      this.journal.clear();
    }
  }

  private resume(): void {
    this.before = { snapshot: takeSnapshot(this.list()), folders: foldersOf(this.project.root, this.named) };
    this.journal.write(this.work, this.before);
  }

  private collect(): void {
    const { before, work } = this;
    this.before = undefined;
    if (!before) return;
    const old = new Set(before.folders);
    work.changes = work.changes.concat(changesSince(before.snapshot, this.list()));
    work.madeFolders = work.madeFolders.concat(foldersOf(this.project.root, this.named).filter((one) => !old.has(one)));
  }
}
