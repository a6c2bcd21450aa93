import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../model/errors.js';
import { pathFrom } from '../model/paths.js';
import type { DesignResult, Gap } from '../model/result.js';
import { writeWhole } from '../model/write.js';
import { renamedFrom } from './former-ids.js';

/** For `baseline: true` outside a test. In a test, the matcher names a file for each assertion. */
const DEFAULT_FILE = 'design-baseline.json';

/** The two versions differ only in their gap ids. */
const schema = z.object({ schema: z.literal([1, 2]), components: z.array(z.string()), gaps: z.array(z.string()) });

type Baseline = z.infer<typeof schema>;

/** The gaps that a team has accepted for now, in a file that is the same on every system. */
export class BaselineFile {
  readonly name: string;
  #path: string;

  constructor(option: true | string, root: string) {
    this.#path = resolve(root, option === true ? DEFAULT_FILE : option);
    this.name = pathFrom(root, this.#path);
  }

  async read(): Promise<Baseline> {
    const text = await this.#text();
    if (text === undefined)
      throw new InputError(
        `There is no baseline at ${this.name}. Run with --update-snapshots to write it, and commit it.`,
      );
    return this.#parse(text);
  }

  /** Accepts what the page has now. Returns false if the file said so already. */
  async write({ gaps, components }: Pick<DesignResult, 'gaps' | 'components'>): Promise<boolean> {
    const baseline: Baseline = {
      schema: 2,
      components,
      gaps: gaps
        .filter(canBeAccepted)
        .map(({ id }) => id)
        .sort(),
    };
    const text = `${JSON.stringify(baseline, null, 2)}\n`;
    const before = await this.#text();
    if (before?.replaceAll('\r\n', '\n') === text) return false;
    // A mistyped path must not cost the user some other file.
    if (before?.trim() && !/"schema":\s*[12]\b[\s\S]*"gaps"/.test(before)) this.#parse(before);
    writeWhole(this.#path, text);
    return true;
  }

  async #text(): Promise<string | undefined> {
    try {
      return new TextDecoder().decode(await readFile(this.#path));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw new InputError(`The baseline ${this.name} can't be read: ${(error as Error).message}`);
    }
  }

  #parse(text: string): Baseline {
    try {
      return schema.parse(JSON.parse(text));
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

/** A blank page and a missing required component are never the accepted state of things. */
function canBeAccepted({ rule }: Gap): boolean {
  return rule !== 'blank-page' && rule !== 'presence';
}

/** For each id in a baseline, the ids of the gaps that it stands for now. */
export function matchStored(baseline: Pick<Baseline, 'schema' | 'gaps'>, gaps: Gap[]): Map<string, string[]> {
  const current = new Set(gaps.map(({ id }) => id));
  const matchesOf = (id: string): string[] => [
    ...(current.has(id) ? [id] : []),
    ...(baseline.schema === 1 ? renamedFrom(id, gaps) : []),
  ];
  return new Map(baseline.gaps.map((id) => [id, matchesOf(id)]));
}

export function acceptGaps(gaps: Gap[], accepted: string[]): Gap[] {
  const ids = new Set(accepted);
  return gaps.map((gap) => (ids.has(gap.id) && canBeAccepted(gap) ? { ...gap, accepted: true } : gap));
}
