import type { Gap } from '../model/result.js';
import { mergeGaps } from '../report/gaps.js';
import { someOf } from '../report/text.js';
import type { Check } from './assertion.js';
import { trimRecords } from './budget/disk.js';
import { type Checkpoint, readCheckpoint, removeCheckpoint, writeCheckpoint } from './checkpoint.js';
import { liveServers, waitForServers } from './dev-server.js';
import { type Ending, endingOf, INTERRUPTED, PausedError } from './ending.js';
import { type Harm, Histories } from './histories.js';
import { Crew } from './implementers/crew.js';
import { DEFAULT_MAX_GAPS, type LoopOptions, mayRefine } from './options.js';
import { concludeRun, type Outcome, onlyReported } from './outcome.js';
import { outcomeMarkdown, type Progress } from './progress.js';
import { Project } from './project.js';
import { Records } from './records.js';
import { writeReports } from './reports.js';
import { Workspace } from './workspace.js';

export interface LoopSetup {
  root: string;
  options: LoopOptions;
  /** Tests and config, which are never editable. */
  guarded?: string[];
  /** Folders that the test runner writes to. */
  outputs?: string[];
  onProgress(progress: Progress): void;
}

/** The refine loop. Whoever drives it checks pages, passes each check to `record`, and calls `advance` in between. */
export class Loop {
  private readonly setup: LoopSetup;
  private readonly project: Project;
  private readonly records: Records;
  private readonly workspace: Workspace;
  private readonly histories: Histories;
  private readonly crew?: Crew;
  private readonly stopper = new AbortController();
  private readonly fresh = new Map<string, Check>();
  private readonly notes: string[] = [];
  private readonly backfired: Gap[] = [];
  private resumed?: Checkpoint;
  private round = 0;
  private turn: Promise<void> = Promise.resolve();
  /** Why no edit will be made from here on. */
  private halt?: Ending;
  private harm?: Harm;
  private setback?: string;

  constructor(setup: LoopSetup) {
    const { root, options } = setup;
    this.setup = setup;
    this.project = new Project(root, options.editable ?? [], setup.outputs);
    this.project.guard(setup.guarded ?? []);
    this.records = new Records(this.project, options.maxGaps ?? DEFAULT_MAX_GAPS);
    this.workspace = new Workspace(this.project, this.records, options.rebuild);
    this.histories = new Histories(options);
    if (!options.implementer || !mayRefine(options)) {
      this.halt = onlyReported(options);
      return;
    }
    this.crew = new Crew(this.project, options);
    try {
      this.workspace.claim(this.crew);
      if (options.resume) this.resume();
    } catch (error) {
      this.fail(error);
    }
  }

  get generation(): number {
    return this.workspace.generation;
  }

  /** Aborted when the loop is interrupted. */
  get signal(): AbortSignal {
    return this.stopper.signal;
  }

  /** Whether editing is over, or was never allowed. */
  get halted(): boolean {
    return this.halt !== undefined;
  }

  get mustUndo(): boolean {
    return this.harm !== undefined;
  }

  /** Whether recording this check would lead to another round. */
  goesOnAfter(check: Check): boolean {
    return !this.halt && !this.histories.judge(check, this.generation).ending;
  }

  /** Returns whether the assertion wants another round. */
  record(check: Check, generation = this.generation): boolean {
    const goesOn = !this.halt && !this.histories.judge(check, generation).ending;
    this.project.guard(check.design.files);
    this.fresh.set(check.key, check);
    const harm = this.histories.add(check, generation);
    if (harm) this.reject(harm);
    return goesOn;
  }

  /** Has the edits since `harm.generation` undone at the next turn. */
  reject(harm: Harm): void {
    const possible = harm.generation < this.generation && this.workspace.canReturnTo(harm.generation);
    if (possible && (!this.harm || harm.generation < this.harm.generation)) this.harm = harm;
  }

  /** Ends one assertion for a reason that only the driver knows. */
  end(key: string, ending: Ending): void {
    this.histories.end(key, ending);
  }

  /** Stops all editing. */
  fail(error: unknown): void {
    if (this.signal.aborted) return;
    this.halt = endingOf(error);
    if (this.halt.state === 'ERROR') this.records.logError(error);
  }

  /** Undoes a harmful edit, then makes one edit for these assertions. No page may be loading meanwhile. */
  advance(keys: string[]): Promise<void> {
    this.turn = this.takeTurn(keys).catch((error) => this.fail(error));
    return this.turn;
  }

  /** Ends the implementer, and resolves once its unfinished edit is undone. */
  async interrupt(): Promise<void> {
    this.stopper.abort();
    if (this.crew) this.halt = INTERRUPTED;
    await this.turn;
  }

  /** Undoes the edits that did harm, and those that no check has followed. */
  async settle(): Promise<void> {
    await this.turn;
    this.closeRound();
    const generation = this.histories.lastChecked();
    if (generation !== undefined) this.reject({ generation, what: 'was not followed by a check' });
    // The build has to match the restored files even after an interrupt.
    await this.undoHarm(new AbortController().signal).catch((error) => this.fail(error));
  }

  /** Writes the ending. Undefined if nothing was checked. */
  async finish(overruled?: Ending): Promise<Outcome | undefined> {
    try {
      await this.settle();
      if (this.histories.all.length === 0 && !overruled) return undefined;
      const { notes, halt } = this;
      const edited = [...new Set([...(this.resumed?.edited ?? []), ...this.workspace.editedFiles])];
      const outcome = concludeRun(this.histories, { halt, overruled, notes, edited });
      this.updateCheckpoint(outcome);
      if (outcome.state === 'ERROR' && !this.records.hasErrors) this.records.logError(outcome.reason);
      this.records.write(outcome.state === 'APPROVED' ? 'APPROVED.md' : 'FAILED.md', outcomeMarkdown(outcome));
      await writeReports(this.records, outcome, this.histories.all);
      return { ...outcome, recorded: !this.records.muted };
    } finally {
      this.workspace.release();
    }
  }

  private resume(): void {
    this.resumed = readCheckpoint(this.project.root);
    if (!this.resumed) return;
    this.histories.resume(this.resumed.assertions);
    this.notes.push(...this.resumed.notes);
    this.setback = this.resumed.setback;
    this.round = this.resumed.round;
    this.records.resumedAfter = this.round;
  }

  /** A run that could not work leaves the checkpoint for the next. */
  private updateCheckpoint({ state, reason, edited }: Outcome): void {
    if (!this.crew || state === 'BLOCKED' || state === 'ERROR') return;
    const { round, notes, setback, project } = this;
    if (state !== 'PAUSED') removeCheckpoint(project.root);
    else writeCheckpoint(project.root, { reason, round, edited, notes, setback, assertions: this.histories.save() });
  }

  private async takeTurn(keys: string[]): Promise<void> {
    const servers = await liveServers([...this.fresh.values()].map(({ url }) => url));
    this.closeRound();
    await this.undoHarm(this.signal);
    const checks = this.halt ? [] : this.histories.beginEdit(keys);
    if (this.crew && checks.length > 0) {
      await this.edit(this.crew, checks).catch((error: unknown) => {
        if (error instanceof PausedError) this.histories.cancelEdit(keys);
        throw error;
      });
    }
    await waitForServers(servers, this.signal);
  }

  private async edit(crew: Crew, checks: Check[]): Promise<void> {
    const { project, setback, signal } = this;
    const gaps = mergeGaps(checks.map(({ result }) => result.gaps));
    const task = { project, gaps, setback, backfired: this.backfired, signal };
    for (const { implementer, prompt, warning, free, mayEscalate } of crew.turns(task, checks, this.round)) {
      if (warning) this.note(warning);
      if (prompt) this.records.write(`round-${this.round}/prompt.md`, prompt);
      if (prompt && implementer.name !== 'tokens') this.setup.onProgress({ step: `${implementer.name} is working` });

      const { files, refused, remark } = await this.workspace.edit(implementer, task, this.round);
      if (free && files.length === 0) continue;
      this.histories.setTerms(checks, { waived: free, mayEscalate });
      this.setback = refused;
      if (refused) this.note(`Undid the edit: it ${refused}.`);
      else this.setup.onProgress({ step: `${implementer.name} changed ${someOf(files) || 'nothing'}` });
      if (remark) this.note(remark);
      return;
    }
  }

  private async undoHarm(signal: AbortSignal): Promise<void> {
    if (!this.harm) return;
    const { generation, what, blockers = [] } = this.harm;
    this.backfired.push(...blockers);
    this.harm = undefined;
    this.setback = what;
    const left = this.workspace.undoTo(generation);
    this.histories.undoTo(generation);
    this.note(`Undid the edit: it ${what}.`);
    if (left.length > 0) this.note(`Left ${someOf(left)} alone: someone else has changed it since.`);
    await this.workspace.rebuild(signal);
  }

  private closeRound(): void {
    const checks = [...this.fresh.values()];
    if (checks.length === 0) return;
    this.fresh.clear();
    this.records.writeChecks(++this.round, checks, this.histories.all.length > 1);
    const tooLarge = this.records.muted ? undefined : trimRecords(this.records.folder, this.round);
    if (tooLarge) this.note(tooLarge);
    if (this.crew) this.setup.onProgress({ round: this.round, checks });
  }

  private note(text: string): void {
    this.notes.push(`Round ${this.round}: ${text}`);
    this.setup.onProgress({ step: text });
  }
}
