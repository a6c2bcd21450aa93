import { readdirSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { PARTIAL_NAME } from '../../model/write.js';
import { someOf } from '../../report/text.js';
import type { Remains } from './journal.js';
import type { Project } from './project.js';
import type { Shelf } from './shelf.js';
import { type Content, type FileChange, readContent, revert, sameContent, statsOf } from './snapshot.js';

interface Recovery {
  /** The files that were put back. */
  restored: string[];
  /** What to tell the user. */
  notes: string[];
}

/** Undoes what a killed run left unchecked, except in files that were changed or committed since. */
export function recover(remains: Remains, project: Project, shelf: Shelf): Recovery {
  const pathOf = (name: string): string => resolve(project.root, name);
  const finished = remains.edits.map((changes) =>
    changes.map(({ name, ...sides }) => ({ file: pathOf(name), ...sides })),
  );
  const open = sortOutOpenRound(remains, project);
  const journaled = [
    ...finished.flat().map(({ file }) => file),
    ...(remains.open?.files ?? []).map(({ name }) => pathOf(name)),
  ];
  const partial = partialFiles(journaled, remains.since).map((file) => ({ file, after: readContent(file) }));

  const restored = new Set<string>();
  const discarded = new Set<string>();
  for (const changes of [partial, open.byImplementer, ...finished.toReversed()]) {
    // A journal may have been tampered with, so nothing outside the project is written.
    const intact = changes.filter(
      ({ file, after }) => file.startsWith(project.root + sep) && sameContent(readContent(file), after),
    );
    const committed = remains.head === undefined ? [] : project.git.committedSince(remains.head, intact);
    const standing = intact.filter((change) => !committed.includes(change));
    const copies = shelf.keep('undone', standing);
    revert(standing);
    if (changes === partial) continue;
    if (copies) discarded.add(copies);
    for (const { file } of standing) restored.add(file);
  }

  const originals = new Map<string, Content | undefined>();
  for (const { file, before } of [...finished.flat(), ...open.byImplementer, ...open.changedSince]) {
    if (!originals.has(file)) originals.set(file, before);
  }
  const left = [...originals].filter(([file, before]) => !sameContent(readContent(file), before));
  const earlier = left.map(([file, before]) => ({ file, before }));
  const copies = shelf.keep('recovered', earlier);
  const names = (files: string[]): string => someOf(files.map((file) => project.name(file)));
  const notes = [
    restored.size > 0 && `The last run was killed. Undid its unchecked edit of ${names([...restored])}.`,
    discarded.size > 0 && `A copy of the undone edit is in ${someOf([...discarded])}.`,
    left.length > 0 &&
      `Left ${names(left.map(([file]) => file))} alone: it was changed or committed after the last run was killed. It may still hold part of that run's edit.`,
    copies !== undefined && `The content from before that edit is in ${copies}.`,
    open.notKept.length > 0 && `The killed run changed ${names(open.notKept)}, of which no copy was kept.`,
  ];
  return { restored: [...restored], notes: notes.filter((note) => note !== false) };
}

interface OpenRound {
  byImplementer: FileChange[];
  changedSince: FileChange[];
  notKept: string[];
}

function sortOutOpenRound({ open, since, stopped, touched }: Remains, project: Project): OpenRound {
  const round: OpenRound = { byImplementer: [], changedSince: [], notKept: [] };
  if (!open) return round;
  const known = new Map(open.files.map(({ name, before }) => [resolve(project.root, name), before]));
  for (const [file, before] of known) {
    if (touched && touched[file] === undefined) continue;
    const changedAt = statsOf(file)?.ctimeMs;
    // If the watchdog died too, nothing tells who deleted a file. It is put back, since that overwrites nothing.
    const inRound = changedAt === undefined ? !touched?.[file] : changedAt >= since && changedAt <= stopped;
    const after = before && readContent(file);
    if (!before && inRound) round.notKept.push(file);
    if (!sameContent(before, after)) round[inRound ? 'byImplementer' : 'changedSince'].push({ file, before, after });
  }
  for (const file of open.confined ? project.editableFiles() : project.watcher()()) {
    const stats = known.has(file) ? undefined : statsOf(file);
    // Some file systems have no time of birth.
    const isNew = stats && (stats.birthtimeMs || stats.ctimeMs) >= since && stats.ctimeMs <= stopped;
    if (isNew) round.byImplementer.push({ file, after: readContent(file) });
  }
  return round;
}

function partialFiles(files: string[], since: number): string[] {
  const whole = new Set(files);
  const folders = [...new Set(files.map((file) => dirname(file)))].filter((folder) => statsOf(folder)?.isDirectory());
  return folders
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((file) => !whole.has(file) && whole.has(file.match(PARTIAL_NAME)?.[1] ?? ''))
    .filter((file) => (statsOf(file)?.mtimeMs ?? 0) >= since);
}
