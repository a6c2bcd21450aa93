import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { z } from 'zod';
import { codeOf, InputError, messageOf } from '../../model/errors.js';
import { pathFrom } from '../../model/paths.js';
import { writeWhole } from '../../model/write.js';

/** For `baseline: true` outside a test. In a test, the matcher names a file for each assertion. */
const DEFAULT_FILE = 'design-baseline.json';

const widths = z.array(z.number());
const components = z.array(z.string());
const extent = z.object({ places: z.array(z.string()).optional(), widths: widths.optional() });
const version1 = z.object({ schema: z.literal(1), components, gaps: z.array(z.string()) });
const version2 = z.object({
  schema: z.literal(2),
  components,
  /** The widths that were judged. */
  widths: widths.default([]),
  gaps: z.record(z.string(), extent),
  tokens: z.record(z.string(), z.string()).optional(),
});

/** The declarations and widths at which a gap was accepted. Where a list is absent, it is accepted at all of them. */
export type Extent = z.infer<typeof extent>;

/** Version 1 has ids alone, some of which have changed since. */
export interface Baseline extends Omit<z.infer<typeof version2>, 'schema'> {
  schema: 1 | 2;
}

/** The gaps that a team has accepted for now, in a file that is the same on every system. */
export class BaselineFile {
  readonly name: string;
  #path: string;

  constructor(option: true | string, root: string) {
    this.#path = resolve(root, option === true ? DEFAULT_FILE : option);
    this.name = pathFrom(root, this.#path);
  }

  /** Undefined if there is no file. */
  async read(): Promise<Baseline | undefined> {
    const text = await this.#text();
    return text === undefined ? undefined : this.#parse(text);
  }

  /** Returns false if the file already had this content. */
  async write(baseline: Baseline): Promise<boolean> {
    const text = `${JSON.stringify(baseline, null, 2)}\n`;
    const before = await this.#text();
    if (before?.replaceAll('\r\n', '\n') === text) return false;
    // A mistyped path may name some other file. Parsing it throws, so that it isn't overwritten.
    if (before?.trim() && !/"schema":\s*[12]\b[\s\S]*"gaps"/.test(before)) this.#parse(before);
    writeWhole(this.#path, text);
    return true;
  }

  async #text(): Promise<string | undefined> {
    try {
      return new TextDecoder().decode(await readFile(this.#path));
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return undefined;
      throw new InputError(`The baseline ${this.name} can't be read: ${messageOf(error)}`);
    }
  }

  #parse(text: string): Baseline {
    try {
      const stored = z.union([version1, version2]).parse(JSON.parse(text));
      if (stored.schema === 2) return stored;
      return { ...stored, widths: [], gaps: Object.fromEntries(stored.gaps.map((id) => [id, {}])) };
    } catch (error) {
      const cause = /^(<{7}|>{7}) /m.test(text)
        ? 'it has merge conflicts'
        : error instanceof SyntaxError
          ? 'it is not JSON'
          : 'it is not in format 1 or 2';
      throw new InputError(
        `${this.name} is no baseline that this version can read: ${cause}. Mend it, or delete it and run with --update-snapshots.`,
      );
    }
  }
}
