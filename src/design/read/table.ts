import type { Statement } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { INDEX_COLUMN, MEASUREMENTS, REMARKS, themeOf } from '../words/names.js';
import { countWords, slug } from '../words/pattern.js';
import { cleanName, hasValue, splitLabel } from './label.js';

const MOST_COLUMNS = 40;
const SLASH = /\s?[/·](?![^(]{0,40}\))\s?/;
const TYPE_PROPERTY = /^(size|fontSize|lineHeight|weight|tracking|font|family)$/;
const VARIABLE = /^[`*]*(?:var\()?(--[\w-]+)\)?[`*]*$/;
const ROW_NUMBER = /^(#|№|no\.?|nº)$/i;
const STEP = /^(\d?x*[sl]|sm|md|lg|\d+)$/;

/** The cells of a line that is drawn with pipes or separated by tabs. */
export function cellsOf(line: string): string[] | undefined {
  const text = line.trim().replaceAll('│', '|');
  const cells = /(?<!\\)\|/.test(text) ? text.replace(/^\||\|$/g, '').split(/(?<!\\)\|/) : text.split('\t');
  return cells.length > 1 ? cells.slice(0, MOST_COLUMNS).map((cell) => cell.trim()) : undefined;
}

export function isRuleRow(cells: string[]): boolean {
  return cells.every((cell) => /^:?-+:?$/.test(cell));
}

type Place = Pick<Statement, 'path' | 'source'>;

/** One statement for each cell, named by its row and its column. */
export function readRow(cells: string[], header: string[], { path, source }: Place): Statement[] {
  const named = nameColumn(cells, header);
  const nameCell = cells[named] ?? '';
  const label = hasValue(nameCell) ? (splitLabel(nameCell)?.label ?? '') : cleanName(nameCell);
  const note = cells.filter((cell, index) => index !== named && countWords(cell) > 0 && !hasValue(cell)).join('; ');

  const quote = cells.filter(Boolean).join(' | ');
  const variable = cells.some(hasValue) ? cells.map((cell) => VARIABLE.exec(cell)?.[1]).find(Boolean) : undefined;

  return cells.flatMap((text, index): Statement[] => {
    const column = cleanName(header[index] ?? '');
    if (!text || MEASUREMENTS.test(column) || (variable && VARIABLE.test(text))) return [];
    if (index === 0 && /^\d{1,2}$/.test(text) && ROW_NUMBER.test(header[0] ?? '')) return [];
    const namesFonts = !/^type$/i.test(column) && cuesOf(column).some((cue) => cue === 'font' || cue === 'family');
    if (index === named && !hasValue(text) && !namesFonts) return [];
    const isRemark = REMARKS.test(column) && index !== named && countWords(text) > 2;
    const origin = isRemark ? 'prose' : 'labelled';
    const row = { path, label, note: note.slice(0, 400), origin, variable, quote, source } as const;
    return splitCell(column, text).map((part) => ({ ...row, ...part }));
  });
}

/** "Size / Weight" over `16 / 600` is two columns, and so is "Light / Dark". */
function splitCell(column: string, text: string): { column: string; text: string }[] {
  const titles = column.split(SLASH);
  const meanings = titles.map((title) => themeOf(title) ?? cuesOf(title).find((cue) => TYPE_PROPERTY.test(cue)));
  if (titles.length < 2 || meanings.includes(undefined)) return [{ column, text }];
  const parts = text.split(SLASH);
  if (parts.length === titles.length) return parts.map((part, index) => ({ column: titles[index] ?? '', text: part }));
  // Sizes, weights and line heights are told apart by their form.
  return [{ column: titles.find((_, index) => /size/i.test(meanings[index] ?? '')) ?? column, text }];
}

function nameColumn(cells: string[], header: string[]): number {
  const isName = (cell: string, index: number): boolean => {
    const title = slug(header[0] ?? '');
    if (/^\d+$/.test(cell))
      return index === 0 && !INDEX_COLUMN.test(title || 'no') && !STEP.test(title) && title !== 'px';
    return /\p{L}/u.test(cell) && (!hasValue(cell) || /^[*`]*\p{L}[^(]*\s[(`]/u.test(cell));
  };
  return cells.findIndex(isName);
}
