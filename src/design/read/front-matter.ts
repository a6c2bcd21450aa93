import type { Reading } from '../statement.js';
import { readTree } from './tree.js';

/** Only blank lines, a title and comments may stand above it. */
const OPENING =
  /^(?:[ \t]*(?:#.*|<!--.*-->[ \t]*)?\n){0,20}---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n){0,20}[ \t]*["']?[\p{L}$][\p{L}\d_-]*["']?:)/u;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;

/** The YAML at the top of a document, and the document with blank lines in its place. */
export function readFrontMatter(text: string, file: string): Reading & { body: string } {
  const opening = OPENING.exec(text)?.[0];
  if (!opening) return { statements: [], warnings: [], body: text };

  const rest = text.slice(opening.length);
  const closing = CLOSING.exec(rest);
  const end = closing?.index ?? rest.search(/^## |$(?![\s\S])/m);
  const line = opening.split('\n').length;
  const reading = readTree(rest.slice(0, end), 'front-matter', { file, line });
  if (!closing)
    reading.warnings.push({ message: 'The front matter has no closing "---".', source: { file, line: line - 1 } });

  for (const { path, label, text, source } of reading.statements) {
    if (path.length > 0 || text || !/^(colors|typography|rounded|spacing|components)$/i.test(label)) continue;
    reading.warnings.push({ message: `"${label}" is empty. Indent the keys that belong to it.`, source });
  }

  const title = reading.statements.find(({ path, label }) => path.length === 0 && /^(name|title)$/i.test(label));
  const blanked = rest.slice(0, end).replace(/.+/g, '');
  return {
    ...reading,
    title: title?.text,
    statements: reading.statements.filter((statement) => statement !== title),
    body: opening.replace(/^---.*/m, '') + blanked + rest.slice(end + (closing?.[0].length ?? 0)),
  };
}
