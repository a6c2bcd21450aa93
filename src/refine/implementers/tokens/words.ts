import type { CssNode } from 'css-tree';
import { parseValue, splitAtCommas } from '../../../values/css.js';

/** One top-level part of a value, or one argument of a function. */
export interface Word {
  start: number;
  end: number;
  text: string;
  /** The text with its custom properties replaced by their values, as far as these are known. */
  resolved: string;
  /** The arguments of a gradient. */
  inner: Word[];
}

/** New text for a stretch of a value. It is an insertion where the stretch is empty. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** The comma-separated layers of a value, each as its words. */
export function layersOf(value: string, resolve: (css: string) => string): Word[][] {
  const toWord = (node: CssNode): Word => {
    const [start, end] = [node.loc?.start.offset ?? 0, node.loc?.end.offset ?? 0];
    const text = value.slice(start, end);
    const isGradient = node.type === 'Function' && /gradient$/i.test(node.name);
    return { start, end, text, resolved: resolve(text), inner: isGradient ? node.children.toArray().map(toWord) : [] };
  };
  return splitAtCommas(parseValue(asCss(value)) ?? []).map((nodes) => nodes.map(toWord));
}

/** Sass's variables, modules and arithmetic as plain words of the same length, so that a CSS parser finds their ends. */
function asCss(value: string): string {
  const blank = (text: string): string => '_'.repeat(text.length);
  if (!/#\{|\$|\w\.[a-z][\w-]*\(/i.test(value)) return value;
  return value
    .replace(/#\{[^{}]*\}[a-z%]*|-?([a-z_][\w-]*\.)?\$[\w-]+:?/gi, blank)
    .replace(/(?<=[a-z])\.(?=[a-z][\w-]*\()/gi, '_')
    .replace(/[\w.%]+(\s*\*\s*[\w.%]+|\s+[+-]\s+[\w.%]+)+/g, blank);
}

export function over(words: Word[], text: string): Splice[] {
  const [first, last] = [words[0], words.at(-1)];
  return first && last ? [{ start: first.start, end: last.end, text }] : [];
}

export function after(word: Word | undefined, text: string): Splice[] {
  return word ? [{ start: word.end, end: word.end, text }] : [];
}

/** Where two splices want the same stretch, the first has it. */
export function applySplices(value: string, splices: Splice[]): string {
  const kept: Splice[] = [];
  for (const splice of splices) {
    const clashes = ({ start, end }: Splice): boolean =>
      (start < splice.end && splice.start < end) || (start === splice.start && end === splice.end);
    if (!kept.some(clashes)) kept.push(splice);
  }
  return kept
    .sort((a, b) => b.start - a.start || b.end - a.end)
    .reduce((text, splice) => text.slice(0, splice.start) + splice.text + text.slice(splice.end), value);
}
