import { accessSync, constants, existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import { globSync } from 'tinyglobby';
import { pathFrom, pathWithin } from '../../model/paths.js';
import { Git } from './git.js';
import { matcherOf, patternsOf } from './globs.js';
import { isOwnOutput } from './own-output.js';
import { statsOf } from './snapshot.js';
import { followLinks, type Link, linksAmong, walk } from './tree.js';

const NEVER_EDITABLE = picomatch(
  [
    '**/{DESIGN,SITE}.md',
    '**/*.{spec,test}.*',
    '**/{test,tests,e2e,__tests__}/**/*.{js,cjs,mjs,jsx,ts,cts,mts,tsx}',
    '**/*-snapshots/**',
    'design-record/**',
    '**/{design-baseline.json,*.design.json}',
    '**/{playwright*,design-gate}.config.*',
    '**/{.git,.pdl,.moat,node_modules}/**',
  ],
  { dot: true, nocase: true },
);

/** Which files a project has, and which of them an implementer may change. All paths are absolute. */
export class Project {
  readonly root: string;
  readonly git: Git;
  private readonly allowed: string[];
  private readonly isAllowed: (name: string) => boolean;
  private readonly isRuledOut: (name: string) => boolean;
  private readonly outputs: Set<string>;
  private readonly guarded = new Set<string>();
  private knownLinks?: Link[];
  private isReadOnlyCopy?: boolean;

  constructor(root: string, editable: string[], outputs: string[] = []) {
    this.root = realpathSync(root);
    this.git = new Git(this.root);
    this.allowed = editable.filter((glob) => !glob.startsWith('!'));
    this.isAllowed = matcherOf(this.allowed);
    const ruledOut = editable.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
    this.isRuledOut = matcherOf(ruledOut, { dot: true });
    this.outputs = new Set(outputs.map((folder) => resolve(this.root, relative(root, folder))));
  }

  /** Listed only once, so that an agent can't make a file editable by adding a link to it. */
  get links(): Link[] {
    this.knownLinks ??= linksAmong(walk(this.root, this.unwatched()));
    return this.knownLinks;
  }

  /** Puts designs, tests and config out of reach, whatever `editable` says. */
  guard(files: string[]): void {
    const paths = files.map((file) => resolve(this.root, file));
    for (const file of paths) if (existsSync(file)) this.guarded.add(realpathSync(file));
  }

  isGuarded(file: string): boolean {
    return this.guarded.has(file);
  }

  /** Whether it is the design, a test or config. */
  isProtected(file: string): boolean {
    return this.guarded.has(file) || NEVER_EDITABLE(this.name(file));
  }

  name(file: string): string {
    return pathFrom(this.root, file);
  }

  isEditable(file: string): boolean {
    return this.whyNotEditable(file) === undefined;
  }

  /** In words that follow the file's name. A link counts as the file that it leads to. */
  whyNotEditable(file: string): string | undefined {
    const real = followLinks(file);
    if (pathWithin(this.root, real) === undefined) return 'is outside the project';
    const paths = [real, ...this.aliasesOf(real)];
    if (paths.some((path) => this.isProtected(path))) return 'is part of the design, the tests or the config';
    const names = paths.map((path) => this.name(path));
    if (!names.some(this.isAllowed) || names.some(this.isRuledOut)) return 'is not in "editable"';
    const stats = statsOf(real);
    // A rename would replace a read-only file all the same.
    return stats && (!mayWrite(real) || this.marksReadOnly(stats.mode)) ? 'is read-only' : undefined;
  }

  /**
   * Root may write to any file, so a read-only mode counts too. The exception is a copy of a read-only tree: if every
   * editable file and its folder has that mode, it doesn't mark any one file as off limits.
   */
  marksReadOnly(mode: number): boolean {
    if (isWritableMode(mode)) return false;
    if (this.isReadOnlyCopy === undefined) {
      const paths = this.find(this.allowed.flatMap(patternsOf)).flatMap((file) => [file, dirname(file)]);
      this.isReadOnlyCopy = paths.length > 0 && paths.every((path) => !isWritableMode(statsOf(path)?.mode ?? 0));
    }
    return !this.isReadOnlyCopy;
  }

  /** By their real paths. */
  editableFiles(): string[] {
    const linked = this.links
      .filter(({ target }) => pathWithin(this.root, target) !== undefined)
      .flatMap(({ target }) => (statsOf(target)?.isFile() ? target : filesIn(target, this.outputs)));
    const found = new Set([...this.find(this.allowed.flatMap(patternsOf)), ...linked]);
    return [...found].filter((file) => statsOf(file)?.isFile() && this.isEditable(file) && followLinks(file) === file);
  }

  find(globs: string[]): string[] {
    const options = { cwd: this.root, ignore: ['**/node_modules/**'], followSymbolicLinks: false };
    return globSync(globs, options).map((name) => resolve(this.root, name));
  }

  /**
   * Returns a function that lists the files to watch during one round. What git ignores is settled now:
   * if an agent could change it, ignored files would look new, and undoing the round would delete them.
   */
  watcher(): () => string[] {
    const skipped = this.unwatched();
    return () => {
      const files = new Set([...filesIn(this.root, skipped), ...this.editableFiles(), ...this.guarded]);
      return [...files].filter((file) => !isOwnOutput(file));
    };
  }

  private unwatched(): Set<string> {
    return new Set([...this.git.ignored().filter((file) => !basename(file).startsWith('.env')), ...this.outputs]);
  }

  /** The other paths at which the project's links show a file. */
  private aliasesOf(file: string): string[] {
    return this.links.flatMap(({ path, target }) => {
      const rest = pathWithin(target, file);
      // A link to a folder around it would show every file a second time.
      return rest === undefined || pathWithin(target, path) !== undefined ? [] : join(path, rest);
    });
  }
}

function filesIn(folder: string, skipped: Set<string>): string[] {
  return Array.from(walk(folder, skipped), ({ path }) => path);
}

function isWritableMode(mode: number): boolean {
  return (mode & 0o222) !== 0;
}

function mayWrite(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
