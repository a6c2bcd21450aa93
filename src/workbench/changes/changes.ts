import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../model/errors.js';
import type { DesignResult } from '../../model/result.js';
import { removeEmpty } from '../../refine/workspace/folders.js';
import type { Project } from '../../refine/workspace/project.js';
import { realPathIn } from '../../refine/workspace/secrets.js';
import { Shelf } from '../../refine/workspace/shelf.js';
import {
  type Content,
  type FileChange,
  readContent,
  revert,
  sameContent,
  statsOf,
} from '../../refine/workspace/snapshot.js';
import { someOf } from '../../report/text.js';
import type { ChangedFile, Discard } from '../state.js';
import { diffOf } from './describe.js';
import { EditSpan, type Work } from './edit-span.js';
import { Effects } from './effects.js';
import { holdsAny } from './folders.js';
import { Pending, type PendingFile } from './pending.js';
import { recoverSpans } from './span-journal.js';
import { unpick } from './unpick.js';

const KEPT_DISCARDS = 20;

/** What agents and the loop have changed, held apart from the user's own edits until it is kept or discarded. */
export class Changes {
  private readonly pending: Pending;
  private readonly effects = new Effects();
  private readonly spans = new Set<EditSpan>();
  /** Each file as the last check saw it or the agent left it, by name. Other content means that someone else saved it. */
  private readonly accounted = new Map<string, Content | undefined>();
  /** Reported by the watch, and not yet told apart from the agent's edits. */
  private readonly saves = new Set<string>();
  /** Oldest first. The one step of each file is the discard itself. */
  private discarded: { id: number; files: PendingFile[]; folders: string[] }[] = [];
  private count = 0;
  private hasMissedVerdict = false;

  constructor(
    private readonly project: Project,
    private readonly onRecord: () => void,
  ) {
    this.pending = new Pending(project);
    recoverSpans(project, (work) => this.record(work));
  }

  get isEmpty(): boolean {
    return this.pending.files.size === 0;
  }

  /** Those that can be undone, newest first. */
  get discards(): Discard[] {
    return this.discarded.map(({ id, files }) => ({ id, names: this.namesOf(files) })).reverse();
  }

  /** Until the span ends, what happens to the file at `path` or else to the whole folder is the work of `by`. */
  begin(by: string, path?: string): EditSpan {
    const span = new EditSpan(this.project, { by, path }, (work) => {
      this.spans.delete(span);
      this.record(work);
      if (work.changes.length > 0 || this.hasMissedVerdict) this.onRecord();
    });
    this.spans.add(span);
    return span;
  }

  /** These files have been saved, by whomever. While a span is open, it is too early to tell. */
  noticeSaves(names: string[]): void {
    for (const name of names) this.saves.add(name);
    if (this.spans.size > 0) return;
    for (const name of this.saves) {
      const now = this.accounted.has(name) && readContent(resolve(this.project.root, name));
      if (now === false || !sameContent(now, this.accounted.get(name))) this.effects.savedByOther(name);
    }
    this.saves.clear();
  }

  /** A verdict that comes in the middle of an edit is not credited to it. */
  seen(address: string, result: DesignResult): void {
    this.hasMissedVerdict = this.spans.size > 0;
    if (this.hasMissedVerdict) return;
    this.noticeSaves([]);
    this.effects.seen(address, result);
    this.accounted.clear();
    for (const [name, { file }] of this.pending.files) this.accounted.set(name, readContent(file));
  }

  /** Forgets a change that is no longer in its file, so that a later edit of those lines is the user's alone. */
  list(): ChangedFile[] {
    const all = [...this.pending.files].map(([name, one]) => {
      const now = readContent(one.file);
      const without = unpick(one.steps, now);
      return { ...one, name, now, without, isGone: without && sameContent(without.content, now) };
    });
    this.unlist(this.namesOf(all.filter(({ isGone }) => isGone)), true);
    return all.flatMap(({ name, steps, by, mayHoldSaves, now, without, isGone }): ChangedFile | [] => {
      if (isGone) return [];
      const [was, is] = without ? [without.content, now] : [steps[0]?.before, steps.at(-1)?.after];
      const status = was ? (is ? 'edited' : 'deleted') : 'created';
      const effect = this.effects.of(name);
      return { name, by, status, ...diffOf(name, was, is), isEntangled: !without, mayHoldSaves, effect };
    });
  }

  keep(names: string[]): void {
    const { pending } = this;
    const staying = [...pending.files].flatMap(([name, { file }]) => (names.includes(name) ? [] : file));
    pending.madeFolders = pending.madeFolders.filter((folder) => holdsAny(folder, staying));
    this.unlist(names, false);
  }

  /** Discards those that it can, and throws for the others. */
  discard(names: string[]): void {
    const { pending } = this;
    const files = this.takeOut(names.flatMap((name) => pending.files.get(name) ?? []));
    const paths = files.map(({ file }) => file);
    const isLast = files.length === pending.files.size;
    const folders = pending.madeFolders.filter((folder) => (isLast || holdsAny(folder, paths)) && this.isOwn(folder));
    removeEmpty(folders);
    pending.madeFolders = pending.madeFolders.filter(statsOf);
    this.unlist(this.namesOf(files), true);
    if (files.length > 0)
      this.discarded = [...this.discarded, { id: ++this.count, files, folders }].slice(-KEPT_DISCARDS);
    const left = names.filter((name) => pending.files.has(name));
    if (left.length > 0) throw new InputError(`Left ${someOf(left)} alone: discarding would undo your own edits too.`);
  }

  /** Brings back what it can of a discard as pending changes, and throws for the rest. */
  restore(id: number): void {
    const discard = this.discarded.find((one) => one.id === id);
    if (!discard) throw new InputError('That discard can no longer be undone here. Its files are in .pdl/undone.');
    const back = this.takeOut(discard.files);
    for (const { by, mayHoldSaves, steps } of back) {
      for (const one of by) this.record({ by: one, mayHoldSaves, changes: steps, madeFolders: discard.folders });
    }
    discard.files = discard.files.filter(({ file }) => !back.some((one) => one.file === file));
    this.discarded = this.discarded.filter(({ files }) => files.length > 0);
    if (discard.files.length === 0) return;
    const left = someOf(this.namesOf(discard.files));
    throw new InputError(`Left ${left} alone: the same lines have changed since. The copies are in .pdl/undone.`);
  }

  /** Takes their steps out of the files where that is possible. Returns these, each with what was done as its step. */
  private takeOut(files: PendingFile[]): PendingFile[] {
    const chosen = files.flatMap(({ file, steps }): FileChange | [] => {
      if (!this.isOwn(dirname(file))) return [];
      const after = readContent(file);
      const without = unpick(steps, after);
      return without ? { file, before: without.content, after } : [];
    });
    const going = new Set(chosen.flatMap(({ file, before }) => (before ? [] : file)));
    // A file that comes back replaces any folder of its name.
    const undoable = chosen.filter(({ file }) => filesUnder(file).every((one) => going.has(one)));
    new Shelf(this.project.root).keep('undone', undoable);
    const movedOn = revert(undoable);
    return files.flatMap((one) => {
      const undone = undoable.find(({ file }) => file === one.file && !movedOn.includes(file));
      return undone ? { ...one, steps: [{ file: one.file, before: undone.after, after: undone.before }] } : [];
    });
  }

  /** It may have become a link since, or one above it. */
  private isOwn(folder: string): boolean {
    return realPathIn(this.project, folder) === folder;
  }

  private record(work: Work): void {
    const { pending, effects, accounted } = this;
    for (const change of work.changes) {
      const name = this.project.name(change.file);
      const isForeign = [change.before, change.after].every((side) => !sameContent(side, accounted.get(name)));
      if (accounted.has(name) && isForeign) effects.savedByOther(name);
      accounted.set(name, change.after);
      effects.editedByAgent(name);
      pending.add(change, work);
    }
    pending.madeFolders = [...new Set([...pending.madeFolders, ...work.madeFolders])];
    if (work.changes.length + work.madeFolders.length > 0) pending.save();
  }

  private unlist(names: string[], isUndone: boolean): void {
    for (const name of names) if (this.pending.files.delete(name)) this.effects.forget(name, isUndone);
    if (names.length > 0) this.pending.save();
  }

  private namesOf(files: PendingFile[]): string[] {
    return files.map(({ file }) => this.project.name(file));
  }
}

function filesUnder(path: string): string[] {
  if (!statsOf(path)?.isDirectory()) return [];
  const entries = readdirSync(path, { recursive: true, withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? [] : join(entry.parentPath, entry.name)));
}
