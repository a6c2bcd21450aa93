import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { InputError } from '../model/errors.js';
import { pathFrom } from '../model/paths.js';
import type { Reading } from './statement.js';

const MOST_BYTES = 2 * 1024 * 1024;

type Format = 'css' | 'data' | 'script' | 'markdown';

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

export function formatOf({ path, text }: DesignFile): Format {
  const extension = extname(path ?? '').toLowerCase();
  if (/^\.p?css$/.test(extension) || (!path && /^\s*(\/\*[^*]*\*\/\s*)?(:root|@theme)[^\n{]*\{/.test(text)))
    return 'css';
  if (/^\.[cm]?[jt]s$/.test(extension)) return 'script';
  return /^\.(json[c5]?|tokens|ya?ml)$/.test(extension) || (!path && /^\s*\{\s*"/.test(text)) ? 'data' : 'markdown';
}

/** Each format's parser is loaded only when a file needs it. */
export async function readStatements(file: DesignFile): Promise<Reading> {
  const format = formatOf(file);
  const text = unfenced(file.text, format);
  if (format === 'css') return (await import('./read/stylesheet.js')).readStylesheet(text, file.name);
  if (format === 'data')
    return (await import('./read/tree.js')).readTree(text, 'token-file', { file: file.name, line: 1 });
  if (format === 'script') {
    const { readCode } = await import('./read/code.js');
    return { statements: readCode(text, 'js', [], { file: file.name, line: 1 }), warnings: [] };
  }
  return (await import('./read/markdown.js')).readMarkdown(text, file.name);
}

/** A file that was copied from a chat is often inside one code fence. */
function unfenced(text: string, format: Format): string {
  const [opening = '', language = ''] = /^\s{0,20}`{3,8}(\w*)\n/.exec(text) ?? [];
  const isWrapped =
    opening && text.trimEnd().endsWith('```') && (format !== 'markdown' || /^(md|markdown)$/.test(language));
  return isWrapped ? opening.replace(/.+/g, '') + text.slice(opening.length, text.trimEnd().lastIndexOf('\n')) : text;
}
