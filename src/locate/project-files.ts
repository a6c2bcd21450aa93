import { readFile } from 'node:fs/promises';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { escapePath, glob } from 'tinyglobby';
import { memoize } from '../model/collections.js';

const NOT_SOURCE = ['**/node_modules/**', '**/test-results/**', '**/playwright-report/**'];
const MOST_DEPTH = 10;

/** Finds the files of the project behind the addresses that a browser knows. */
export class ProjectFiles {
  /** The text of a file given relative to the root, without its byte order mark. */
  readonly read = memoize((file: string) =>
    readFile(join(this.root, file)).then(
      (bytes) => new TextDecoder().decode(bytes),
      () => undefined,
    ),
  );
  #named = memoize((name: string) =>
    glob(`**/${escapePath(name)}`, { cwd: this.root, ignore: NOT_SOURCE, deep: MOST_DEPTH }),
  );

  constructor(readonly root: string) {}

  /** Relative to the root and with forward slashes, or undefined for a path outside the project. */
  within(path: string): string | undefined {
    const file = relative(this.root, path);
    return file.split(sep)[0] === '..' || isAbsolute(file) ? undefined : file.split(sep).join('/');
  }

  /** The file that is served at `url`. A name alone could mislead, so its text must pass `isIt`. */
  async servedAt(url: string, isIt: (text: string) => boolean): Promise<string | undefined> {
    if (url.startsWith('file:')) return this.within(fileURLToPath(url));
    if (!/^https?:/.test(url)) return undefined;
    const path = decodePath(new URL(url).pathname);
    const name = path.endsWith('/') ? 'index.html' : posix.basename(path);
    const candidates = await this.#named(posix.extname(name) ? name : `${name}.html`);
    // The one whose folders agree best with the address, and a source before its copy in a build.
    const rank = (file: string): number =>
      (`/${file}`.endsWith(path) ? 0 : 1) + (/(^|\/)(dist|build|out)\//.test(file) ? 2 : 0);
    for (const file of candidates.toSorted((a, b) => rank(a) - rank(b) || a.length - b.length || a.localeCompare(b))) {
      const text = await this.read(file);
      if (text !== undefined && isIt(text)) return file;
    }
    return undefined;
  }
}

function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
