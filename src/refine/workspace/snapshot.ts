import { lstatSync, mkdirSync, readFileSync, readlinkSync, rmSync, type Stats, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { BlockedError } from '../../model/errors.js';
import { writeWhole } from '../../model/write.js';

const MAX_MEGABYTES = 1000;

/** A file's bytes, or a link's target. */
export interface Content {
  bytes: Buffer;
  mode: number;
  link: boolean;
}

/** `before` is absent for a file that was created, and `after` for one that was deleted. */
export interface FileChange {
  file: string;
  before?: Content;
  after?: Content;
}

export type Snapshot = Map<string, Content | undefined>;

export function takeSnapshot(files: string[]): Snapshot {
  const size = files.reduce((total, file) => total + (statsOf(file)?.size ?? 0), 0);
  if (size > MAX_MEGABYTES * 1e6) {
    throw new BlockedError(
      `The project's files hold over ${MAX_MEGABYTES} MB, too much to keep for undoing a round.`,
      'Have git ignore the large folders.',
    );
  }
  return new Map(files.map((file) => [file, readContent(file)]));
}

export function changesSince(snapshot: Snapshot, filesNow: string[]): FileChange[] {
  return [...new Set([...snapshot.keys(), ...filesNow])].flatMap((file) => {
    const [before, after] = [snapshot.get(file), readContent(file)];
    return sameContent(before, after) ? [] : [{ file, before, after }];
  });
}

/** Puts files back, except those that someone has changed again since. Returns these. */
export function revert(changes: FileChange[]): string[] {
  const movedOn = changes.filter(({ file, after }) => !sameContent(readContent(file), after));
  const undoable = changes.filter((change) => !movedOn.includes(change));
  // New files go first: one of them may stand where a folder has to come back.
  for (const { file, before, after } of undoable) if (after && (!before || before.link || after.link)) rmSync(file);
  for (const { file, before } of undoable) if (before) writeContent(file, before);
  return movedOn.map(({ file }) => file);
}

function writeContent(file: string, { bytes, mode, link }: Content): void {
  mkdirSync(dirname(file), { recursive: true });
  if (statsOf(file)?.isDirectory()) rmSync(file, { recursive: true });
  if (link) symlinkSync(bytes, file);
  else writeWhole(file, bytes, { mode });
}

export function readContent(file: string): Content | undefined {
  const stats = statsOf(file);
  if (stats?.isSymbolicLink()) return { bytes: readlinkSync(file, 'buffer'), mode: 0, link: true };
  return stats?.isFile() ? { bytes: readFileSync(file), mode: stats.mode, link: false } : undefined;
}

export function statsOf(file: string): Stats | undefined {
  try {
    return lstatSync(file);
  } catch {
    return undefined;
  }
}

export function sameContent(a: Content | undefined, b: Content | undefined): boolean {
  return a && b ? a.mode === b.mode && a.bytes.equals(b.bytes) : a === b;
}
