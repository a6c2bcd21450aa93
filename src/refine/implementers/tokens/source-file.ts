import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { writeWhole } from '../../../model/write.js';
import { applySplices, type Splice } from './words.js';

export interface SourceFile {
  /** Without the byte order mark. */
  text: string;
  /** Writes the file with these stretches replaced. Every other byte stays. */
  save(splices: Splice[]): void;
}

export function readSourceFile(path: string): SourceFile {
  const bytes = readFileSync(path);
  // Latin-1 carries any bytes there and back unchanged.
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  const whole = bytes.toString(encoding);
  const text = whole.replace(/^\uFEFF/, '');
  const save = (splices: Splice[]): void => {
    const edited = applySplices(text, splices);
    if (edited === text) return;
    writeWhole(path, Buffer.from(whole.slice(0, whole.length - text.length) + edited, encoding));
  };
  return { text, save };
}
