import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodePath, hasScheme } from '../model/address.js';
import { memoize } from '../model/collections.js';
import { isFile } from '../model/hosted.js';
import { foldersUpFrom, pathWithin } from '../model/paths.js';

const REFERENCE =
  /(?:\b(?:href|src|srcset|poster)\s*=|\burl\(|\bimport\s*\(?|\bfrom|\bfetch\()\s*["'`]?\s*([^\s"'`()<>?#;]+)/gi;
const HAS_REFERENCES = /\.(css|m?js)$/i;

/**
 * The folder that a host would serve `page` from: the nearest one, at or above `start`, from which the most of its
 * references can be met. `/site.css` points at the folder that has that file, and `../site.css` at least one up.
 */
export function siteRootOf(page: string, start = dirname(page)): string {
  const referencesIn = memoize((file: string) =>
    Array.from(readFileSync(file, 'utf8').matchAll(REFERENCE), ([, path = '']) => decodePath(path)).filter(
      (path) => !hasScheme(path) && !path.startsWith('//'),
    ),
  );
  const reach = (root: string): number => {
    const reached = new Set([page]);
    for (const file of reached) {
      for (const path of file === page || HAS_REFERENCES.test(file) ? new Set(referencesIn(file)) : []) {
        const target = join(path.startsWith('/') ? root : dirname(file), path);
        if (pathWithin(root, target) && isFile(target)) reached.add(target);
      }
    }
    return reached.size;
  };
  // The top of the file system is no site, even where a page names a file by its full path.
  const folders = [start, ...foldersUpFrom(start).slice(1, -1)];
  const reaches = folders.map(reach);
  return folders[reaches.indexOf(Math.max(...reaches))] ?? start;
}
