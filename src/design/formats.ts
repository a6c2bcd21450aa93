import type { Reading } from './statement.js';

export interface Format {
  name: string;
  /** Tested on the file's extension, with its dot and in lower case. */
  extension: RegExp;
  /** Tells the format of a design that was given as text, and so has no extension. */
  opening?: RegExp;
  /** Imports its parser, so that only a file of this format loads it. */
  read(text: string, file: string): Promise<Reading>;
}

export const MARKDOWN: Format = {
  name: 'markdown',
  extension: /^\.(md|markdown)$/,
  read: async (text, file) => (await import('./read/markdown.js')).readMarkdown(text, file),
};

/** The first that fits reads the file. What none fits is read as Markdown. */
export const FORMATS: Format[] = [
  {
    name: 'css',
    extension: /^\.p?css$/,
    opening: /^\s*(\/\*[^*]*\*\/\s*)?(:root|@theme)[^\n{]*\{/,
    read: async (text, file) => (await import('./read/stylesheet.js')).readStylesheet(text, file),
  },
  {
    name: 'script',
    extension: /^\.[cm]?[jt]s$/,
    read: async (text, file) => ({
      statements: (await import('./read/code.js')).readCode(text, 'js', [], { file, line: 1 }),
      warnings: [],
    }),
  },
  {
    name: 'data',
    extension: /^\.(json[c5]?|tokens|ya?ml)$/,
    opening: /^\s*\{\s*"/,
    read: async (text, file) => (await import('./read/tree.js')).readTree(text, 'token-file', { file, line: 1 }),
  },
  MARKDOWN,
];
