import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { applySplices, type Splice } from './words.js';

export interface SourceFile {
  bytes: Buffer;
  /** Without the byte order mark. */
  text: string;
  /** The file with these stretches replaced. Every other byte stays. */
  spliced(splices: Splice[]): Buffer;
}

export function readSourceFile(path: string): SourceFile {
  const bytes = readFileSync(path);
  // Latin-1 carries any bytes there and back unchanged.
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  const whole = bytes.toString(encoding);
  const text = whole.replace(/^\uFEFF/, '');
  const mark = whole.slice(0, whole.length - text.length);
  return { bytes, text, spliced: (splices) => Buffer.from(mark + applySplices(text, splices), encoding) };
}
