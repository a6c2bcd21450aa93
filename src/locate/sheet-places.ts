import { posix } from 'node:path';
import type { Stylesheet } from '../capture/devtools.js';
import type { Session } from '../capture/session.js';
import { decodePath } from '../model/address.js';
import type { SheetPosition } from '../model/capture.js';
import { memoize } from '../model/collections.js';
import { unhosted } from '../model/hosted.js';
import type { Location } from '../model/location.js';
import { pathWithin } from '../model/paths.js';
import { locationIn } from './lines.js';
import type { Place } from './place.js';
import { isBuildOutput, isTailwindOutput, type ProjectFiles, unixLines } from './project-files.js';

/** What is known of where one of the browser's stylesheets comes from. */
export interface Provenance {
  sheet: Stylesheet;
  /** Where its text starts, in a file of the project or else at its address. */
  start?: Required<Location>;
  onDisk?: string;
  /** Whether a tool may have made it from other files of the project. */
  isBuilt: boolean;
  /** The file that a dev server made it from. */
  entry?: string;
  /** Its path under `node_modules`, if it is a package's file. */
  package?: string;
}

const packageOf = (path: string): string | undefined => path.match(/^.*node_modules\/([^?]*)/)?.[1];

/** Turns a position in one of the browser's stylesheets into a line of the file that has the same text. */
export class SheetPlaces {
  readonly provenanceOf = memoize(async (id: string): Promise<Provenance | undefined> => {
    const sheet = this.sheets.find((one) => one.id === id);
    return sheet && this.#trace(sheet);
  });
  #viteEntries = memoize(async () => {
    const pairs = await this.session.remote.ask(() =>
      Array.from(document.querySelectorAll('style[data-vite-dev-id]'), (style): [string, string] => [
        style.textContent ?? '',
        style.getAttribute('data-vite-dev-id') ?? '',
      ]),
    );
    return new Map(pairs.map(([css, id]) => [css, id.replace(/\?.*/, '')]));
  });

  constructor(
    readonly sheets: Stylesheet[],
    private readonly files: ProjectFiles,
    private readonly session: Session,
  ) {}

  async placeOf({ sheet: id, line, column }: SheetPosition): Promise<Place> {
    const { sheet, start } = (await this.provenanceOf(id)) ?? {};
    if (!start) {
      const isScripted = sheet?.isScripted ?? true;
      return {
        note: `set by ${isScripted ? 'a stylesheet that a script made' : 'a <style> block that is in no file'}`,
      };
    }
    return { source: { ...start, line: start.line + line, column: (line === 0 ? start.column : 1) + column } };
  }

  async #trace(sheet: Stylesheet): Promise<Provenance> {
    const { files } = this;
    const { text, isInline } = sheet;
    const url = unhosted(sheet.url);
    const pageUrl = unhosted(this.session.remote.frame.url());
    if (sheet.isScripted || !/^(file|https?):/.test(url)) {
      const path = (await this.#viteEntries(undefined)).get(text);
      if (path && packageOf(path)) return { sheet, package: packageOf(path), isBuilt: true };
      const entry = path && pathWithin(files.root, path);
      const isVerbatim = entry && unixLines(files.read(entry) ?? '') === unixLines(text);
      if (isVerbatim) return { sheet, entry, start: { file: entry, line: 1, column: 1 }, isBuilt: false };
      return { sheet, entry, isBuilt: pageUrl.startsWith('http') || files.servedAt(pageUrl, () => true) !== undefined };
    }

    if (!isInline && packageOf(url)) return { sheet, package: packageOf(url), isBuilt: true };

    const css = unixLines(text);
    const onDisk = files.servedAt(url, (content) =>
      isInline ? unixLines(content).includes(css) : unixLines(content) === css,
    );
    const served = { file: onDisk ?? url, line: sheet.start.line + 1, column: sheet.start.column + 1 };
    // A dev server adds scripts to the page, which moves its <style> blocks.
    const html = onDisk && isInline && url.startsWith('http') ? unixLines(files.read(onDisk) ?? '') : '';
    const isOnce = onDisk && html && html.indexOf(css) === html.lastIndexOf(css);
    const start = isOnce ? { ...served, ...locationIn({ file: onDisk, text: html }, html.indexOf(css)) } : served;
    if (onDisk) return { sheet, start, onDisk, isBuilt: this.#looksBuilt(onDisk, text) };

    const isOwn = url.startsWith('http') && URL.canParse(pageUrl) && new URL(url).origin === new URL(pageUrl).origin;
    const path = decodePath(new URL(url).pathname);
    const [entry, rival] = isOwn ? files.named(posix.basename(path)).filter((file) => `/${file}`.endsWith(path)) : [];
    return { sheet, start, isBuilt: isOwn, entry: rival || isBuildOutput(entry ?? '') ? undefined : entry };
  }

  #looksBuilt(file: string, css: string): boolean {
    if (isBuildOutput(file) || isTailwindOutput(css) || css.includes('# sourceMappingURL=')) return true;
    return file.endsWith('.css') && this.files.named(`${posix.basename(file, '.css')}.scss`).length > 0;
  }
}
