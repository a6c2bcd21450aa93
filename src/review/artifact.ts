import { readFile, realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { hashOf } from '../critic/text.js';
import { InputError } from '../model/errors.js';
import { pathFrom } from '../model/paths.js';

const MOST_BYTES = 10 * 1024 * 1024;

/** One version of a static HTML file. It is read once, so the lint, the screenshots and the token all agree. */
export interface Artifact {
  /** Its path from the project's root. */
  name: string;
  html: string;
  token: string;
}

export async function openArtifact(file: string, root: string): Promise<Artifact> {
  if (/^https?:\/\//i.test(file)) throw new InputError(`${file} is a URL. A review takes an HTML file.`);
  const unreadable = (error: NodeJS.ErrnoException): never => {
    throw new InputError(
      error.code === 'ENOENT' ? `There is no file "${file}".` : `${file} can't be read: ${error.message}`,
    );
  };
  const path = await realpath(resolve(root, file)).catch(unreadable);
  const stats = await stat(path);
  if (!stats.isFile()) throw new InputError(`${file} is not a file. Name one HTML file.`);
  refuseIfLarge(stats.size, file);
  const name = pathFrom(await realpath(root), path);
  return artifactOf(decode(await readFile(path).catch(unreadable), name), name);
}

export function artifactOf(text: string, name: string): Artifact {
  refuseIfLarge(Buffer.byteLength(text), name);
  if (text.includes('\0')) throw notUtf8(name);
  const html = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  if (!html.trim()) throw new InputError(`${name} is empty.`);
  if (/^\s*```/.test(html)) throw new InputError(`${name} starts with a Markdown code fence. Keep only the HTML.`);
  if (!/<[a-z!]/i.test(html)) throw new InputError(`${name} has no HTML in it.`);
  return { name, html, token: hashOf(html) };
}

function decode(bytes: Buffer, name: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw notUtf8(name);
  }
}

function notUtf8(name: string): InputError {
  return new InputError(`${name} is not UTF-8 text. Save it as UTF-8 HTML.`);
}

function refuseIfLarge(bytes: number, name: string): void {
  if (bytes > MOST_BYTES) throw new InputError(`${name} is over 10 MB, which is the limit for an artifact.`);
}
