import type { Check } from '../assertion.js';
import type { Ending } from '../ending.js';
import { type Circumstances, concludeRun, type Outcome } from '../outcome.js';
import type { Histories } from '../rounds/histories.js';
import { compareAtEnd, PAGES_DIFFER } from '../site.js';
import { type Checkpoint, removeCheckpoint, writeCheckpoint } from './checkpoint.js';
import { outcomeMarkdown } from './markdown.js';
import type { Progress } from './progress.js';
import type { Records } from './records.js';
import { writeReports } from './reports.js';
import { trimRecords } from './trim.js';

type Close = Omit<Circumstances, 'notes' | 'edited'> & { refusal?: Ending; refines?: boolean };

/** What has happened in a run, as the user is told it and as `.pdl` keeps it. */
export class Logbook {
  /** The number of the latest `round-N` folder. */
  round = 0;
  /** Why the latest edit was undone, if it was, in words that follow "it". */
  setback?: string;
  /** The files that this run's standing edits have changed. */
  editedSince: string[] = [];
  readonly notes: string[] = [];
  private readonly fresh = new Map<string, Check>();
  private editedBeforePause: string[] = [];

  constructor(
    private readonly records: Records,
    private readonly histories: Histories,
    private readonly onProgress: (progress: Progress) => void = () => {},
  ) {}

  /** The files whose edits stand. */
  get edited(): string[] {
    return [...new Set([...this.editedBeforePause, ...this.editedSince])];
  }

  /** The checks since the last round was closed. */
  get openChecks(): Check[] {
    return [...this.fresh.values()];
  }

  resume({ assertions, notes, setback, round, edited }: Checkpoint): void {
    this.histories.resume(assertions);
    this.notes.unshift(...notes);
    this.setback = setback;
    this.round = round;
    this.editedBeforePause = edited;
    this.records.resumedAfter = round;
  }

  add(check: Check): void {
    this.fresh.set(check.key, check);
  }

  /** Writes the open checks as the next round, and returns their keys. */
  closeRound(): string[] {
    const checks = this.openChecks;
    if (checks.length === 0) return [];
    this.fresh.clear();
    this.records.writeChecks(++this.round, checks, this.histories.all.length > 1);
    for (const { key } of checks) this.histories.fileUnder(key, this.round);
    const tooLarge = this.records.muted ? undefined : trimRecords(this.records.folder, this.round);
    this.onProgress({ round: this.round, checks });
    if (tooLarge) this.note(tooLarge);
    return checks.map(({ key }) => key);
  }

  /** Says something in passing. */
  step(text: string): void {
    this.onProgress({ step: text });
  }

  /** Says something that the final report repeats. A note on an edit goes under the round that has its diff. */
  note(text: string, round = this.round): void {
    this.notes.push(round > 0 ? `Round ${round}: ${text}` : text);
    this.step(text);
  }

  /** A run that could not work leaves the checkpoint for the next. */
  private updateCheckpoint({ state, reason, edited, forPerson, disputed, setAside }: Outcome): void {
    if (state === 'BLOCKED' || state === 'ERROR') return;
    const { round, notes, setback } = this;
    const { root } = this.records;
    const assertions = this.histories.save(forPerson === true);
    if (state === 'PAUSED')
      writeCheckpoint(root, { reason, round, edited, notes, setback, disputed, setAside, assertions });
    else removeCheckpoint(root);
  }

  /** Decides how the run ends, and writes that down. Undefined if nothing was checked. */
  async conclude({ overruled, refusal, refines, ...facts }: Close): Promise<Outcome | undefined> {
    const { records, histories, notes, edited } = this;
    if (histories.all.length === 0 && !overruled) return undefined;
    if (compareAtEnd(histories.all)) overruled ??= PAGES_DIFFER;
    const outcome = concludeRun(histories, { ...facts, notes, edited, overruled: overruled ?? refusal });
    if (refines) this.updateCheckpoint(outcome);
    if (outcome.state === 'ERROR' && !records.hasErrors) records.logError(outcome.reason);
    records.write(outcome.state === 'APPROVED' ? 'APPROVED.md' : 'FAILED.md', outcomeMarkdown(outcome));
    await writeReports(records, outcome, histories.all);
    return { ...outcome, recorded: !records.muted };
  }
}
