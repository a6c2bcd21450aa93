import { once } from 'node:events';
import type { Stats } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { execa } from 'execa';
import { isOwnOutput } from '../refine/workspace/own-output.js';
import type { Watched } from './watched.js';

/** Chokidar drops a file's further events for 50 ms, so a shorter wait could check a file that is half written. */
const SETTLE_MS = 60;

/** Logs and databases are left out: a server that writes one for each request would start one check after another. */
const SOURCE =
  /\.(p?css|postcss|s[ac]ss|less|styl|html?|[cm]?[jt]sx?|vue|svelte|astro|marko|elm|res|mdx?|json[c5]?|tokens|ya?ml|toml|svg|png|jpe?g|gif|webp|avif|woff2?|[ot]tf|php|twig|erb|haml|slim|rb|py|jinja2?|j2|njk|liquid|hbs|handlebars|mustache|ejs|pug|h?eex|ex|go|gohtml|tmpl|templ|rs|jsp|cshtml|razor)$/i;
const NEVER = /^(\.(?!storybook$|vitepress$).*|node_modules|test-results|(playwright|blob)-report)$/;
const BUILD = /^(dist|build|out|_site|storybook-static)$/;

interface Listeners {
  /** A file has changed, and more may follow. */
  onChange(file: string): void;
  /** The files have stopped changing. */
  onSettled(): void;
  onError(error: unknown): void;
}

/** Notices saves to the sources of what is watched. */
export class Saves {
  private readonly watchers: FSWatcher[] = [];
  private readonly followed = new Set<string>();
  private ignoredByGit = new Set<string>();
  private timer?: NodeJS.Timeout;
  private closed = false;

  constructor(
    private readonly watched: Pick<Watched, 'root' | 'builds' | 'files'>,
    private readonly listeners: Listeners,
  ) {}

  async start(): Promise<void> {
    await this.readIgnored();
    await this.update();
    await this.add(this.watched.root, (path, stats) => this.skips(path, stats));
  }

  /** Also follows the files that checks have read since, where they lie outside what is watched. */
  async update(): Promise<void> {
    const fresh = this.watched.files.filter((file) => !this.followed.has(file) && !this.covers(file));
    for (const file of fresh) this.followed.add(file);
    // Through its folder, because editors save by replacing the file.
    await Promise.all(
      fresh.map((file) => this.add(dirname(file), (path) => ![file, dirname(file)].includes(resolve(path)))),
    );
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    await Promise.all(this.watchers.map((watcher) => watcher.close()));
  }

  private async add(folder: string, ignored: (path: string, stats?: Stats) => boolean): Promise<void> {
    if (this.closed) return;
    const watcher = watch(folder, { ignored, ignoreInitial: true, ignorePermissionErrors: true });
    this.watchers.push(watcher);
    watcher.on('error', (error) => this.listeners.onError(error));
    watcher.on('all', (event, path) => {
      if (event.endsWith('Dir')) return;
      this.listeners.onChange(resolve(path));
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.listeners.onSettled(), SETTLE_MS);
    });
    await once(watcher, 'ready').catch(() => {});
  }

  private covers(file: string): boolean {
    return SOURCE.test(file) && !this.skips(file);
  }

  private skips(path: string, stats?: Stats): boolean {
    const { root, builds } = this.watched;
    const names = relative(root, path).split(sep).filter(Boolean);
    if (stats?.isFile() && (!SOURCE.test(path) || isOwnOutput(path))) return true;
    if (names.some((name) => NEVER.test(name))) return true;
    if (BUILD.test(names[0] ?? '')) return builds;
    return names.some((_, index) => this.ignoredByGit.has(resolve(root, ...names.slice(0, index + 1))));
  }

  /** If the user's own tool does the building, a file that git ignores may be the stylesheet that it writes. */
  private async readIgnored(): Promise<void> {
    const { root, builds } = this.watched;
    const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
    const { stdout = '' } = await execa('git', args, { cwd: root, reject: false });
    const names = stdout.split('\0').filter((name) => name && name !== './' && (builds || name.endsWith('/')));
    this.ignoredByGit = new Set(names.map((name) => resolve(root, name)));
  }
}
