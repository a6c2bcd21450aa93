import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isReadOnly } from '../model/errors.js';
import { makeIgnoredFolder, writeWhole } from '../model/write.js';

const SCHEMA = 1;
const FOLDER = '.pdl/critic';

/** What the critic keeps outside git. Any of it may be lost, at the price of asking again. */
export class Store {
  constructor(private readonly root: string) {}

  async recall<Value>(key: string): Promise<Value | undefined> {
    try {
      const { schema, value } = JSON.parse(await readFile(join(this.root, FOLDER, `${key}.json`), 'utf8'));
      return schema === SCHEMA ? value : undefined;
    } catch {
      return undefined;
    }
  }

  async keep(key: string, value: unknown): Promise<void> {
    await this.write(`${key}.json`, JSON.stringify({ schema: SCHEMA, value }));
  }

  /** Returns the file's path from the project's root. */
  async write(name: string, content: string | Buffer): Promise<string> {
    const file = join(this.root, FOLDER, name);
    try {
      makeIgnoredFolder(join(this.root, '.pdl'));
      writeWhole(file, content);
    } catch (error) {
      if (!isReadOnly(error)) throw error;
    }
    return `${FOLDER}/${name}`;
  }
}
