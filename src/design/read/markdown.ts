import type { Location } from '../../model/location.js';
import { type Reading, type Statement, unmarked } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { EXAMPLES } from '../words/names.js';
import { countWords } from '../words/pattern.js';
import { type Block, readBlocks, type TextLine } from './blocks.js';
import { readCode } from './code.js';
import { readFrontMatter } from './front-matter.js';
import { cleanName, hasValue, splitLabel } from './label.js';
import { readLine } from './line.js';
import { Outline, RANK, titleRank } from './outline.js';
import { cellsOf, isRuleRow, readRow } from './table.js';

const DECIMAL_COMMA = /(?<=(?<![\d,(.])\d),(?=\d{1,3}(?: ?(?:r?em|s)\b|[ \t]{0,20}(?:\||$)))/gm;

const FENCED_OFF = /(?<!`)<!--\s*design-gate[\s:]+off\s*-->[\s\S]*?(?:<!--\s*design-gate[\s:]+on\s*-->|$)/gi;

const ITALIC_NAME = /(?<=[ (])\*[A-Z][a-z]{1,20}(?: [A-Z]\w{1,20}){0,2}\*(?![*\w/])/g;

export function readMarkdown(text: string, file: string): Reading {
  const { body, ...front } = readFrontMatter(text, file);
  const unfenced = body.replace(FENCED_OFF, (passage) => passage.replace(/.+/g, ''));
  const blocks = joinWrappedLines(readBlocks(plainCharacters(unfenced)));
  const title = titleOf(blocks);
  const statements = readBody(
    blocks.filter((block) => block !== title),
    file,
  ).filter(({ path }) => !path.some((name) => EXAMPLES.test(name)));
  return {
    title: front.title ?? (title && cleanName(title.text)),
    statements: [...front.statements, ...statements],
    warnings: front.warnings,
  };
}

/** Full-width forms, typographic quotes, links and HTML tags stand between a name and its value. */
function plainCharacters(markdown: string): string {
  return markdown
    .normalize('NFKC')
    .replace(/[“”「」]/g, '"')
    .replace(/−/g, '-')
    .replace(ITALIC_NAME, '*$&*')
    .replace(/(?<=\d ?)мс/g, 'ms')
    .replace(DECIMAL_COMMA, '.')
    .replace(/!\[[^\]\n]{0,200}\]\([^)\n]{0,400}\)|https?:\/\/[^\s)`'"|]+/g, '')
    .replace(/\[([^\]\n]{0,200})\]\([^)\n]{0,400}\)/g, '$1')
    .replace(/<\/?(?:br|span|div|img|b|i|p|strong|em|code|kbd|details|summary)\b[^>\n]{0,400}>|&nbsp;/gi, ' ')
    .replace(/\\([#_*-])/g, '$1');
}

/** A document's own name says nothing of the values in it. */
function titleOf(blocks: Block[]): Block | undefined {
  const first = blocks.find((block) => block.kind === 'heading');
  const isSection = first && cuesOf(first.text).length > 0 && countWords(first.text) <= 2;
  return first?.depth === 1 && !isSection ? first : undefined;
}

function joinWrappedLines(blocks: Block[]): Block[] {
  const joined: Block[] = [];
  let previous = '';
  for (const block of blocks) {
    const last = joined.at(-1);
    if (block.kind === 'line' && last?.kind === 'line' && continues(block, previous)) last.text += `\n${block.text}`;
    else joined.push({ ...block });
    previous = block.text;
  }
  return joined;
}

function continues({ opens, text, depth }: TextLine, previous: string): boolean {
  if (opens || cellsOf(text) || cellsOf(previous)) return false;
  if (/(,|\b(or|and|not|never|use|of|the))$/.test(previous.trimEnd())) return true;
  const startsAnew = /^\s*(\*\*[^*]+(\*\*\s*[:(—]|:\*\*)|[^:,.]{1,30}:)/.test(text);
  return !startsAnew && (previous.length >= 60 || (depth > 0 && /^\s/.test(text)));
}

function readBody(blocks: Block[], file: string): Statement[] {
  const outline = new Outline();
  const hasHeadings = blocks.some((block) => block.kind === 'heading' && block.depth > 1);
  let header: string[] | undefined;

  return blocks.flatMap((block, index): Statement[] => {
    const source: Location = { file, line: block.line };
    const cells = block.kind === 'line' ? rowOf(block, blocks[index + 1], header) : undefined;
    if (!cells) header = undefined;

    if (block.kind === 'code') return readCode(block.text, block.language, outline.above(RANK.item + 1), source);
    if (block.kind === 'heading') {
      const path = outline.above(block.depth);
      const states = hasValue(block.text) || /:\s*\S/.test(unmarked(block.text));
      outline.enter((hasValue(block.text) && splitLabel(block.text)?.label) || block.text, block.depth);
      return states ? readLine(block.text, { path, source }) : [];
    }
    if (cells) {
      const next = cellsOf(blocks[index + 1]?.text ?? '');
      if (isRuleRow(cells)) return [];
      if ((next && isRuleRow(next)) || (!header && !cells.some((cell) => /^\W*\d/.test(cell) || hasValue(cell)))) {
        header = cells;
        return [];
      }
      header ??= [];
      return readRow(cells, header, { path: outline.above(RANK.item + block.depth + 1), source });
    }

    const rank = titleRank(block, hasHeadings) ?? RANK.item + Math.max(block.depth, 0);
    const statements = readLine(block.text, { path: outline.above(rank), source });
    outline.enter(rank < RANK.item ? block.text : parentName(block, statements), rank);
    return rank === RANK.plainTitle ? [] : statements;
  });
}

/** A list item, or a lone line, with a pipe in it is no table. */
function rowOf(line: TextLine, next: Block | undefined, header: string[] | undefined): string[] | undefined {
  const cells = cellsOf(line.text);
  if (line.opens === 'bullet' && line.text.includes(' | ') && !line.text.startsWith('|')) return undefined;
  const hasCompany = header !== undefined || (next?.kind === 'line' && cellsOf(next.text)?.length === cells?.length);
  return hasCompany || line.text.trimStart().startsWith('|') ? cells : undefined;
}

/** What a line passes on to the items that are nested in it or follow it. */
function parentName({ text, depth }: TextLine, [first]: Statement[]): string {
  if (depth === 0) return /^\*\*/.test(text) && countWords(text) <= 15 ? (first?.label ?? '') : '';
  return first?.label || (countWords(text) <= 5 ? text : '');
}
