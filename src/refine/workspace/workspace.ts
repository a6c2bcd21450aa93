import { join } from 'node:path';
import { BlockedError } from '../../model/errors.js';
import { someOf } from '../../report/text.js';
import type { Implementer, Task } from '../implementers/implementer.js';
import { type LoopOptions, roundTimeout } from '../options.js';
import { requireProgram, runCommand } from '../processes/command.js';
import { withinLimit } from '../processes/time-limit.js';
import type { Records } from '../records/records.js';
import { Journal } from './journal.js';
import { takeLock } from './lock.js';
import type { Project } from './project.js';
import { recover } from './recovery.js';
import { changesSince, type FileChange, readContent, revert, type Snapshot, takeSnapshot } from './snapshot.js';

interface EditResult {
  /** The files that were changed, by their names in the project. */
  files: string[];
  /** Why it was undone at once, in words that follow "it". */
  refused?: string;
  remark?: string;
}

/** The project's files as a stack of edits that can be undone, after a crash too. */
export class Workspace {
  private readonly journal: Journal;
  private readonly edits: { generation: number; round: number; changes: FileChange[] }[] = [];
  private generations = 0;
  /** The edits after this generation are in the journal, and the next run would undo them. */
  private confirmed = 0;
  private isBuildStale = false;
  private unlock?: () => void;

  /** @param note Tells the user where work that may be theirs has gone. */
  constructor(
    private readonly project: Project,
    private readonly records: Records,
    private readonly options: LoopOptions,
    private readonly note: (text: string) => void,
  ) {
    this.journal = new Journal(project, join(records.folder, 'journal'));
  }

  /** Names the present state of the files. It is 0 until an edit stands, and an undo brings back the earlier number. */
  get generation(): number {
    return this.edits.at(-1)?.generation ?? 0;
  }

  get editedFiles(): string[] {
    return [...new Set(this.edits.flatMap(({ changes }) => this.namesOf(changes)))];
  }

  /** Whether undoing edits can bring this state back. */
  canReturnTo(generation: number): boolean {
    return generation === 0 || this.edits.some((edit) => edit.generation === generation);
  }

  /** Locks the project and clears up after a killed run. Throws a BlockedError if nothing here can be trusted. */
  claim(): void {
    this.unlock = takeLock(this.records.folder);
    if (!this.unlock) {
      this.records.muted = true;
      throw new BlockedError(
        'Another loop is running in this project.',
        'Wait for it to end. If you are sure that none is, delete .pdl/lock.',
      );
    }
    // A person may have edited the source during the pause.
    this.isBuildStale = this.options.resume === true;
    const remains = this.journal.read();
    if (!remains) return;
    const { restored, notes } = recover(remains, this.project, this.records);
    this.journal.clear();
    this.isBuildStale = true;
    for (const note of notes) this.note(note);
    const loaded = restored.filter((file) => this.project.isGuarded(file)).map((file) => this.project.name(file));
    if (loaded.length === 0) return;
    throw new BlockedError(
      `This run had loaded ${someOf(loaded)} as a killed run left it. It is restored now.`,
      'Run it again.',
    );
  }

  /** Throws a BlockedError unless edits can be made here. */
  prepare(): void {
    if (this.options.rebuild) requireProgram(this.options.rebuild, this.project.root, 'rebuild');
    if (this.project.editableFiles().length > 0) return;
    throw new BlockedError(
      '"editable" matches no file that may be changed.',
      `Give globs relative to ${this.project.root}. The design, tests and config never count.`,
    );
  }

  release(): void {
    this.journal.close();
    this.unlock?.();
    this.unlock = undefined;
  }

  async edit(implementer: Implementer, task: Task, round: number): Promise<EditResult> {
    const previous = this.generation;
    const { changes, remark } = await this.attempt(implementer, task, round).catch((error: unknown) => {
      this.undoTo(previous);
      throw error;
    });

    const files = this.namesOf(changes);
    const forbidden = changes.filter(({ file, after }) => !this.project.isEditable(file) || after?.link);
    if (forbidden.length > 0) {
      this.undoTo(previous);
      await this.rebuild(task.signal);
      return { files, refused: `changed ${someOf(this.namesOf(forbidden))}, not editable` };
    }
    // An agent may have edited the build itself, which is not watched.
    this.isBuildStale ||= changes.length > 0 || !implementer.confined;
    const broken = await this.tryRebuild(task.signal);
    if (!broken) return { files, remark };
    this.records.logError(broken);
    this.undoTo(previous);
    await this.rebuild(task.signal);
    return { files, refused: 'broke the rebuild (see .pdl/error.log)' };
  }

  /** Lets the edits up to this generation stand if the process dies. */
  confirm(generation: number): void {
    if (this.confirmed === generation) return;
    this.confirmed = generation;
    this.updateJournal();
  }

  /** Undoes every edit after `generation`, but for files that someone has changed since. */
  undoTo(generation: number): void {
    this.confirm(Math.min(this.confirmed, generation));
    for (let last = this.edits.at(-1); last && last.generation > generation; last = this.edits.at(-1)) {
      const copies = this.records.keepCopies('undone', 'after', last.changes);
      const left = revert(last.changes).map((file) => this.project.name(file));
      this.edits.pop();
      this.updateJournal();
      this.records.markUndone(last.round);
      this.isBuildStale = true;
      if (copies) this.note(`The undone files, with anything that you saved in that round, are in ${copies}.`);
      if (left.length > 0) this.note(`Left ${someOf(left)} alone: someone else has changed it since.`);
    }
  }

  /** Runs the user's `rebuild` command if the files have changed since it last ran. */
  async rebuild(signal: AbortSignal): Promise<void> {
    const error = await this.tryRebuild(signal);
    if (error) throw error;
  }

  /** However the implementer ends, what it changed is on the stack afterwards. */
  private async attempt(
    implementer: Implementer,
    task: Task,
    round: number,
  ): Promise<{ changes: FileChange[]; remark?: string }> {
    const list = implementer.confined ? (): string[] => this.project.editableFiles() : this.project.watcher();
    const snapshot = takeSnapshot(list());
    await this.journal.open(this.unconfirmed(), snapshot, implementer.confined);
    let changes: FileChange[] = [];
    const limit = { what: `The implementer "${implementer.name}"`, limit: roundTimeout(this.options) };
    const announced: Snapshot = new Map();
    const beforeWrite = (file: string): void => {
      if (!announced.has(file)) announced.set(file, readContent(file));
    };
    const work = withinLimit({ ...limit, signal: task.signal }, (signal) =>
      implementer.edit({ ...task, signal, beforeWrite }),
    );
    const remark = await work.finally(() => {
      changes = implementer.announcesWrites
        ? changesSince(announced, [])
        : this.withoutBuildOutput(changesSince(snapshot, list()));
      if (changes.length > 0) this.edits.push({ generation: ++this.generations, round, changes });
      this.journal.keep(this.unconfirmed());
      this.records.writeDiff(round, changes);
    });
    return { changes, remark };
  }

  private async tryRebuild(signal: AbortSignal): Promise<Error | undefined> {
    const { rebuild } = this.options;
    if (!rebuild || !this.isBuildStale) return undefined;
    const limit = { what: 'The "rebuild" command', limit: roundTimeout(this.options), signal };
    const run = (stop: AbortSignal): ReturnType<typeof runCommand> =>
      runCommand(rebuild, { cwd: this.project.root, signal: stop });
    this.isBuildStale = false;
    const { failure, output } = await withinLimit(limit, run).catch((error: unknown) => {
      this.isBuildStale = signal.aborted;
      throw error;
    });
    return failure ? new Error(`The "rebuild" command ${failure}.\n\n${output}`) : undefined;
  }

  /** A round whose changes could not be listed stays open in the journal, for the next run to undo. */
  private updateJournal(): void {
    if (!this.journal.isOpen) this.journal.keep(this.unconfirmed());
  }

  private unconfirmed(): FileChange[][] {
    return this.edits.filter(({ generation }) => generation > this.confirmed).map(({ changes }) => changes);
  }

  private withoutBuildOutput(changes: FileChange[]): FileChange[] {
    if (changes.some(({ file }) => file.endsWith('.gitignore'))) return changes;
    const created = changes.filter(({ file, before }) => !before && !this.project.isEditable(file));
    const ignored = new Set(this.project.ignoredByGit(created.map(({ file }) => file)));
    return changes.filter(({ file }) => !ignored.has(file));
  }

  private namesOf(changes: FileChange[]): string[] {
    return changes.map(({ file }) => this.project.name(file));
  }
}
