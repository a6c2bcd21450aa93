import type { Table } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { toString as textOf } from 'mdast-util-to-string';
import { gfm } from 'micromark-extension-gfm';
import { oneLine } from '../text.js';

export type Row<Column extends string> = Record<Column, string>;

/** A table that is known by its columns, wherever in the document it stands. */
export interface TableForm<Column extends string> {
  title: string;
  columns: readonly Column[];
}

/** A Markdown document whose tables are edited row by row. Every other byte stays as its author left it. */
export class Tables {
  private readonly newline: string;
  private parsed?: Table[];

  constructor(public text: string) {
    this.newline = text.includes('\r\n') ? '\r\n' : '\n';
  }

  rows<Column extends string>(form: TableForm<Column>): Row<Column>[] {
    return (this.find(form)?.children.slice(1) ?? []).map(({ children }) => {
      const cells = form.columns.map((column, index) => [column, textOf(children[index]).trim()]);
      return Object.fromEntries(cells);
    });
  }

  /** Takes the place of the first row that `replaces` picks, or else comes last. */
  put<Column extends string>(
    form: TableForm<Column>,
    row: Row<Column>,
    replaces?: (old: Row<Column>) => boolean,
  ): void {
    const line = lineOf(form.columns.map((column) => escapeMarkdown(row[column])));
    const table = this.find(form);
    const index = replaces ? this.rows(form).findIndex(replaces) : -1;
    const old = index < 0 ? undefined : table?.children[index + 1]?.position;
    const end = table?.position?.end.offset;
    if (old) this.splice(old.start.offset, old.end.offset, line);
    else if (end) this.splice(end, end, `\n${line}`);
    else {
      const head = `${lineOf(form.columns)}\n${lineOf(form.columns.map(() => '---'))}`;
      this.splice(this.text.trimEnd().length, this.text.length, `\n\n## ${form.title}\n\n${head}\n${line}\n`);
    }
  }

  private splice(start = 0, end = 0, text: string): void {
    this.text = this.text.slice(0, start) + text.replaceAll('\n', this.newline) + this.text.slice(end);
    this.parsed = undefined;
  }

  /** A person may add columns after ours. */
  private find({ columns }: TableForm<string>): Table | undefined {
    this.parsed ??= fromMarkdown(this.text, {
      extensions: [gfm()],
      mdastExtensions: [gfmFromMarkdown()],
    }).children.filter((node) => node.type === 'table');
    return this.parsed.find(({ children: [head] }) =>
      columns.every((column, index) => textOf(head?.children[index]).trim() === column),
    );
  }
}

/** Inside an address that Markdown links by itself, a backslash would be no escape. So none is left to link. */
export function escapeMarkdown(text: string): string {
  return oneLine(text).replace(/[\\`*_~<[\]|&@]|:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

function lineOf(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`;
}
