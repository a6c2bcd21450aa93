import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { BlockedError } from '../model/errors.js';
import { someOf } from '../report/text.js';
import type { Implementer, Task } from './implementers/implementer.js';
import { requireProgram, runCommand } from './process.js';
import type { Project } from './project.js';
import type { Records } from './records.js';
import { changesSince, type FileChange, revert, takeSnapshot } from './snapshot.js';

export interface Edit {
  /** The files that were changed, by their names in the project. */
  files: string[];
  /** Why it was undone at once, in words that follow "it". */
  refused?: string;
  remark?: string;
}

/** The project's files as a stack of edits that can be undone. */
export class Workspace {
  private readonly project: Project;
  private readonly records: Records;
  private readonly rebuildCommand?: string[];
  private readonly edits: { generation: number; changes: FileChange[] }[] = [];
  private generations = 0;
  private unlock?: () => void;

  constructor(project: Project, records: Records, rebuildCommand?: string[]) {
    this.project = project;
    this.records = records;
    this.rebuildCommand = rebuildCommand;
  }

  /** Names the present state of the files. It is 0 until an edit stands, and an undo brings back the earlier number. */
  get generation(): number {
    return this.edits.at(-1)?.generation ?? 0;
  }

  get editedFiles(): string[] {
    return [...new Set(this.edits.flatMap(({ changes }) => changes.map(({ file }) => this.project.name(file))))];
  }

  /** Whether undoing edits can bring this state back. */
  canReturnTo(generation: number): boolean {
    return generation === 0 || this.edits.some((edit) => edit.generation === generation);
  }

  /** Throws a BlockedError unless the implementer can work here. */
  claim(implementer: Pick<Implementer, 'prepare'>): void {
    this.lock();
    implementer.prepare(this.project);
    if (this.rebuildCommand) requireProgram(this.rebuildCommand, this.project.root, 'rebuild');
    if (this.project.editableFiles().length > 0) return;
    throw new BlockedError(
      '"editable" matches no file that may be changed.',
      `Give globs relative to ${this.project.root}. The design, tests and config never count.`,
    );
  }

  release(): void {
    this.unlock?.();
    this.unlock = undefined;
  }

  async edit(implementer: Implementer, task: Task, round: number): Promise<Edit> {
    const list = implementer.confined ? (): string[] => this.project.editableFiles() : this.project.watcher();
    const snapshot = takeSnapshot(list());
    let changes: FileChange[] = [];
    let remark: string | undefined;
    const previous = this.generation;
    try {
      remark = await implementer.edit(task).finally(() => {
        changes = this.withoutBuildOutput(changesSince(snapshot, list()));
        if (changes.length > 0) this.edits.push({ generation: ++this.generations, changes });
        this.records.writeDiff(round, changes);
      });
    } catch (error) {
      this.undoTo(previous);
      throw error;
    }

    const files = changes.map(({ file }) => this.project.name(file));
    const forbidden = changes.filter(({ file, after }) => !this.project.isEditable(file) || after?.link);
    if (forbidden.length > 0) {
      this.undoTo(previous);
      return {
        files,
        refused: `changed ${someOf(forbidden.map(({ file }) => this.project.name(file)))}, not editable`,
      };
    }
    const broken = changes.length > 0 ? await this.tryRebuild(task.signal) : undefined;
    if (!broken) return { files, remark };
    this.records.logError(broken);
    this.undoTo(previous);
    await this.rebuild(task.signal);
    return { files, refused: 'broke the rebuild (see .pdl/error.log)' };
  }

  /** Undoes every edit after `generation`. Returns the files that were left alone because someone changed them since. */
  undoTo(generation: number): string[] {
    const left: string[] = [];
    while (this.generation > generation) {
      const changes = this.edits.pop()?.changes ?? [];
      try {
        this.records.keepUndone(changes);
      } finally {
        left.push(...revert(changes));
      }
    }
    return [...new Set(left)].map((file) => this.project.name(file));
  }

  async rebuild(signal: AbortSignal): Promise<void> {
    const error = await this.tryRebuild(signal);
    if (error) throw error;
  }

  private async tryRebuild(signal: AbortSignal): Promise<Error | undefined> {
    if (!this.rebuildCommand) return undefined;
    const { failure, output } = await runCommand(this.rebuildCommand, { cwd: this.project.root, signal });
    return failure ? new Error(`The "rebuild" command ${failure}.\n\n${output}`) : undefined;
  }

  private withoutBuildOutput(changes: FileChange[]): FileChange[] {
    if (changes.some(({ file }) => file.endsWith('.gitignore'))) return changes;
    const created = changes.filter(({ file, before }) => !before && !this.project.isEditable(file));
    const ignored = new Set(this.project.ignoredByGit(created.map(({ file }) => file)));
    return changes.filter(({ file }) => !ignored.has(file));
  }

  private lock(): void {
    const { folder } = this.records;
    mkdirSync(folder, { recursive: true });
    try {
      // A machine that slept has missed the lock's heartbeat, which is no reason to crash in mid-edit.
      this.unlock = lockfile.lockSync(folder, {
        lockfilePath: join(folder, 'lock'),
        onCompromised: () => {
          this.unlock = undefined;
        },
      });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
      this.records.muted = true;
      throw new BlockedError(
        'Another loop is running in this project.',
        'Wait for it to end. If it was killed, its lock lapses after ten seconds.',
      );
    }
  }
}
