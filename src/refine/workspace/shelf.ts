import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { pathFrom } from '../../model/paths.js';
import { makeIgnoredFolder, writeWhole } from '../../model/write.js';
import type { FileChange } from './snapshot.js';

/** Content that is no longer in its file. Both paths start at the project's root. */
export interface SetAside {
  file: string;
  copy: string;
}

/** `undone` keeps what an undo discards, and `recovered` what it could not put back. */
const SIDES = { undone: 'after', recovered: 'before' } as const;

/** Keeps copies in `.pdl`. A person may have written some of them, so later runs leave them be. */
export class Shelf {
  readonly files: SetAside[] = [];

  constructor(private readonly root: string) {}

  /** Copies one side of some changes to a new folder, whose name it returns. A failure to write must stop the undo. */
  keep(kind: keyof typeof SIDES, changes: FileChange[]): string | undefined {
    const side = SIDES[kind];
    if (!changes.some((change) => change[side])) return undefined;
    const parent = join(this.root, '.pdl', kind);
    makeIgnoredFolder(join(this.root, '.pdl'));
    mkdirSync(parent, { recursive: true });
    const folder = mkdtempSync(join(parent, `${new Date().toISOString().slice(0, 19).replaceAll(':', '-')}-`));
    for (const { file, [side]: content } of changes) {
      if (!content) continue;
      const name = pathFrom(this.root, file);
      // The suffix keeps test runners and compilers away from the copy.
      const copy = join(folder, `${name.replace(/\.\.\/|:/g, '_')}.${kind}`);
      writeWhole(copy, content.bytes, { mode: content.link ? undefined : content.mode });
      this.files.push({ file: name, copy: pathFrom(this.root, copy) });
    }
    return pathFrom(this.root, folder);
  }
}
