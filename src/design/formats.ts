import { extname } from 'node:path';
import { groupBy } from '../model/collections.js';
import type { DesignFile } from './file.js';
import type { Reading } from './statement.js';

interface Format {
  name: string;
  /** Tested on the file's extension, with its dot and in lower case. */
  extension: RegExp;
  /** Tells the format of a design that was given as text, and so has no extension. */
  opening?: RegExp;
  /** Imports its parser, so that only a file of this format loads it. */
  read(file: DesignFile, ...others: DesignFile[]): Promise<Reading>;
  /** All of a design's files of this format go to one call, because they build on one another. */
  isReadTogether?: true;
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
    name: 'sass',
    extension: /^\.s[ac]ss$/,
    read: async (file) => (await import('./read/sass.js')).readSass(file),
  },
  {
    name: 'data',
    extension: /^\.(json[c5]?|tokens|ya?ml)$/,
    opening: /^\s*(\[\s*)?\{\s*"/,
    read: async (...files) => (await import('./tokens/read.js')).readTokenFiles(files),
    isReadTogether: true,
  },
  MARKDOWN,
];

export function formatOf(file: DesignFile): string {
  return findFormat(file).name;
}

/** Reads one file, or the files of one batch. */
export async function readStatements(file: DesignFile, ...others: DesignFile[]): Promise<Reading> {
  const format = findFormat(file);
  const bare = (one: DesignFile): DesignFile => ({ ...one, text: unfenced(one.text, format) });
  return format.read(bare(file), ...others.map(bare));
}

/** Each file by itself, except those whose format reads them together. */
export function batchesOf<File extends DesignFile>(files: File[]): [File, ...File[]][] {
  return [
    ...groupBy(files, (file) => (file.text && findFormat(file).isReadTogether ? findFormat(file) : file)).values(),
  ];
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
