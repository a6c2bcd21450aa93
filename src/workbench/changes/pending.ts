import { join } from 'node:path';
import { z } from 'zod';
import type { Project } from '../../refine/workspace/project.js';
import { type FileChange, sameContent } from '../../refine/workspace/snapshot.js';
import type { Work } from './edit-span.js';
import { readStored, storedChange, storedPath, storeFolder, writeStored } from './stored.js';

export interface PendingFile {
  file: string;
  /** A new one begins wherever someone else has edited in between. */
  steps: FileChange[];
  by: string[];
  mayHoldSaves: boolean;
}

interface Stored {
  schema: 1;
  files: PendingFile[];
  madeFolders: string[];
}

/** The changes that are neither kept nor discarded yet. They outlast the workbench. */
export class Pending {
  /** By name. */
  readonly files: Map<string, PendingFile>;
  madeFolders: string[];
  private readonly path: string;
  private readonly schema: z.ZodType<Stored>;

  constructor(private readonly project: Project) {
    const path = storedPath(project);
    const steps = z.array(storedChange(project));
    const files = z.array(z.object({ file: path, steps, by: z.array(z.string()), mayHoldSaves: z.boolean() }));
    this.schema = z.object({ schema: z.literal(1), files, madeFolders: z.array(path) });
    this.path = join(storeFolder(project), 'pending');
    const stored = readStored(this.path, this.schema);
    this.files = new Map(stored?.files.map((one) => [project.name(one.file), one]));
    this.madeFolders = stored?.madeFolders ?? [];
  }

  add(change: FileChange, { by, mayHoldSaves }: Pick<Work, 'by' | 'mayHoldSaves'>): void {
    const name = this.project.name(change.file);
    const pending = this.files.get(name) ?? { file: change.file, steps: [], by: [], mayHoldSaves };
    const last = pending.steps.at(-1);
    // Two spans that overlap both see the change.
    if (last && sameContent(last.after, change.after) && sameContent(last.before, change.before)) return;
    if (last && sameContent(last.after, change.before)) last.after = change.after;
    else pending.steps.push(change);
    if (!pending.by.includes(by)) pending.by.push(by);
    pending.mayHoldSaves ||= mayHoldSaves;
    this.files.set(name, pending);
  }

  save(): void {
    writeStored(this.path, this.schema, { schema: 1, files: [...this.files.values()], madeFolders: this.madeFolders });
  }
}
