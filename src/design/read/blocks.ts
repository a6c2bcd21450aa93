import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';

export type Block =
  | { kind: 'heading'; text: string; line: number; depth: number }
  | { kind: 'code'; text: string; line: number; language: string }
  | TextLine;

export interface TextLine {
  kind: 'line';
  text: string;
  line: number;
  /** How many list items it is inside. */
  depth: number;
  /** What it is the first line of, if anything. */
  opens?: 'paragraph' | 'bullet' | 'number';
}

// Inline marks stay in the text: they show which words are names, and `*` and `_` occur in values.
const BLOCKS_ONLY = { disable: { null: ['codeIndented', 'htmlFlow', 'definition'] } };
const MARKERS = /^[\s>]{0,40}(?:(?:[-*+]|\d{1,3}[.)])\s{1,4}){0,3}(?:#{1,6}\s)?/;
const FENCE_OR_RULE = /^(?:`{3,}[^`]*|~{3,}.*|[-=*_\s]*)$/;
const FENCE = /^\s*(```|~~~)/;
const LINES_AT_ONCE = 200;

/** The headings, code blocks and lines of text of a Markdown document. */
export function readBlocks(markdown: string): Block[] {
  const lines = markdown.replace(/<!--[\s\S]*?(?:-->|$)/g, (comment) => comment.replace(/.+/g, '')).split('\n');
  return parts(lines).flatMap(({ from, to }) => {
    const part = lines.slice(from, to);
    const outline = part.map(skeleton).join('\n');
    const blocks = flatten(fromMarkdown(outline, { extensions: [BLOCKS_ONLY] }), part, 0);
    for (const block of blocks) block.line += from;
    return blocks;
  });
}

/** How a line starts decides the structure, and the parser is several times faster without the rest. */
function skeleton(line: string): string {
  const markers = MARKERS.exec(line)?.[0] ?? '';
  const rest = line.slice(markers.length);
  return markers + (FENCE_OR_RULE.test(rest) ? rest.slice(0, 30) : 'x');
}

/** The parser's time grows faster than its input, so a long document is cut where a block starts. */
function parts(lines: string[]): { from: number; to: number }[] {
  const starts = [Math.max(0, lines.findIndex(Boolean))];
  let fenced = false;
  lines.forEach((line, index) => {
    const length = index - (starts.at(-1) ?? 0);
    const startsBlock = /^(#+|[-*+]) /.test(line) || length >= 5 * LINES_AT_ONCE;
    if (!fenced && startsBlock && length >= LINES_AT_ONCE) starts.push(index);
    if (FENCE.test(line)) fenced = !fenced;
  });
  return starts.map((from, index) => ({ from, to: starts[index + 1] ?? lines.length }));
}

function flatten(node: Nodes, lines: string[], depth: number, opens: TextLine['opens'] = 'paragraph'): Block[] {
  const { line = 1, column = 1 } = node.position?.start ?? {};
  const own = (): string[] =>
    lines
      .slice(line - 1, node.position?.end.line)
      .map((text, index) => (index === 0 ? text.slice(column - 1) : text.replace(/^\s*>[>\s]*/, '')));
  const asLines = (texts: string[]): Block[] =>
    texts.map((text, index) => ({ kind: 'line', text, line: line + index, depth, ...(index === 0 && { opens }) }));

  switch (node.type) {
    case 'heading': {
      const texts = own();
      // Several lines above a rule are text that its author meant to close, not one long title.
      if (texts.length > 2) return asLines(texts.slice(0, -1));
      return [{ kind: 'heading', text: (texts[0] ?? '').replace(/^#+\s+/, '').trim(), line, depth: node.depth }];
    }
    case 'code':
      return [{ kind: 'code', text: node.value && codeOf(own()), line: line + 1, language: node.lang ?? '' }];
    case 'paragraph':
      return asLines(own());
    case 'list':
      return node.children.flatMap((item) =>
        item.children.flatMap((child, index) =>
          flatten(child, lines, depth + 1, index > 0 ? 'paragraph' : node.ordered ? 'number' : 'bullet'),
        ),
      );
    default:
      return 'children' in node ? node.children.flatMap((child) => flatten(child, lines, depth)) : [];
  }
}

function codeOf([, ...lines]: string[]): string {
  return lines.slice(0, FENCE.test(lines.at(-1) ?? '') ? -1 : undefined).join('\n');
}
