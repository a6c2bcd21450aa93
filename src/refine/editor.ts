import { globSync } from 'tinyglobby';
import type { Change, Gap } from '../model/result.js';
import { mergeGaps } from '../report/gaps.js';
import { counted, someOf } from '../report/text.js';
import type { Check } from './assertion.js';
import type { Crew, Turn } from './implementers/crew.js';
import { factsOf } from './implementers/facts.js';
import type { LeftGap, Task } from './implementers/implementer.js';
import type { LoopSetup } from './loop.js';
import { roundLimit } from './options.js';
import type { Situation } from './prompt/situation.js';
import type { Logbook } from './records/logbook.js';
import type { Records } from './records/records.js';
import { type Dispute, type Disputes, idInPrompt } from './rounds/disputes.js';
import type { Harm, Histories } from './rounds/histories.js';
import { passedOver } from './site.js';
import type { Project } from './workspace/project.js';
import type { EditResult, Workspace } from './workspace/workspace.js';

const LONGEST_LOG = 1_000_000;

interface Parts {
  setup: LoopSetup;
  project: Project;
  records: Records;
  logbook: Logbook;
  histories: Histories;
  workspace: Workspace;
  disputes: Disputes;
  signal: AbortSignal;
}

/** Has one edit made in each round, and carries from round to round what the implementers should know. */
export class Editor {
  /** What `tokens` left in its last round, where it works alone. */
  left: LeftGap[] = [];
  private readonly lessons = { backfired: [] as Gap[], faded: [] as Change[], hasMovedSoundWidths: false };
  /** Where each check's screenshots are in `.pdl`, as a glob. */
  private readonly pictures = new WeakMap<Check, string>();
  private previous?: Situation['previous'];

  constructor(
    readonly crew: Crew,
    private readonly parts: Parts,
  ) {}

  /** These checks have been written to the folder of this round. */
  filed(checks: Check[], round: number): void {
    for (const [index, check] of checks.entries())
      this.pictures.set(check, `round-${round}/{,${index + 1}-*/}{impl,reference}-*.png`);
  }

  learn({ added = [], faded = [], hasMovedSoundWidths = false }: Harm): void {
    this.lessons.backfired.push(...added);
    this.lessons.faded.push(...faded);
    this.lessons.hasMovedSoundWidths ||= hasMovedSoundWidths;
  }

  async edit(checks: Check[]): Promise<void> {
    const { setup, project, records, logbook, histories, workspace, disputes, signal } = this.parts;
    const situation = this.situationOf(checks);
    const gaps = mergeGaps(checks.map(({ result }) => result.gaps)).filter((gap) => !disputes.has(gap));
    const onLeft = (left: LeftGap[]): void => {
      if (setup.options.implementer === 'tokens') this.left = left;
    };
    const task: Task = {
      ...factsOf(checks),
      project,
      gaps,
      setback: logbook.setback,
      ...this.lessons,
      roundsLeft: situation.roundsLeft,
      signal,
      onLeft,
    };
    const disputedBefore = disputes.size;
    let output = '';
    const log = (text: string): void => {
      output = (output.length > 2 * LONGEST_LOG ? output.slice(-LONGEST_LOG) : output) + text;
    };
    const dispute = ({ gap: named, reason }: Dispute): boolean => {
      const gap = gaps.find((one) => idInPrompt(one) === named.trim());
      if (gap) disputes.add({ gap: gap.id, reason });
      return gap !== undefined;
    };

    for await (const turn of this.crew.turns(task, checks, situation, { log, dispute })) {
      const { implementer, prompt, told, warning, free, mayEscalate } = turn;
      if (warning) logbook.note(warning);
      if (prompt) records.write(`round-${logbook.round}/prompt.md`, prompt);
      if (told) logbook.step(`${implementer.name} is working`);

      const result = await workspace.edit(implementer, task, logbook.round).finally(() => {
        if (told) records.write(`round-${logbook.round}/agent.log`, output);
      });
      const { files, refused } = result;
      if (free && files.length === 0) continue;
      const disputed = disputes.size - disputedBefore;
      const terms = {
        refused: refused !== undefined,
        idle: files.length === 0,
        disputed: disputed > 0,
        byTokens: !told,
      };
      histories.setTerms(checks, { ...terms, waived: free, mayEscalate });
      if (told) histories.setTerms(passedOver(checks, told), { waived: true });
      if (told && files.length > 0 && !refused) setup.onAgentEdit?.(told, checks);
      this.previous = { by: implementer.name, files, checks };
      logbook.setback = refused;
      this.tell(turn, result, disputed);
      return;
    }
  }

  private tell({ implementer: { name }, told }: Turn, result: EditResult, disputed: number): void {
    const { logbook } = this.parts;
    const { files, refused, remark, lastWords, hintIfIdle } = result;
    if (refused) logbook.note(`Undid the edit: it ${refused}.`);
    else if (told && files.length === 0 && disputed === 0 && !remark) {
      const sentences = [
        `${name} ended without an error, and changed nothing.`,
        hintIfIdle,
        lastWords && `It said: ${lastWords}`,
      ];
      logbook.note(sentences.filter(Boolean).join(' '));
    } else logbook.step(`${name} changed ${someOf(files) || 'nothing'}`);
    if (disputed > 0) logbook.step(`${name} disputes ${counted(disputed, 'gap')}`);
    if (remark) logbook.note(remark);
  }

  private situationOf(checks: Check[]): Situation {
    const { setup, records, logbook, histories, disputes } = this.parts;
    const left = checks.map(({ key, scope }) => roundLimit(setup.options, scope) - histories.editsOf(key));
    const globs = checks.flatMap((check) => this.pictures.get(check) ?? []);
    const screenshots = globSync(globs, { cwd: records.folder })
      .map((name) => `.pdl/${name}`)
      .sort();
    return {
      round: logbook.round,
      roundsLeft: Math.max(...left) - 1,
      screenshots,
      disputed: disputes.among(checks.flatMap(({ result }) => result.gaps)).length,
      previous: this.previous,
      note: setup.note,
    };
  }
}
