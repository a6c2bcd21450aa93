import type { ComponentChild } from 'preact';
import Prism from 'prismjs';
import 'prismjs/components/prism-json.js';
import 'prismjs/components/prism-jsx.js';
import 'prismjs/components/prism-typescript.js';
import 'prismjs/components/prism-tsx.js';
import 'prismjs/components/prism-scss.js';
import 'prismjs/components/prism-css-extras.js';
import 'prismjs/components/prism-yaml.js';
import 'prismjs/components/prism-markdown.js';

const MOST_HIGHLIGHTED = 200_000;
/** For the endings that Prism doesn't know by themselves. */
const LANGUAGES: Record<string, string> = {
  mjs: 'js',
  cjs: 'js',
  mts: 'ts',
  cts: 'ts',
  htm: 'html',
  vue: 'html',
  svelte: 'html',
  astro: 'html',
  less: 'scss',
  mdx: 'md',
  tokens: 'json',
};

// Else it would look for code in the document, and redraw it.
Prism.manual = true;

/** A file's lines, in spans marked with Prism's kinds of token. */
export function highlight(name: string, text: string): ComponentChild[][] {
  const ending = name.split('.').at(-1)?.toLowerCase() ?? '';
  const grammar = text.length <= MOST_HIGHLIGHTED && Prism.languages[LANGUAGES[ending] ?? ending];
  const lines: ComponentChild[][] = [[]];
  const add = (part: Prism.TokenStream, kind?: string): void => {
    if (Array.isArray(part)) for (const one of part) add(one, kind);
    else if (typeof part !== 'string') add(part.content, part.type);
    else {
      for (const [index, piece] of part.split(/\r?\n/).entries()) {
        if (index > 0) lines.push([]);
        if (piece) lines.at(-1)?.push(kind ? <span data-token={kind}>{piece}</span> : piece);
      }
    }
  };
  add(grammar ? Prism.tokenize(text, grammar) : text);
  return lines;
}
