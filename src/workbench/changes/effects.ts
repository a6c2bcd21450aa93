import type { DesignResult, Gap } from '../../model/result.js';
import { compareGaps, type GapChanges } from '../../report/changes.js';
import { gapLine } from '../../report/gaps.js';
import { plain } from '../../report/text.js';
import { isSamePage } from '../addresses.js';
import type { Effect, ScoreStep } from '../state.js';

interface Verdict {
  address: string;
  result: DesignResult;
}

/** What happened between two verdicts on one page. */
interface Measurement {
  address: string;
  /** Absent once a change that had a share in it is gone. */
  score?: ScoreStep;
  gaps: GapChanges;
  /** The files whose pending change it still speaks of. */
  edited: Set<string>;
  /** The files that someone else saved. */
  saved: Set<string>;
}

/** Credits a change with what the checks on either side of it show, and only as far as it alone can be the cause. */
export class Effects {
  private measurements: Measurement[] = [];
  private latest?: Verdict;
  private edited = new Set<string>();
  private saved = new Set<string>();

  editedByAgent(name: string): void {
    this.edited.add(name);
  }

  savedByOther(name: string): void {
    this.saved.add(name);
  }

  seen(address: string, result: DesignResult): void {
    const { latest, edited, saved } = this;
    if (latest && edited.size > 0 && isSamePage(latest.address, address)) {
      const files = [...new Set([...edited, ...saved])].sort();
      const isShared = files.length > 1 || saved.size > 0;
      const score = { before: latest.result.score, after: result.score, ...(isShared && { files }) };
      this.measurements.push({ address, score, gaps: compareGaps(latest.result.gaps, result.gaps), edited, saved });
    }
    this.latest = { address, result };
    this.edited = new Set();
    this.saved = new Set();
  }

  /** The file is no longer listed. If its change is gone too, so is a score that it had a share in. */
  forget(name: string, isUndone: boolean): void {
    for (const one of this.measurements) if (one.edited.delete(name) && isUndone) one.score = undefined;
    this.measurements = this.measurements.filter(({ edited }) => edited.size > 0);
    if (this.edited.delete(name) && !isUndone) this.saved.add(name);
  }

  /** On the page where the file's change was last measured. */
  of(name: string): Effect | undefined {
    const all = this.measurements.filter(({ edited }) => edited.has(name));
    const address = all.at(-1)?.address;
    if (!address) return undefined;
    const measured = all.filter((one) => isSamePage(one.address, address));
    const scores = joined(measured.flatMap(({ score }) => score ?? []));
    const { closed, changed, opened } = this.stillTrue(
      address,
      measured.flatMap((one) => gapsIn(name, one) ?? []),
    );
    return {
      address,
      scores,
      closed: closed.map(gapLine),
      changed: changed.map(({ before, after }) => `${gapLine(after)}, was ${plain(before.current, 60)}`),
      opened: opened.map(gapLine),
    };
  }

  /** A later edit or a discard may have brought a gap back, or closed one. */
  private stillTrue(address: string, steps: GapChanges[]): GapChanges {
    const closed = steps.flatMap((step) => step.closed);
    const changed = steps.flatMap((step) => step.changed);
    const opened = steps.flatMap((step) => step.opened);
    const own = closed.filter(({ id }) => !opened.some((gap) => gap.id === id));
    if (!this.latest || !isSamePage(this.latest.address, address)) return { closed: own, changed, opened };
    const now = this.latest.result.gaps;
    const isOpen = ({ id }: Gap): boolean => now.some((gap) => gap.id === id);
    return {
      closed: own.filter((gap) => !isOpen(gap)),
      changed: changed.filter(({ after }) => isOpen(after)),
      opened: opened.filter(isOpen),
    };
  }
}

/** Undefined if someone else saved that file too. A gap that an edit of the design may have moved is left out. */
function gapsIn(name: string, { gaps, saved }: Measurement): GapChanges | undefined {
  if (saved.has(name)) return undefined;
  const isOwn = ({ design, occurrences }: Gap): boolean =>
    !saved.has(design?.file ?? '') && occurrences.some(({ source }) => source?.file === name);
  return {
    closed: gaps.closed.filter(isOwn),
    changed: gaps.changed.filter(({ before, after }) => isOwn(before) || isOwn(after)),
    opened: gaps.opened.filter(isOwn),
  };
}

/** Steps of one file alone become one where nothing else moved the score between them. */
function joined(steps: ScoreStep[]): ScoreStep[] {
  const all: ScoreStep[] = [];
  for (const step of steps) {
    const last = all.at(-1);
    if (last && !last.files && !step.files && last.after === step.before) last.after = step.after;
    else all.push({ ...step });
  }
  return all;
}
