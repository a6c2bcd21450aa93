import { resolve } from 'node:path';
import type { Gap } from '../model/result.js';
import { plain } from '../report/text.js';
import { type Check, filesBehind, standing } from './assertion.js';
import { Editor } from './editor.js';
import { type Ending, endingOf, INTERRUPTED, IrreversibleError, PausedError } from './ending.js';
import { HookRunner } from './hooks/hooks.js';
import { Steering } from './hooks/steering.js';
import { Crew } from './implementers/crew.js';
import { type LoopOptions, mayRefine } from './options.js';
import { type Outcome, onlyReported } from './outcome.js';
import { liveServers, waitForServers } from './processes/dev-server.js';
import { readCheckpoint } from './records/checkpoint.js';
import { Logbook } from './records/logbook.js';
import type { Progress } from './records/progress.js';
import { Records } from './records/records.js';
import { Disputes } from './rounds/disputes.js';
import { type Harm, Histories } from './rounds/histories.js';
import { isLocked } from './workspace/lock.js';
import { Project } from './workspace/project.js';
import { Workspace } from './workspace/workspace.js';

export interface LoopSetup {
  root: string;
  options: LoopOptions;
  /** Tests and config, which are never editable. */
  guarded?: string[];
  /** Folders that the test runner writes to. */
  outputs?: string[];
  /** Pause for a person's edit instead of giving up. */
  manual?: boolean;
  /** The user's own words for the agent, which then gets a round even if the page passes. */
  note?: string;
  /** How a failing run ends where nothing may be edited, whatever the options say. */
  heldBack?: Ending;
  onProgress(progress: Progress): void;
  /** An agent that was told of these gaps of these checks has changed files. */
  onAgentEdit?(gaps: Gap[], checks: Check[]): void;
}

/** What the loop decides after one check. */
export interface Ruling {
  /** Whether the assertion wants a turn of `advance`, and another check after it. */
  goesOn: boolean;
  /** It fails, and a hook has approved it. */
  forced?: boolean;
  /** It passes only through an edit that doesn't count. Why, in words that follow "it". */
  unearned?: string;
}

/**
 * The refine loop. Whoever drives it awaits `prepare`, checks pages, passes each check to `record`, calls `advance` in
 * between, and `finish` at the end.
 */
export class Loop {
  /** Why this run can approve nothing, whatever its checks say. */
  refusal?: Ending;
  private readonly project: Project;
  private readonly records: Records;
  private readonly workspace: Workspace;
  private readonly histories: Histories;
  private readonly logbook: Logbook;
  private readonly steering: Steering;
  /** Absent in a run that only reports. */
  private readonly editor?: Editor;
  private readonly disputes = new Disputes();
  private readonly stopper = new AbortController();
  private turn: Promise<void> = Promise.resolve();
  /** Why no edit will be made from here on. */
  private halt?: Ending;
  private harm?: Harm;

  constructor(private readonly setup: LoopSetup) {
    const { root, options } = setup;
    const refines = mayRefine(options) && !setup.heldBack;
    this.project = new Project(root, options.editable ?? [], setup.outputs);
    this.project.guard(setup.guarded ?? []);
    if (typeof options.site === 'string') this.project.guard([resolve(root, options.site)]);
    this.records = new Records(root, options.maxGaps);
    this.histories = new Histories(options, setup.note !== undefined, this.disputes);
    this.logbook = new Logbook(this.records, this.histories, refines ? setup.onProgress : undefined);
    this.workspace = new Workspace(this.project, this.records, options, (...note) => this.logbook.note(...note));
    const hooks = new HookRunner(this.project, refines ? options : {}, setup.onProgress);
    this.steering = new Steering(hooks, this.histories, this.logbook, this.signal);
    if (refines) {
      const { project, records, logbook, histories, workspace, disputes, signal } = this;
      const crew = new Crew(project, options);
      this.editor = new Editor(crew, { setup, project, records, logbook, histories, workspace, disputes, signal });
      this.claim([crew, hooks, workspace]);
    } else {
      this.halt = setup.heldBack ?? onlyReported(options);
      this.records.muted ||= isLocked(this.records.folder);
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
    return this.halt !== undefined || this.histories.allEnded;
  }

  get mustUndo(): boolean {
    return this.harm !== undefined;
  }

  /** The assertions that a hook has approved. */
  get forcedKeys(): string[] {
    return this.histories.keys.filter((key) => this.histories.get(key)?.ending?.forced);
  }

  /** Brings the build up to date after a pause or a killed run. A check of the old one would say nothing of the files. */
  async prepare(): Promise<void> {
    if (!this.editor || this.refusal) return;
    this.turn = this.workspace.rebuild(this.signal).catch((error) => {
      this.fail(error);
      this.refusal = this.halt;
    });
    await this.turn;
  }

  /** What recording this check would lead to. Changes nothing. */
  rule(check: Check, generation = this.generation): Ruling {
    const { ending, unearned } = this.histories.judge(check, generation);
    const isOpen = !ending || (!this.histories.get(check.key)?.ending && this.steering.mayOverrule(ending));
    return { goesOn: !this.halt && isOpen, forced: ending?.forced !== undefined, unearned };
  }

  /** Returns whether the assertion wants another round. */
  record(check: Check, generation = this.generation): boolean {
    const { goesOn } = this.rule(check, generation);
    this.project.guard(filesBehind(check));
    this.logbook.add(check);
    this.editor?.crew.payCritic(check, this.logbook.round + 1);
    const harm = this.histories.add(check, generation);
    if (harm) this.reject(harm);
    return goesOn;
  }

  /** Has the edits since `harm.generation` undone at the next turn. */
  private reject(harm: Harm): void {
    const possible = harm.generation < this.generation && this.workspace.canReturnTo(harm.generation);
    if (possible && (!this.harm || harm.generation < this.harm.generation)) this.harm = harm;
  }

  /** Rejects the edits since a test passed, and returns how the run ends for it. */
  rejectForBreaking(test: string, generation: number): Ending {
    const what = `broke "${plain(test, 80)}", which had passed`;
    this.reject({ generation, what });
    const next = 'Look at changes.diff in .pdl, and close the gaps in a way that keeps that test passing.';
    return { state: 'STAGNATED', reason: `An edit ${what}.`, next };
  }

  /** Ends one assertion for a reason that only the driver knows. */
  end(key: string, ending: Ending): void {
    this.histories.end(key, ending);
  }

  /** Stops all editing. */
  fail(error: unknown): void {
    if (error instanceof IrreversibleError) this.refusal ??= error.ending;
    else if (this.signal.aborted) return;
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
    if (this.editor) this.halt = INTERRUPTED;
    await this.turn;
  }

  /** Undoes the edits that did harm, and those that no check has followed. */
  async settle(): Promise<void> {
    await this.turn;
    const generation = this.histories.lastChecked();
    if (generation !== undefined) this.reject({ generation, what: 'was not followed by a check' });
    // The build has to match the restored files even after an interrupt.
    await this.closeRound(new AbortController().signal).catch((error) => this.fail(error));
  }

  /** Writes the ending. Undefined if nothing was checked. */
  async finish(overruled?: Ending): Promise<Outcome | undefined> {
    try {
      await this.settle();
      const { halt, refusal, editor, setup } = this;
      const open = this.histories.all.flatMap(({ rounds }) => standing(rounds)?.check.result.gaps ?? []);
      const lists = {
        disputed: this.disputes.among(open),
        left: editor?.left.filter(({ gap }) => open.some(({ id }) => id === gap)),
        setAside: this.workspace.shelf.files,
      };
      const facts = { halt, overruled, refusal, manual: setup.manual, refines: editor !== undefined };
      const outcome = await this.logbook.conclude({ ...facts, ...lists });
      if (outcome?.recorded) await this.steering.atEnd(outcome);
      return outcome;
    } finally {
      this.workspace.release();
    }
  }

  /** Locks the project, and lets the implementer, the hooks and the workspace check that they have what they need. */
  private claim(workers: { prepare(project: Project): void }[]): void {
    let isOurs = false;
    try {
      this.workspace.claim();
      isOurs = true;
      const checkpoint = this.setup.options.resume && readCheckpoint(this.project.root);
      if (checkpoint) {
        this.logbook.resume(checkpoint);
        for (const dispute of checkpoint.disputed ?? []) this.disputes.add(dispute);
        this.workspace.shelf.files.unshift(...(checkpoint.setAside ?? []));
      }
      for (const worker of workers) worker.prepare(this.project);
    } catch (error) {
      this.fail(error);
      if (!isOurs) this.refusal = this.halt;
    }
  }

  private async takeTurn(keys: string[]): Promise<void> {
    const servers = await liveServers(this.logbook.openChecks.map(({ url }) => url));
    await this.closeRound(this.signal);
    const open = this.halt ? [] : keys.filter((key) => !this.histories.get(key)?.ending);
    if (open.length > 0) await this.steering.beforeEdit(open);
    this.heedVeto();
    if (this.editor && !this.halt && open.length > 0) {
      await this.editor.edit(this.histories.beginEdit(open)).catch((error: unknown) => {
        if (error instanceof PausedError) this.histories.cancelEdit(open);
        throw error;
      });
    }
    await waitForServers(servers, this.signal);
  }

  /** Records the checks since the last edit, undoes that edit or lets it stand, and runs the hooks. */
  private async closeRound(signal: AbortSignal): Promise<void> {
    const checks = this.logbook.openChecks;
    const keys = this.logbook.closeRound();
    this.editor?.filed(checks, this.logbook.round);
    if (this.harm) this.undo(this.harm);
    this.workspace.confirm(this.histories.lastChecked() ?? this.generation);
    this.logbook.editedSince = this.workspace.editedFiles;
    await this.workspace.rebuild(signal);
    await this.steering.afterChecks(keys);
    this.heedVeto();
  }

  private undo(harm: Harm): void {
    const { generation, what } = harm;
    const round = this.workspace.roundAfter(generation);
    const isUndone = this.workspace.undoTo(generation);
    this.histories.undoTo(generation, !isUndone);
    this.harm = undefined;
    if (!isUndone) {
      this.fail(new IrreversibleError(what));
      return;
    }
    this.editor?.learn(harm);
    this.logbook.setback = what;
    this.logbook.note(`Undid the edit: it ${what}.`, round);
  }

  private heedVeto(): void {
    this.refusal ??= this.steering.veto;
    this.halt ??= this.steering.veto;
  }
}
