import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import postcss, { type Declaration } from 'postcss';
import html from 'postcss-html';
import writeFileAtomic from 'write-file-atomic';

export const STYLE_FILE = /\.(css|html?)$/i;

/** A stylesheet, or an HTML file with its styles. */
export interface Sheet {
  file: string;
  /** Without the byte order mark. */
  text: string;
  declarations: Declaration[];
  /** Writes the file with these values in place of the old ones. Every other byte stays. */
  save(values: Map<Declaration, string>): void;
}

export function readSheet(file: string): Sheet {
  const bytes = readFileSync(file);
  // Latin-1 carries any bytes there and back unchanged.
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  const whole = bytes.toString(encoding);
  const text = whole.replace(/^\uFEFF/, '');
  const declarations: Declaration[] = [];
  const parser = /\.css$/i.test(file) ? postcss : html;
  parser.parse(text, { from: file, map: false }).walkDecls((declaration) => {
    if (text.startsWith(writtenValue(declaration), valueOffset(declaration))) declarations.push(declaration);
  });

  const save = (values: Map<Declaration, string>): void => {
    const pieces = [whole.slice(0, whole.length - text.length)];
    let from = 0;
    for (const [declaration, value] of [...values].sort(([a], [b]) => valueOffset(a) - valueOffset(b))) {
      pieces.push(text.slice(from, valueOffset(declaration)), value);
      from = valueOffset(declaration) + writtenValue(declaration).length;
    }
    writeFileAtomic.sync(file, Buffer.from(pieces.join('') + text.slice(from), encoding));
  };
  return { file, text, declarations, save };
}

/** The value as it stands in the file, comments included. */
export function writtenValue(declaration: Declaration): string {
  return declaration.raws.value?.raw ?? declaration.value;
}

function valueOffset({ source, prop, raws }: Declaration): number {
  return (source?.start?.offset ?? 0) + prop.length + (raws.between?.length ?? 0);
}
