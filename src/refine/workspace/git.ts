import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { pathFrom } from '../../model/paths.js';
import type { FileChange } from './snapshot.js';

/** Stands for the head of a folder that has no commit, or is in no repository. */
const NO_COMMIT = '';

/** Asks git about a folder. Outside a repository, or without git, every answer is empty. */
export class Git {
  constructor(private readonly root: string) {}

  head(): string {
    return this.run(['rev-parse', '--verify', '--quiet', 'HEAD'])?.toString().trim() ?? NO_COMMIT;
  }

  /** A folder that is ignored as a whole is given as one path. */
  ignored(): string[] {
    return this.paths(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']);
  }

  ignoredAmong(files: string[]): string[] {
    if (files.length === 0) return [];
    return this.paths(['check-ignore', '-z', '--stdin'], files.map((file) => pathFrom(this.root, file)).join('\0'));
  }

  /** The changes whose undoing would take back some of what has been committed since the head was `then`. */
  committedSince(then: string, changes: FileChange[]): FileChange[] {
    if (changes.length === 0 || this.head() === then) return [];
    const names = ['-z', '--name-only'];
    const committed = new Set(
      then === NO_COMMIT
        ? this.paths(['ls-tree', '-r', ...names, 'HEAD'])
        : this.paths(['diff', ...names, '--relative', '--no-renames', then, 'HEAD', '--']),
    );
    return changes.filter(({ file, before }) => {
      if (!committed.has(file)) return false;
      const inHead = this.run(['cat-file', '--filters', `HEAD:./${pathFrom(this.root, file)}`]);
      return before && inHead ? !before.bytes.equals(inHead) : before !== inHead;
    });
  }

  private paths(args: string[], input?: string): string[] {
    const names = this.run(args, input)?.toString().split('\0') ?? [];
    return names.filter(Boolean).map((name) => resolve(this.root, name));
  }

  private run(args: string[], input?: string): Buffer | undefined {
    const { status, stdout } = spawnSync('git', args, { cwd: this.root, input, maxBuffer: 2 ** 28 });
    return status === 0 ? stdout : undefined;
  }
}
