import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { AnyMap, originalPositionFor, sourceContentFor, type TraceMap } from '@jridgewell/trace-mapping';
import type { Page } from '@playwright/test';
import type { Stylesheet } from '../capture/devtools.js';
import { decodePath } from '../model/address.js';
import type { SheetPosition } from '../model/capture.js';
import type { Location } from '../model/location.js';
import { type ProjectFiles, unixLines } from './project-files.js';

const PATIENCE_MS = 3000;

/** Where a map leads: into a package, or to a file of the project, which may have changed since the build. */
export type Mapped = { library: string } | { location: Location; isCurrent: boolean };

/** The map of a stylesheet: inline, beside the built file (`onDisk`), or from the page's own server. */
export async function loadSourceMap(
  sheet: Stylesheet,
  onDisk: string | undefined,
  files: ProjectFiles,
  page: Page,
): Promise<TraceMap | undefined> {
  const named = sheet.text.slice(sheet.text.lastIndexOf('/*# sourceMappingURL=')).match(/^\S+ \w+=(\S+?)\s*\*\//)?.[1];
  const address = named ?? sheet.sourceMapUrl;
  const download = async (url: URL): Promise<string | undefined> => {
    if (url.protocol === 'data:') return (await fetch(url)).text();
    if (url.protocol === 'file:' && sheet.url.startsWith('file:')) return readFile(fileURLToPath(url), 'utf8');
    if (url.origin !== new URL(page.url()).origin) return undefined;
    return (await page.request.get(url.href, { timeout: PATIENCE_MS, maxRedirects: 0 })).text();
  };
  try {
    const beside = onDisk && !address?.startsWith('data:') ? files.read(`${onDisk}.map`) : undefined;
    const json = beside ?? (address && (await download(new URL(address, sheet.url || page.url()))));
    return json ? AnyMap(json) : undefined;
  } catch {
    // A map that is missing or broken leaves the search through the sources.
    return undefined;
  }
}

export function followMap(map: TraceMap, position: SheetPosition, files: ProjectFiles): Mapped | undefined {
  const { source, line, column } = originalPositionFor(map, { line: position.line + 1, column: position.column });
  if (source === null) return undefined;
  // As in `webpack://app/./src/a.css?1f3c`, `loader!./a.css` and `turbopack:///[project]/a.css`.
  const path = decodePath(source.replace(/^.*!|\?.*/g, '').replaceAll('\\', '/'));
  const library = path.match(/^.*node_modules\/(.*)/)?.[1];
  if (library) return { library: `${library}:${line}` };

  const content = sourceContentFor(map, source);
  const namesakes = files.named(posix.basename(path));
  const current = namesakes.filter((file) => content && unixLines(files.read(file) ?? '') === unixLines(content));
  const pool = current.length > 0 ? current : namesakes;
  const most = Math.max(...pool.map((file) => sharedFolders(file, path)));
  const [file, rival] = pool.filter((one) => sharedFolders(one, path) === most);
  if (!file || rival) return undefined;
  return { location: { file, line, column: column + 1 }, isCurrent: !content || current.length > 0 };
}

/** How far two paths agree from the end. One that agrees in full beats a longer one. */
function sharedFolders(file: string, path: string): number {
  const theirs = path.split('/').filter((part) => part !== '.');
  const parts = file.split('/').reverse();
  const differing = parts.findIndex((part) => part !== theirs.pop());
  return differing < 0 ? parts.length + 0.5 : differing;
}
