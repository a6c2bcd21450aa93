import { extname } from 'node:path';
import type { DesignFile } from './file.js';
import type { Reading } from './statement.js';

interface Format {
  name: string;
  /** Tested on the file's extension, with its dot and in lower case. */
  extension: RegExp;
  /** Tells the format of a design that was given as text, and so has no extension. */
  opening?: RegExp;
  /** Imports its parser, so that only a file of this format loads it. */
  read(file: DesignFile): Promise<Reading>;
}

const MARKDOWN: Format = {
  name: 'markdown',
  extension: /^\.(md|markdown)$/,
  read: async ({ text, name }) => (await import('./read/markdown.js')).readMarkdown(text, name),
};

/** The first that fits reads the file. What none fits is read as Markdown. */
const FORMATS: Format[] = [
  {
    name: 'css',
    extension: /^\.p?css$/,
    opening: /^\s*(\/\*[^*]*\*\/\s*)?(:root|@theme)[^\n{]*\{/,
    read: async ({ text, name }) => (await import('./read/stylesheet.js')).readStylesheet(text, name),
  },
  {
    name: 'script',
    extension: /^\.[cm]?[jt]sx?$/,
    read: async (file) => (await import('./themes/read.js')).readScript(file),
  },
  {
    name: 'data',
    extension: /^\.(json[c5]?|tokens|ya?ml)$/,
    opening: /^\s*\{\s*"/,
    read: async ({ text, name }) =>
      (await import('./read/tree.js')).readTree(text, 'token-file', { file: name, line: 1 }),
  },
  MARKDOWN,
];

export function formatOf(file: DesignFile): string {
  return findFormat(file).name;
}

export async function readStatements(file: DesignFile): Promise<Reading> {
  const format = findFormat(file);
  return format.read({ ...file, text: unfenced(file.text, format) });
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
