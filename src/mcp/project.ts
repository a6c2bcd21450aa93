import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findDesign } from '../design/nearest.js';
import type { ConfiguredSource } from '../design/source.js';
import type { Access } from '../model/access-options.js';
import { isLoopback } from '../model/address.js';
import { InputError } from '../model/errors.js';
import { pathWithin } from '../model/paths.js';
import { accessOf, configure } from '../run/config.js';
import { FileHost } from '../run/file-host.js';
import { launchBrowser, launchSealed } from '../run/launch.js';
import { toUrl } from '../run/visit.js';
import { WarmBrowser } from '../run/warm-browser.js';

/** The folder that the server works in. No path that an agent gives may lead out of it, by a link either. */
export class ServedProject {
  readonly root: string;
  readonly sealed = new WarmBrowser(launchSealed);
  readonly browser = new WarmBrowser(launchBrowser, new FileHost((file) => this.holds(file)));

  private readonly origins: string[];

  /** @param origins The sites, besides those on this machine, that may get the config's headers. */
  constructor(folder: string, origins: string[] = []) {
    const stray = origins.find((url) => !/^https?:\/\//.test(url) || !URL.canParse(url));
    if (stray) throw new InputError(`--origin takes an address such as https://preview.example.com, and not ${stray}.`);
    this.origins = origins.map((url) => new URL(url).origin);
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new InputError(`${folder} is not a folder.`);
    this.root = realpathSync(folder);
  }

  /** Throws for a path or a `file:` URL outside the project. Otherwise it returns what it is given. */
  confine(given: string): string {
    if (/^https?:\/\//i.test(given) && URL.canParse(given)) return given;
    this.path(/^file:/i.test(given) ? fileURLToPath(given) : given);
    return given;
  }

  /** The absolute path. It throws for one outside the project. */
  path(given: string): string {
    if (!this.holds(given)) throw new InputError(`${given} is outside the project, which is ${this.root}.`);
    return resolve(this.root, given);
  }

  /** The design that is named, else the project's own. */
  design(given: string | undefined): ConfiguredSource | undefined {
    // The config is the user's own, so its design may lie anywhere.
    const configured = given === undefined && configure(this.root).design;
    if (configured) return configured;
    const source = given ?? findDesign(this.root);
    if (source === undefined || (given === undefined && !this.holds(source))) return undefined;
    this.path(source);
    return source;
  }

  requireDesign(given: string | undefined): ConfiguredSource {
    const source = this.design(given);
    if (source !== undefined) return source;
    throw new InputError(`There is no DESIGN.md in ${this.root}. Name a design; design_systems lists some.`);
  }

  url(page: string): string {
    return this.confine(toUrl(this.confine(page), this.root));
  }

  /**
   * The config's headers go only to trusted origins, because text that the agent has read could steer it to any
   * address.
   */
  access(urls: string[], given: Access): Access {
    if (given.storageState) this.path(given.storageState);
    const access = accessOf(this.root, given);
    const isTrusted = (url: URL): boolean =>
      url.protocol === 'file:' || isLoopback(url) || this.origins.includes(url.origin);
    return urls.every((url) => isTrusted(new URL(url))) ? access : { ...access, headers: given.headers };
  }

  async close(): Promise<void> {
    await Promise.all([this.browser.close(), this.sealed.close()]);
  }

  private holds(path: string): boolean {
    return pathWithin(this.root, realPathOf(resolve(this.root, path))) !== undefined;
  }
}

/** Resolves links, also in the path of a file that doesn't exist yet. */
function realPathOf(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
}
