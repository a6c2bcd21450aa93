import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { hasScheme } from '../model/address.js';
import type { Location } from '../model/location.js';
import { pathWithin } from '../model/paths.js';
import type { Gap, Occurrence } from '../model/result.js';

/** A code host counts paths from the top of the repository, and a project may lie deeper. */
export class Repository {
  private readonly top: string;

  constructor(private readonly root: string) {
    const workspace = process.env.GITHUB_WORKSPACE;
    this.top = gitFolderAbove(root) ?? (workspace && pathWithin(workspace, root) ? workspace : root);
  }

  /** The line at fault or, failing that, the design's line, if either is a file of the repository. */
  placeOf({ design }: Gap, occurrence?: Occurrence): Location | undefined {
    const stated = design && existsSync(resolve(this.root, design.file)) ? design : undefined;
    return this.locate(occurrence?.source) ?? this.locate(stated);
  }

  /** For a gap that has no place, where a format demands one. */
  get anyPlace(): Location | undefined {
    const file = ['DESIGN.md', 'package.json'].find((name) => existsSync(join(this.root, name)));
    return file ? this.locate({ file, line: 1 }) : undefined;
  }

  private locate(location?: Location): Location | undefined {
    const file = location && !hasScheme(location.file) && pathWithin(this.top, resolve(this.root, location.file));
    return file && !file.split('/').includes('node_modules') ? { ...location, file } : undefined;
  }
}

function gitFolderAbove(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : gitFolderAbove(dirname(folder));
}
