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
  /** The list of classes that it takes one out of. */
  list?: { start: number; end: number };
}

/** The comma-separated layers of a value, each as its words. */
export function layersOf(value: string, resolve: (css: string) => string): Word[][] {
  const wordOf = (start: number, end: number, inner: Word[] = []): Word => {
    const text = value.slice(start, end);
    return { start, end, text, resolved: resolve(text), inner };
  };
  const toWord = (node: CssNode): Word => {
    const isGradient = node.type === 'Function' && /gradient$/i.test(node.name);
    const inner = isGradient ? node.children.toArray().map(toWord) : [];
    return wordOf(node.loc?.start.offset ?? 0, node.loc?.end.offset ?? 0, inner);
  };
  // Sass's arithmetic makes one value of several words.
  const joinArithmetic = (words: Word[], word: Word): Word[] => {
    const last = words.at(-1);
    const goesOn = last && (/[*+-]\s*$/.test(last.text) || /^\s*[*+-]\s*$/.test(word.text));
    return goesOn ? [...words.slice(0, -1), wordOf(last.start, word.end)] : [...words, word];
  };
  return splitAtCommas(parseValue(asCss(value)) ?? []).map((nodes) => nodes.map(toWord).reduce(joinArithmetic, []));
}

/** Sass's variables and modules as plain words of the same length, so that a CSS parser finds their ends. */
function asCss(value: string): string {
  if (!/#\{|\$|\w\.[a-z][\w-]*\(/i.test(value)) return value;
  return value
    .replace(/#\{[^{}]*\}[a-z%]*|-?([a-z_][\w-]*\.)?\$[\w-]+:?/gi, (text) => '_'.repeat(text.length))
    .replace(/(?<=[a-z])\.(?=[a-z][\w-]*\()/gi, '_');
}

/** Whether a variable makes several values of one word, as `--pad: 8px 16px` does. */
export function holdsSeveral({ resolved }: Word): boolean {
  return layersOf(resolved, (css) => css).flat().length > 1;
}

export function over(words: Word[], text: string): Splice[] {
  const [first, last] = [words[0], words.at(-1)];
  return first && last ? [{ start: first.start, end: last.end, text }] : [];
}

export function after(word: Word | undefined, text: string): Splice[] {
  return word ? [{ start: word.end, end: word.end, text }] : [];
}

export function applySplices(value: string, splices: Splice[]): string {
  return inOrder(splices).reduceRight((text, one) => text.slice(0, one.start) + one.text + text.slice(one.end), value);
}

/** Where an offset of the spliced text was before. Undefined within new text. */
export function offsetBefore(splices: Splice[], offset: number): number | undefined {
  let before = offset;
  for (const { start, end, text } of inOrder(splices)) {
    if (before < start || (before === start && end > start)) break;
    if (before < start + text.length) return undefined;
    before += end - start - text.length;
  }
  return before;
}

/** Where two splices want the same stretch, the first wins. Whole rules can follow each other. */
function inOrder(splices: Splice[]): Splice[] {
  const kept: Splice[] = [];
  for (const splice of splices) {
    const clashes = ({ start, end }: Splice): boolean =>
      (start < splice.end && splice.start < end) ||
      (start === splice.start && end === splice.end && !/^\s.*\}$/s.test(splice.text));
    if (!kept.some(clashes)) kept.push(splice);
  }
  return kept.sort((a, b) => a.start - b.start || a.end - b.end);
}
