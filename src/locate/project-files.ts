import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { escapePath, globSync } from 'tinyglobby';
import { decodePath } from '../model/address.js';
import { memoize } from '../model/collections.js';
import { unhosted } from '../model/hosted.js';
import { pathWithin } from '../model/paths.js';

const NOT_SOURCE = ['**/node_modules/**', '**/test-results/**', '**/playwright-report/**'];
const BUILT = /(^|\/)(dist|build|out|coverage|storybook-static|_site|\.[^/]+)\/|\.min\.\w+$/;
const TEST = /\.(spec|test|stories|config|d)\.\w+$|(^|\/)__(tests|mocks)__\//;
/** A minifier keeps the banner only at the start of a bundle, so what versions 3 and 4 always emit counts too. */
const BY_TAILWIND =
  /! tailwindcss v|--tw-ring-offset-shadow:|@property --tw-|@layer theme\s*\{\s*:(root|host),\s*:(root|host)/;
const MOST_DEPTH = 10;
const LONGEST_SOURCE = 1_000_000;

export const unixLines = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
export const isBuildOutput = (file: string): boolean => BUILT.test(file);
export const isTailwindOutput = (css: string): boolean => BY_TAILWIND.test(css);

/** Finds the files of the project behind the addresses that a browser knows. Paths are relative to the root. */
export class ProjectFiles {
  /** The text of a file, without its byte order mark. */
  readonly read = memoize((file: string): string | undefined => {
    try {
      return new TextDecoder().decode(readFileSync(join(this.root, file)));
    } catch {
      return undefined;
    }
  });
  readonly named = memoize((name: string) => this.#glob(`**/${escapePath(name)}`));
  /** The files with these comma-separated extensions that a person wrote for the page. */
  readonly sources = memoize((extensions: string) =>
    this.#glob(`**/*.{${extensions}}`).filter((file) => {
      const text = isBuildOutput(file) || TEST.test(file) ? undefined : this.read(file);
      return text && text.length < LONGEST_SOURCE && !isTailwindOutput(text) && !text.includes('# sourceMappingURL=');
    }),
  );

  constructor(readonly root: string) {}

  /** The file that is served at `address`. A name alone could mislead, so its text must pass `isIt`. */
  servedAt(address: string, isIt: (text: string) => boolean): string | undefined {
    const url = unhosted(address);
    if (url.startsWith('file:')) return pathWithin(this.root, fileURLToPath(url));
    if (!/^https?:/.test(url)) return undefined;
    const path = decodePath(new URL(url).pathname);
    const name = path.endsWith('/') ? 'index.html' : posix.basename(path);
    // The one whose folders agree best with the address, and a source before its copy in a build.
    const rank = (file: string): number => (`/${file}`.endsWith(path) ? 0 : 1) + (isBuildOutput(file) ? 2 : 0);
    return this.named(posix.extname(name) ? name : `${name}.html`)
      .toSorted((a, b) => rank(a) - rank(b) || a.length - b.length)
      .find((file) => {
        const text = this.read(file);
        return text !== undefined && isIt(text);
      });
  }

  #glob(pattern: string): string[] {
    return globSync(pattern, { cwd: this.root, ignore: NOT_SOURCE, deep: MOST_DEPTH }).sort();
  }
}
