import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from '../critic/lock.js';
import { fileNameOf } from '../critic/text.js';
import { InputError, isReadOnly } from '../model/errors.js';
import { makeIgnoredFolder, writeWhole } from '../model/write.js';
import type { Rendering, ViewName } from './render.js';
import { advance, type ReviewState, type Standing, type Submission, stateSchema } from './rounds.js';

const STATE = 'state.json';
const LOCK = 'lock';

/** One artifact's folder in `.pdl/review`: its state, and the screenshots of its current version. */
export class ReviewFolder {
  /** From the project's root. */
  private readonly name: string;
  private readonly folder: string;

  constructor(
    private readonly root: string,
    artifact: string,
  ) {
    this.name = `.pdl/review/${fileNameOf(artifact)}`;
    this.folder = join(root, this.name);
  }

  /** A state that can't be read may hold open findings, so only a restart drops it. */
  async read(restart = false): Promise<ReviewState | undefined> {
    try {
      return stateSchema.parse(JSON.parse(await readFile(join(this.folder, STATE), 'utf8')));
    } catch (error) {
      if (restart || (error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw new InputError(
        `${this.name}/${STATE} is damaged, or from a newer version. "design-gate review --restart" replaces it.`,
      );
    }
  }

  /** The screenshots' names tell nothing of the round, since a reviewer is not to know it. */
  screenshot(token: string, view: ViewName): string {
    return `${this.name}/${token}-${view}.png`;
  }

  /** `confirm` runs under the lock, and throws if the entry is no longer to be made. */
  async enter(entry: Submission, screens: Rendering['screens'], confirm: () => Promise<void>): Promise<Standing> {
    const release = await this.lock();
    try {
      await confirm();
      const standing = advance(await this.read(entry.restart), entry);
      makeIgnoredFolder(join(this.root, '.pdl'));
      for (const { view, png } of screens) {
        writeWhole(join(this.root, this.screenshot(entry.token, view)), png, { flush: false });
      }
      writeWhole(join(this.folder, STATE), `${JSON.stringify(standing.state, null, 2)}\n`);
      await this.tidy(entry.token);
      return standing;
    } finally {
      await release();
    }
  }

  private async lock(): Promise<() => Promise<void>> {
    try {
      await mkdir(this.folder, { recursive: true });
      return await lock(join(this.folder, LOCK));
    } catch (error) {
      const cause = isReadOnly(error) ? 'it is read-only' : (error as Error).message;
      throw new InputError(`The review can't keep its rounds in ${this.name}: ${cause}.`);
    }
  }

  /** Removes older screenshots, and what a killed process left half written. */
  private async tidy(token: string): Promise<void> {
    for (const name of await readdir(this.folder)) {
      const isKept = name === STATE || name === LOCK || (name.startsWith(token) && name.endsWith('.png'));
      if (!isKept && /\.png|^state\.json\./.test(name)) await rm(join(this.folder, name), { force: true });
    }
  }
}
