import { randomUUID } from 'node:crypto';
import { rmSync, utimes } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { z } from 'zod';
import type { Project } from '../../refine/workspace/project.js';
import { changesSince, type Snapshot, statsOf } from '../../refine/workspace/snapshot.js';
import type { Work } from './edit-span.js';
import { foldersOf } from './folders.js';
import { readStored, storedChange, storedContent, storedPath, storeFolder, writeStored } from './stored.js';

/** The smallest files are kept first. */
const MOST_BYTES = 30e6;
const HEARTBEAT_MS = 200;
/** From the last heartbeat until the watchdog has ended the agent. */
const LAST_WRITE_MS = 1000;

interface Stored {
  schema: 1;
  work: Work;
  /** The files as they were, those that were too much to keep, and the folders. */
  open?: { snapshot: Snapshot; unkept: string[]; folders: string[] };
}

/** Keeps an open span on disk, so that its edits can be listed after a kill. The file's time says when the kill came. */
export class SpanJournal {
  private readonly file: string;
  private heartbeat?: NodeJS.Timeout;

  constructor(private readonly project: Project) {
    this.file = join(storeFolder(project), `${randomUUID()}.span`);
  }

  write(work: Work, before?: { snapshot: Snapshot; folders: string[] }): void {
    const open = before && { ...withinLimit(before.snapshot), folders: before.folders };
    writeStored(this.file, schemaFor(this.project), { schema: 1, work, open });
    this.heartbeat ??= setInterval(() => utimes(this.file, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  }

  clear(): void {
    clearInterval(this.heartbeat);
    if (statsOf(this.file)) rmSync(this.file);
  }
}

/** Hands over the work of each span that a kill has cut short, oldest first. */
export function recoverSpans(project: Project, record: (work: Work) => void): void {
  const files = globSync('*.span', { cwd: storeFolder(project), absolute: true });
  const beatOf = (file: string): number => statsOf(file)?.mtimeMs ?? 0;
  for (const file of files.sort((a, b) => beatOf(a) - beatOf(b))) {
    const stored = readStored(file, schemaFor(project));
    if (stored) record(workUntil(beatOf(file) + LAST_WRITE_MS, stored, project));
    rmSync(file);
  }
}

function workUntil(end: number, { work, open }: Stored, project: Project): Work {
  if (!open) return work;
  const named = work.mayHoldSaves ? undefined : [...open.snapshot.keys()];
  const [unkept, old] = [new Set(open.unkept), new Set(open.folders)];
  const isInTime = (path: string): boolean => (statsOf(path)?.ctimeMs ?? 0) <= end;
  const all = changesSince(open.snapshot, named ?? project.watcher()()).filter(({ file }) => !unkept.has(file));
  // A file that the tool named is listed even if the user has saved it since, with a warning.
  const changes = all.filter(({ file }) => named ?? isInTime(file));
  const folders = foldersOf(project.root, named).filter((one) => !old.has(one));
  return {
    by: work.by,
    mayHoldSaves: work.mayHoldSaves || !changes.every(({ file }) => isInTime(file)),
    changes: [...work.changes, ...changes],
    madeFolders: [...work.madeFolders, ...folders.filter(isInTime)],
  };
}

function withinLimit(all: Snapshot): { snapshot: Snapshot; unkept: string[] } {
  const snapshot: Snapshot = new Map();
  const unkept: string[] = [];
  let room = MOST_BYTES;
  for (const [file, content] of [...all].sort(([, a], [, b]) => (a?.bytes.length ?? 0) - (b?.bytes.length ?? 0))) {
    room -= content?.bytes.length ?? 0;
    if (room >= 0) snapshot.set(file, content);
    else unkept.push(file);
  }
  return { snapshot, unkept };
}

function schemaFor(project: Project): z.ZodType<Stored> {
  const path = storedPath(project);
  const paths = z.array(path);
  const changes = z.array(storedChange(project));
  return z.object({
    schema: z.literal(1),
    work: z.object({ by: z.string(), mayHoldSaves: z.boolean(), changes, madeFolders: paths }),
    open: z.object({ snapshot: z.map(path, storedContent), unkept: paths, folders: paths }).optional(),
  });
}
