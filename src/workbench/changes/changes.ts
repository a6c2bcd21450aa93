import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../model/errors.js';
import type { DesignResult } from '../../model/result.js';
import type { Project } from '../../refine/workspace/project.js';
import { realPathIn } from '../../refine/workspace/secrets.js';
import { Shelf } from '../../refine/workspace/shelf.js';
import { type FileChange, readContent, revert, sameContent, statsOf } from '../../refine/workspace/snapshot.js';
import { someOf } from '../../report/text.js';
import type { ChangedFile } from '../state.js';
import { diffOf, effectOn } from './describe.js';
import { EditSpan } from './edit-span.js';
import { unpick } from './unpick.js';

interface Seen {
  address: string;
  result: DesignResult;
}

interface Pending {
  file: string;
  /** A new one begins wherever someone else has edited in between. */
  steps: FileChange[];
  by: Set<string>;
  mayHoldSaves: boolean;
  before?: Seen;
  after?: Seen;
}

/** What agents and the loop have changed, held apart from the user's own edits until it is kept or discarded. */
export class Changes {
  private readonly pending = new Map<string, Pending>();
  private latest?: Seen;

  constructor(
    private readonly project: Project,
    private readonly onRecord: () => void,
  ) {}

  get isEmpty(): boolean {
    return this.pending.size === 0;
  }

  /** Until the span ends, what happens to the file at `path` or else to the whole folder is the work of `by`. */
  begin(by: string, path?: string): EditSpan {
    const { project, latest: before } = this;
    const named = path === undefined ? undefined : [realPathIn(project, path) ?? []].flat();
    const list = named ? (): string[] => named : project.watcher();
    return new EditSpan(list, (all, only) => {
      const changes = all.filter(({ file }) => only?.includes(project.name(file)) ?? true);
      for (const change of changes) this.record(change, by, before, !named);
      if (changes.length > 0) this.onRecord();
    });
  }

  /** The first verdict after a change is its effect. */
  seen(address: string, result: DesignResult): void {
    this.latest = { address, result };
    for (const one of this.pending.values()) if (one.before?.address === address) one.after ??= this.latest;
  }

  /** Forgets a change that is no longer in its file, so that a later edit of those lines is the user's alone. */
  list(): ChangedFile[] {
    return [...this.pending].flatMap(([name, { file, steps, by, mayHoldSaves, before, after }]): ChangedFile | [] => {
      const now = readContent(file);
      const without = unpick(steps, now);
      if (without && sameContent(without.content, now)) {
        this.pending.delete(name);
        return [];
      }
      const [was, is] = without ? [without.content, now] : [steps[0]?.before, steps.at(-1)?.after];
      return {
        name,
        by: [...by],
        status: was ? (is ? 'edited' : 'deleted') : 'created',
        ...diffOf(name, was, is),
        isEntangled: !without,
        mayHoldSaves,
        effect: before && after && effectOn(name, before.result, after.result),
      };
    });
  }

  keep(names: string[]): void {
    for (const name of names) this.pending.delete(name);
  }

  /** Discards those that it can, and throws for the others. */
  discard(names: string[]): void {
    const chosen = names.flatMap((name): FileChange | [] => {
      const { file, steps = [] } = this.pending.get(name) ?? {};
      // One of its folders may have become a link since.
      if (!file || realPathIn(this.project, dirname(file)) !== dirname(file)) return [];
      const after = readContent(file);
      const without = unpick(steps, after);
      return without ? { file, before: without.content, after } : [];
    });
    const going = new Set(chosen.flatMap(({ file, before }) => (before ? [] : file)));
    // A file that comes back replaces any folder of its name.
    const undoable = chosen.filter(({ file }) => filesUnder(file).every((one) => going.has(one)));
    new Shelf(this.project.root).keep('undone', undoable);
    const movedOn = revert(undoable);
    this.keep(undoable.flatMap(({ file }) => (movedOn.includes(file) ? [] : this.project.name(file))));
    const left = names.filter((name) => this.pending.has(name));
    if (left.length > 0) throw new InputError(`Left ${someOf(left)} alone: discarding would undo your own edits too.`);
  }

  private record(change: FileChange, by: string, before: Seen | undefined, mayHoldSaves: boolean): void {
    const name = this.project.name(change.file);
    const pending: Pending = this.pending.get(name) ?? {
      file: change.file,
      steps: [],
      by: new Set(),
      mayHoldSaves,
      before,
    };
    const last = pending.steps.at(-1);
    // Two spans that overlap both see the change.
    if (last && sameContent(last.after, change.after) && sameContent(last.before, change.before)) return;
    if (last && sameContent(last.after, change.before)) last.after = change.after;
    else pending.steps.push(change);
    pending.by.add(by);
    pending.mayHoldSaves ||= mayHoldSaves;
    pending.after = undefined;
    this.pending.set(name, pending);
  }
}

function filesUnder(path: string): string[] {
  if (!statsOf(path)?.isDirectory()) return [];
  const entries = readdirSync(path, { recursive: true, withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? [] : join(entry.parentPath, entry.name)));
}
