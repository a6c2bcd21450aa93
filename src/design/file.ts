import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { InputError } from '../model/errors.js';
import { pathFrom } from '../model/paths.js';
import { FORMATS, type Format, MARKDOWN } from './formats.js';
import type { Reading } from './statement.js';

const MOST_BYTES = 2 * 1024 * 1024;

/** The text of a design or token file, and the name that locations in it carry. */
export interface DesignFile {
  /** Absent for a design that was given as text. */
  path?: string;
  name: string;
  text: string;
}

export function fromText(text: string, name: string): DesignFile {
  refuseIfLarge(Buffer.byteLength(text), name);
  if (text.includes('\0')) throw new InputError(`${name} is not UTF-8 text. Save it as UTF-8.`);
  if (!text.trim()) throw new InputError(`${name} is empty.`);
  return {
    name,
    text: text
      .normalize()
      .replace(/^\ufeff/, '')
      .replace(/\r\n?/g, '\n')
      .replaceAll('\u00a0', ' '),
  };
}

export async function openFile(path: string, root: string): Promise<DesignFile> {
  const name = pathFrom(root, path) || '.';
  const unreadable = (error: NodeJS.ErrnoException): never => {
    throw new InputError(
      error.code === 'ENOENT'
        ? `${name} does not exist (looked for ${path}).`
        : `${name} can't be read: ${error.message}`,
    );
  };
  const stats = await stat(path).catch(unreadable);
  if (!stats.isFile())
    throw new InputError(
      `${name} is ${stats.isDirectory() ? 'a folder' : 'not a file'}. Name a DESIGN.md or a token file.`,
    );
  refuseIfLarge(stats.size, name);
  return { ...fromText(await readFile(path, 'utf8').catch(unreadable), name), path };
}

export async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isFile() ?? false;
}

function refuseIfLarge(bytes: number, name: string): void {
  if (bytes > MOST_BYTES) throw new InputError(`${name} is over 2 MB, which is the limit for a design.`);
}

export function formatOf(file: DesignFile): string {
  return findFormat(file).name;
}

export async function readStatements(file: DesignFile): Promise<Reading> {
  const format = findFormat(file);
  return format.read(unfenced(file.text, format), file.name);
}

function findFormat({ path, text }: DesignFile): Format {
  const fits = ({ extension, opening }: Format): boolean | undefined =>
    path ? extension.test(extname(path).toLowerCase()) : opening?.test(text);
  return FORMATS.find(fits) ?? MARKDOWN;
}

/** A file that was copied from a chat is often inside one code fence. */
function unfenced(text: string, format: Format): string {
  const [opening = '', language = ''] = /^\s{0,20}`{3,8}(\w*)\n/.exec(text) ?? [];
  const isWrapped =
    opening && text.trimEnd().endsWith('```') && (format !== MARKDOWN || /^(md|markdown)$/.test(language));
  return isWrapped ? opening.replace(/.+/g, '') + text.slice(opening.length, text.trimEnd().lastIndexOf('\n')) : text;
}
