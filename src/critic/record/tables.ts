import { oneLine } from '../text.js';

const DELIMITER = /^\s*\|[\s|:-]+$/;

export type Row<Column extends string> = Record<Column, string>;

/** A table that is known by its columns, wherever in the document it stands. */
interface TableForm<Column extends string> {
  title: string;
  columns: readonly Column[];
}

/**
 * A Markdown document whose tables are edited row by row. Every other line stays as its author left it.
 * It is read by lines, because a Markdown parser takes seconds over a long history, and would hold the lock for them.
 */
export class Tables {
  private readonly newline: string;
  private readonly lines: string[];

  constructor(text: string) {
    this.newline = text.includes('\r\n') ? '\r\n' : '\n';
    this.lines = text.trimEnd().split(/\r?\n/);
  }

  get text(): string {
    return this.lines.join(this.newline) + this.newline;
  }

  rows<Column extends string>(form: TableForm<Column>): Row<Column>[] {
    const { start = 0, end = 0 } = this.bodyOf(form) ?? {};
    return this.lines.slice(start, end).map((line) => {
      const cells = cellsOf(line);
      return Object.fromEntries(form.columns.map((column, index) => [column, cells[index] ?? ''])) as Row<Column>;
    });
  }

  /** Takes the place of the first row that `replaces` picks, or else comes last. */
  put<Column extends string>(
    form: TableForm<Column>,
    row: Row<Column>,
    replaces?: (old: Row<Column>) => boolean,
  ): void {
    const { title, columns } = form;
    const line = lineOf(columns.map((column) => escapeMarkdown(row[column])));
    const body = this.bodyOf(form);
    const index = replaces ? this.rows(form).findIndex(replaces) : -1;
    if (!body) this.lines.push('', `## ${title}`, '', lineOf(columns), lineOf(columns.map(() => '---')), line);
    else if (index < 0) this.lines.splice(body.end, 0, line);
    else this.lines[body.start + index] = line;
  }

  private bodyOf({ columns }: TableForm<string>): { start: number; end: number } | undefined {
    const { lines } = this;
    const head = lines.findIndex(
      (line, at) => DELIMITER.test(lines[at + 1] ?? '') && cellsOf(line).join() === columns.join(),
    );
    if (head < 0) return undefined;
    const end = lines.findIndex((line, at) => at > head && !line.trimStart().startsWith('|'));
    return { start: head + 2, end: end < 0 ? lines.length : end };
  }
}

function cellsOf(line: string): string[] {
  const cells = [...line.matchAll(/\|((?:\\.|[^\\|])*)(?=\|)/g)];
  return cells.map(([, cell = '']) => cell.trim().replace(/\\([\p{P}\p{S}])/gu, '$1'));
}

/** Addresses are broken up too, because inside a link that Markdown makes by itself a backslash is no escape. */
export function escapeMarkdown(text: string): string {
  return oneLine(text).replace(/[\\`*_~<[\]|&@]|:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

function lineOf(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`;
}
