import type { Stylesheet } from '../capture/devtools.js';
import type { SheetPosition } from '../model/capture.js';
import { memoize } from '../model/collections.js';
import type { Place } from './place.js';
import type { ProjectFiles } from './project-files.js';

const unixLines = (text: string): string => text.replaceAll('\r\n', '\n');

/** Turns a position in one of the browser's stylesheets into a line of the project. */
export class SheetPlaces {
  #sheets: Map<string, Stylesheet>;
  #fileOf = memoize(async ({ url, text, isInline }: Stylesheet) => {
    const isIt = (content: string): boolean =>
      isInline ? unixLines(content).includes(unixLines(text)) : unixLines(content) === unixLines(text);
    return (await this.files.servedAt(url, isIt)) ?? url;
  });

  constructor(
    sheets: Stylesheet[],
    private readonly files: ProjectFiles,
  ) {
    this.#sheets = new Map(sheets.map((sheet) => [sheet.id, sheet]));
  }

  async placeOf({ sheet: id, line, column }: SheetPosition): Promise<Place> {
    const sheet = this.#sheets.get(id);
    if (!sheet || sheet.isScripted) return { note: 'set by a stylesheet that a script made' };
    if (!/^(file|https?):/.test(sheet.url)) return { note: 'set by a <style> block that is in no file' };
    const { start } = sheet;
    return {
      source: {
        file: await this.#fileOf(sheet),
        line: start.line + line + 1,
        column: (line === 0 ? start.column : 0) + column + 1,
      },
    };
  }
}
