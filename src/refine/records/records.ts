import { existsSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isReadOnly } from '../../model/errors.js';
import { pathFrom } from '../../model/paths.js';
import { makeIgnoredFolder, writeWhole } from '../../model/write.js';
import { findingLine, openFindings } from '../../report/critic.js';
import { gapLine, mergeGaps } from '../../report/gaps.js';
import type { Check } from '../assertion.js';
import { DEFAULT_MAX_GAPS, isNested } from '../options.js';
import { diffOf } from '../workspace/diff.js';
import type { FileChange } from '../workspace/snapshot.js';

const FROM_A_RUN = /^(round-[1-9]\d*|APPROVED\.md|FAILED\.md|error\.log|report\.(html|sarif))$/;

/** One of these starts the diff of an edit that was not kept. `git apply` and `patch` pass over it. */
export const UNDO_MARKS = { undone: 'This edit was undone.\n\n', stuck: 'This edit could not be fully undone.\n\n' };

/** The `.pdl` folder. An earlier run's files stay until this run has something to write. */
export class Records {
  readonly folder: string;
  readonly root: string;
  private readonly errors: string[] = [];
  private opened = false;
  /** An agent's own test run must not clear the files of the loop that started it. */
  muted = isNested();
  /** A resumed run keeps the rounds up to this one. */
  resumedAfter = 0;

  constructor(
    root: string,
    private readonly maxGaps = DEFAULT_MAX_GAPS,
  ) {
    this.root = realpathSync(root);
    this.folder = join(this.root, '.pdl');
  }

  writeChecks(round: number, checks: Check[], several: boolean): void {
    const folder = `round-${round}`;
    this.writeGaps(folder, checks);
    checks.forEach((check, index) => {
      const own = several ? join(folder, `${index + 1}-${slug(check.title)}`) : folder;
      if (several) this.writeGaps(own, [check]);
      this.write(join(own, 'score.json'), json(check.result));
      this.write(join(own, 'tokens.json'), json({ schema: 1, tokens: check.design.tokens }));
      for (const [name, image] of Object.entries(check.screenshots ?? {})) this.write(join(own, name), image);
    });
  }

  writeDiff(round: number, changes: FileChange[]): void {
    const patches = changes.map(({ file, before, after }) =>
      diffOf(pathFrom(this.root, file), before?.bytes, after?.bytes),
    );
    this.write(join(`round-${round}`, 'changes.diff'), patches.join(''));
  }

  /** An undo must go on when the disk is full, so a mark that can't be written takes the diff with it. */
  markUndone(round: number, isWhole: boolean): void {
    const file = join(this.folder, `round-${round}`, 'changes.diff');
    if (this.muted || !existsSync(file)) return;
    try {
      writeWhole(file, UNDO_MARKS[isWhole ? 'undone' : 'stuck'] + readFileSync(file, 'utf8'), { flush: false });
    } catch {
      rmSync(file, { force: true });
    }
  }

  get hasErrors(): boolean {
    return this.errors.length > 0;
  }

  logError(error: unknown): void {
    this.errors.push(`${error instanceof Error ? error.stack : error}\n`);
    this.write('error.log', this.errors.join('\n'));
  }

  /** A verdict stands in a checkout that is read-only, so a refusal to write is noted and not thrown. */
  write(name: string, content: string | Buffer): void {
    if (this.muted) return;
    try {
      this.open();
      writeWhole(join(this.folder, name), content, { flush: false });
    } catch (error) {
      if (!isReadOnly(error)) throw error;
      this.muted = true;
    }
  }

  private writeGaps(folder: string, checks: Check[]): void {
    const gaps = mergeGaps(checks.map(({ result }) => result.gaps))
      .slice(0, this.maxGaps)
      .map(gapLine);
    const findings = openFindings(checks)
      .slice(0, this.maxGaps)
      .map((one) => `critic: ${findingLine(one)}`);
    this.write(join(folder, 'gaps.md'), [...gaps, ...findings].map((line) => `${line}\n`).join(''));
  }

  private open(): void {
    if (this.opened) return;
    makeIgnoredFolder(this.folder);
    for (const name of readdirSync(this.folder)) {
      if (Number(name.replace('round-', '')) <= this.resumedAfter) continue;
      if (FROM_A_RUN.test(name)) rmSync(join(this.folder, name), { recursive: true, force: true });
    }
    this.opened = true;
  }
}

function slug(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.join('-').slice(-60);
}

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
