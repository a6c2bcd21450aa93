import { spawnSync } from 'node:child_process';
import { existsSync, fstatSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { basename, isAbsolute, join, relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import { globSync } from 'tinyglobby';
import { pathFrom } from '../../model/paths.js';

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

/** Tools write these on their own while an agent runs. */
const GENERATED =
  /^(\.(git|pdl|moat|next|nuxt|svelte-kit|astro|cache|turbo|vite|DS_Store)|node_modules|test-results|(playwright|blob)-report|.+\.log)$/;

/** Which files a project has, and which of them an implementer may change. All paths are absolute. */
export class Project {
  readonly root: string;
  private readonly editable: string[];
  private readonly matches: (path: string) => boolean;
  private readonly outputs: Set<string>;
  private readonly guarded = new Set<string>();

  constructor(root: string, editable: string[], outputs: string[] = []) {
    this.root = realpathSync(root);
    // A folder's name stands for all that is in it.
    this.editable = editable.map((glob) => glob.replace(/\/$/, '')).flatMap((glob) => [glob, `${glob}/**`]);
    const ruledOut = this.editable.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
    const allowed = this.editable.filter((glob) => !glob.startsWith('!'));
    this.matches = picomatch(allowed, { ignore: ruledOut });
    this.outputs = new Set(outputs.map((folder) => resolve(this.root, relative(root, folder))));
  }

  /** Puts designs, tests and config out of reach, whatever `editable` says. */
  guard(files: string[]): void {
    const paths = files.map((file) => resolve(this.root, file));
    for (const file of paths) if (existsSync(file)) this.guarded.add(realpathSync(file));
  }

  isGuarded(file: string): boolean {
    return this.guarded.has(file);
  }

  name(file: string): string {
    return pathFrom(this.root, file);
  }

  isEditable(file: string): boolean {
    const name = this.name(file);
    if (name.startsWith('../') || isAbsolute(name) || this.guarded.has(file)) return false;
    return this.matches(name) && !NEVER_EDITABLE(name);
  }

  editableFiles(): string[] {
    return this.find(this.editable).filter((file) => this.isEditable(file));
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
    const listed = this.git(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']);
    const ignored = listed.filter((file) => !basename(file).startsWith('.env'));
    const skipped = new Set([...ignored, ...this.outputs]);
    const terminal = [1, 2].map((descriptor) => fstatSync(descriptor)).filter((stats) => stats.isFile());
    const isOurOutput = (file: string): boolean =>
      terminal.some(({ ino }) => ino === lstatSync(file, { throwIfNoEntry: false })?.ino);
    return () => {
      const files = new Set([...walk(this.root, skipped), ...this.editableFiles(), ...this.guarded]);
      return [...files].filter((file) => !isOurOutput(file));
    };
  }

  ignoredByGit(files: string[]): string[] {
    if (files.length === 0) return [];
    return this.git(['check-ignore', '-z', '--stdin'], files.map((file) => this.name(file)).join('\0'));
  }

  /** The paths that a git command prints. None outside a repository. */
  private git(args: string[], input?: string): string[] {
    const { stdout } = spawnSync('git', args, { cwd: this.root, input, encoding: 'utf8', maxBuffer: 2 ** 28 });
    return (stdout ?? '')
      .split('\0')
      .filter(Boolean)
      .map((name) => resolve(this.root, name));
  }
}

function walk(folder: string, skipped: Set<string>): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (GENERATED.test(entry.name) || skipped.has(path)) return [];
    if (entry.isDirectory()) return walk(path, skipped);
    return entry.isFile() || entry.isSymbolicLink() ? [path] : [];
  });
}
