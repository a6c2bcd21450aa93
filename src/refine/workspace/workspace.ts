import { join } from 'node:path';
import { BlockedError } from '../../model/errors.js';
import { someOf } from '../../report/text.js';
import { IrreversibleError } from '../ending.js';
import type { Account, Implementer, Task } from '../implementers/implementer.js';
import { type LoopOptions, roundTimeout } from '../options.js';
import { requireProgram, runCommand } from '../processes/command.js';
import { withinLimit } from '../processes/time-limit.js';
import type { Records } from '../records/records.js';
import { foldersMadeFor, removeEmpty } from './folders.js';
import { type Edit, Journal } from './journal.js';
import { takeLock } from './lock.js';
import { watchOutside } from './outside.js';
import type { Project } from './project.js';
import { recover } from './recovery.js';
import { Shelf } from './shelf.js';
import {
  changesSince,
  type FileChange,
  readContent,
  revert,
  type Snapshot,
  sameContent,
  takeSnapshot,
} from './snapshot.js';

export interface EditResult extends Account {
  /** The files that were changed, by their names in the project. */
  files: string[];
  /** Why it was undone without a check, as the rest of a sentence that starts with "it". */
  refused?: string;
}

/** The project's files as a stack of edits that can be undone, after a crash too. */
export class Workspace {
  readonly shelf: Shelf;
  private readonly journal: Journal;
  private readonly edits: (Edit & { generation: number; round: number; madeFolders: string[] })[] = [];
  /** What an undo had to leave as the edit made it. */
  private readonly stuck = new Set<string>();
  private generations = 0;
  /** The edits after this generation are still in the journal, so the next run would undo them after a kill. */
  private confirmed = 0;
  private isBuildStale = false;
  private unlock?: () => void;

  /** @param note Tells the user where work that may be theirs has gone. */
  constructor(
    private readonly project: Project,
    private readonly records: Records,
    private readonly options: LoopOptions,
    private readonly note: (text: string, round?: number) => void,
  ) {
    this.shelf = new Shelf(project.root);
    this.journal = new Journal(project, join(records.folder, 'journal'));
  }

  /** The number of the present state of the files. It is 0 before the first edit, and an undo brings back the earlier number. */
  get generation(): number {
    return this.edits.at(-1)?.generation ?? 0;
  }

  get editedFiles(): string[] {
    return [...new Set([...this.edits.flatMap(({ changes }) => this.namesOf(changes)), ...this.stuck])];
  }

  /** The round in which the first edit after this state was made. */
  roundAfter(generation: number): number | undefined {
    return this.edits.find((edit) => edit.generation > generation)?.round;
  }

  /** Whether undoing edits can bring this state back. */
  canReturnTo(generation: number): boolean {
    return generation === 0 || this.edits.some((edit) => edit.generation === generation);
  }

  /** Locks the project and clears up after a killed run. Throws a BlockedError if this run must not go on. */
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
    const { restored, notes } = recover(remains, this.project, this.shelf);
    this.journal.clear();
    this.isBuildStale = true;
    for (const note of notes) this.note(note);
    const loaded = restored.filter((file) => this.project.isGuarded(file)).map((file) => this.project.name(file));
    if (loaded.length === 0) return;
    throw new BlockedError(
      `A killed run had changed ${someOf(loaded)}. That is undone now, but this run had loaded the changed version.`,
      'Run it again.',
    );
  }

  /** Throws a BlockedError unless edits can be made here. */
  prepare(): void {
    if (this.options.rebuild) requireProgram(this.options.rebuild, this.project.root, 'rebuild');
    if (this.project.editableFiles().length > 0) return;
    throw new BlockedError(
      '"editable" matches no file that may be changed.',
      `Give globs relative to ${this.project.root}. The design, tests, config and read-only files never count.`,
    );
  }

  release(): void {
    this.journal.close();
    this.unlock?.();
    this.unlock = undefined;
  }

  /** Throws an IrreversibleError for an edit that may not stand and can't be undone. */
  async edit(implementer: Implementer, task: Task, round: number): Promise<EditResult> {
    const previous = this.generation;
    const changedOutside = implementer.confined ? (): string[] => [] : watchOutside(this.project);
    const requireInside = (): void => {
      const names = someOf(changedOutside().map((file) => this.project.name(file)));
      if (!names) return;
      const next = `Look over ${names}, and put back by hand what is not yours.`;
      throw new IrreversibleError(`changed ${names}, which a link leads to outside the project`, next);
    };
    const refuse = async (files: string[], refused: string): Promise<EditResult> => {
      const isUndone = this.undoTo(previous);
      await this.rebuild(task.signal);
      if (!isUndone) throw new IrreversibleError(refused);
      return { files, refused };
    };

    const attempt = this.attempt(implementer, task, round).finally(requireInside);
    const { changes, account } = await attempt.catch((error: unknown) => {
      const hasEdited = this.generation > previous;
      const isUndone = this.undoTo(previous);
      if (error instanceof IrreversibleError) throw error;
      if (!isUndone) throw new IrreversibleError('was not finished');
      if (hasEdited) this.note('Undid the edit: it was not finished.');
      throw error;
    });

    const files = this.namesOf(changes);
    const forbidden = changes.filter((change) => !this.isAllowed(change));
    if (forbidden.length > 0)
      return refuse(files, `changed ${someOf(this.namesOf(forbidden))}, which may not be edited`);
    // An agent may have edited the build itself, which is not watched.
    this.isBuildStale ||= changes.length > 0 || !implementer.confined;
    const broken = await this.tryRebuild(task.signal);
    if (!broken) return { ...account, files };
    this.records.logError(broken);
    return refuse(files, 'broke the rebuild (see .pdl/error.log)');
  }

  /** Takes the edits up to this generation out of the journal, so that they are kept if the process dies. */
  confirm(generation: number): void {
    if (this.confirmed === generation) return;
    this.confirmed = generation;
    this.updateJournal();
  }

  /** Undoes every edit after `generation`, except in files changed or committed since. Returns false if it left any. */
  undoTo(generation: number): boolean {
    this.confirm(Math.min(this.confirmed, generation));
    let isWhole = true;
    for (let last = this.edits.at(-1); last && last.generation > generation; last = this.edits.at(-1)) {
      const pending = last.changes.filter(({ file, before }) => !sameContent(readContent(file), before));
      const committed = this.project.git.committedSince(last.head, pending);
      const undoable = pending.filter((change) => !committed.includes(change));
      const copies = this.shelf.keep('undone', undoable);
      const movedOn = revert(undoable).map((file) => this.project.name(file));
      removeEmpty(last.madeFolders);
      this.edits.pop();
      this.updateJournal();
      const isPutBack = movedOn.length + committed.length === 0;
      this.records.markUndone(last.round, isPutBack);
      this.isBuildStale = true;
      const notes = [
        copies && `Copied the edited files, with anything that you saved meanwhile, to ${copies}.`,
        movedOn.length > 0 && `Left ${someOf(movedOn)} alone: someone else has changed it since.`,
        committed.length > 0 && `Left ${someOf(this.namesOf(committed))} alone: it has been committed since.`,
      ];
      for (const note of notes) if (note) this.note(note, last.round);
      for (const name of [...movedOn, ...this.namesOf(committed)]) this.stuck.add(name);
      isWhole &&= isPutBack;
    }
    return isWhole;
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
  ): Promise<{ changes: FileChange[]; account: Account }> {
    const list = implementer.confined ? (): string[] => this.project.editableFiles() : this.project.watcher();
    const snapshot = takeSnapshot(list());
    const head = this.project.git.head();
    const startedAt = Date.now();
    await this.journal.open(this.unconfirmed(), snapshot, implementer.confined, head);
    let changes: FileChange[] = [];
    const limit = { what: `The implementer "${implementer.name}"`, limit: roundTimeout(this.options) };
    const announced: Snapshot = new Map();
    const beforeWrite = (file: string): void => {
      if (!announced.has(file)) announced.set(file, readContent(file));
    };
    const work = withinLimit({ ...limit, signal: task.signal }, (signal) =>
      implementer.edit({ ...task, signal, beforeWrite }),
    );
    const account = await work.finally(() => {
      changes = implementer.announcesWrites
        ? changesSince(announced, [])
        : this.withoutCommits(head, this.withoutBuildOutput(changesSince(snapshot, list())));
      const madeFolders = foldersMadeFor(changes, this.project.root, startedAt);
      if (changes.length > 0) this.edits.push({ generation: ++this.generations, round, changes, head, madeFolders });
      this.journal.keep(this.unconfirmed());
      this.records.writeDiff(round, changes);
    });
    return { changes, account };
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

  private unconfirmed(): Edit[] {
    return this.edits.filter(({ generation }) => generation > this.confirmed);
  }

  private isAllowed({ file, before, after }: FileChange): boolean {
    const wasOpen = !before || (!before.link && !this.project.marksReadOnly(before.mode));
    return wasOpen && !after?.link && this.project.isEditable(file);
  }

  /** What was committed outside `editable` during a round is the user's work, unless the verdict rests on it. */
  private withoutCommits(head: string, changes: FileChange[]): FileChange[] {
    const others = changes.filter(({ file }) => !this.project.isEditable(file) && !this.project.isProtected(file));
    const committed = this.project.git.committedSince(head, others);
    if (committed.length > 0)
      this.note(`Left ${someOf(this.namesOf(committed))} alone: it was committed during the round.`);
    return changes.filter((change) => !committed.includes(change));
  }

  private withoutBuildOutput(changes: FileChange[]): FileChange[] {
    if (changes.some(({ file }) => file.endsWith('.gitignore'))) return changes;
    const created = changes.filter(({ file, before }) => !before && !this.project.isEditable(file));
    const ignored = new Set(this.project.git.ignoredAmong(created.map(({ file }) => file)));
    return changes.filter(({ file }) => !ignored.has(file));
  }

  private namesOf(changes: FileChange[]): string[] {
    return changes.map(({ file }) => this.project.name(file));
  }
}
