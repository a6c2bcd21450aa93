import { existsSync, realpathSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { isOwnOutput } from '../refine/workspace/own-output.js';
import type { Project } from '../refine/workspace/project.js';
import { isSecret, realPathIn } from '../refine/workspace/secrets.js';
import { statsOf } from '../refine/workspace/snapshot.js';
import type { FileText } from './state.js';

const MOST_BYTES = 1_000_000;
/** The chat, copies of undone files, and files that may have our printed address in them, as our standard output does. */
const PRIVATE = /(^|\/)\.pdl\/|\.(log|out)$/i;

/** The file that a name leads to, unless that is outside the folder, holds secrets, or is no file. */
export function fileIn(project: Project, name: string): string | undefined {
  const file = name.includes('\0') ? undefined : realPathIn(project, name);
  if (!file || [name, project.name(file)].some((one) => isSecret(one) || PRIVATE.test(one))) return undefined;
  return statsOf(file)?.isFile() && !isOwnOutput(file) ? file : undefined;
}

/** One of the design's own files, which may lie outside the folder. */
export function designFileIn(project: Project, designFiles: string[], name: string): string | undefined {
  const file = designFiles.find((one) => project.name(one) === name);
  return file && existsSync(file) && !isSecret(basename(realpathSync(file))) ? file : undefined;
}

/** Without what git ignores and what tools generate. */
export function listFiles(project: Project): string[] {
  const names = project
    .watcher()()
    .map((file) => project.name(file));
  return names.filter((name) => fileIn(project, name)).sort();
}

export async function readText(file: string): Promise<FileText> {
  const isLarge = (statsOf(file)?.size ?? 0) > MOST_BYTES;
  return isLarge ? { unshown: 'It is over 1 MB.' } : textOf(await readFile(file));
}

export function textOf(bytes: Buffer): FileText {
  if (bytes.length > MOST_BYTES) return { unshown: 'It is over 1 MB.' };
  return bytes.includes(0) ? { unshown: 'It is not text.' } : { text: new TextDecoder().decode(bytes) };
}
