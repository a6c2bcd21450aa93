import { Lines } from '../../../locate/lines.js';
import type { Location } from '../../../model/location.js';
import type { Gap } from '../../../model/result.js';
import { toPixels } from '../../../values/length.js';
import { type Fault, faultsOf } from './faults.js';
import type { Aim } from './site.js';
import { applySplices, offsetBefore, type Splice } from './words.js';

/** An edit to one file. */
export interface FileEdit {
  before: string;
  splices: Splice[];
}

/**
 * What the edits that were undone in one run have taught. Most blockers that follow an edit were only uncovered by it:
 * a heading that gets the size of a style is held to the rest of that style. Those are mended along with the edit.
 */
export class Backfires {
  #lastEdit = new Map<string, FileEdit>();
  #lastFaults: Fault[] = [];
  #seen = 0;
  /** Blockers on a value that an edit wrote, or may have passed down. */
  #caused: Gap[] = [];
  /** Blockers that can't be mended here, so their elements are best left alone. */
  #beyondRepair: Gap[] = [];
  #hasOverflowed = false;

  record(edit: Map<string, FileEdit>, faults: Fault[]): void {
    this.#lastEdit = edit;
    this.#lastFaults = faults;
  }

  /** Takes all of the run's blockers so far. Returns what the new ones need, or undefined if none is new. */
  learn(backfired: Gap[], canMend: (fault: Fault) => boolean): Fault[] | undefined {
    const fresh = backfired.slice(this.#seen);
    this.#seen = backfired.length;
    this.#hasOverflowed = fresh.some(({ criterion }) => criterion === 'responsive');
    if (fresh.length === 0) return undefined;

    return fresh.flatMap((blocker) => {
      const faults = faultsOf(blocker).flatMap((fault) => this.#beforeEdit(fault) ?? []);
      const uncovered = faults.filter((fault) => !this.#wasEdited(fault) && canMend(fault));
      if (blocker.criterion === 'responsive') return uncovered;
      const cameBack = backfired.filter(({ id }) => id === blocker.id).length > 1;
      if (cameBack || uncovered.length < blocker.occurrences.length) this.#beyondRepair.push(blocker);
      this.#caused.push(blocker);
      return uncovered;
    });
  }

  /** Whether a change is better left out. `isShared` says that it would redefine a variable. */
  isSuspect({ gap, selector, source }: Fault, aim: Aim, isShared: boolean): boolean {
    // Only for one round: the next tries them again, with the overflow's remedy in place.
    if (this.#hasOverflowed && (toPixels(aim.to) ?? 0) > (toPixels(aim.from) ?? Infinity)) return true;
    const isOfKind = ({ property }: Gap): boolean => kindOfProperty(property) === kindOfProperty(aim.property);
    if (isShared && this.#caused.some(isOfKind)) return true;
    return this.#beyondRepair.some((blocker) => {
      const isOnItsLine = blocker.occurrences.some(
        ({ source: at }) => at?.file === source.file && at.line === source.line,
      );
      const isItsElement = blocker.occurrences.some((one) => subjectOf(one.selector) === subjectOf(selector));
      const isItsRole = blocker.role !== undefined && [gap.role, gap.token].includes(blocker.role);
      const mayRevealIt =
        gap.severity !== 'blocker' && (gap.criterion === 'typography') === (blocker.criterion === 'typography');
      return isOfKind(blocker) ? isOnItsLine || isItsElement : mayRevealIt && (isItsElement || isItsRole);
    });
  }

  #wasEdited({ source, gap }: Fault): boolean {
    return this.#lastFaults.some(
      (one) =>
        kindOfProperty(one.gap.property) === kindOfProperty(gap.property) &&
        one.gap.state === gap.state &&
        JSON.stringify(one.source) === JSON.stringify(source),
    );
  }

  /** A blocker names places in the edited files, and those have been put back since. */
  #beforeEdit(fault: Fault): Fault | undefined {
    const moveBack = (place: Location): Location | undefined => {
      const edit = this.#lastEdit.get(place.file);
      if (!edit) return place;
      const offset = offsetBefore(edit.splices, new Lines(applySplices(edit.before, edit.splices)).offsetAt(place));
      return offset === undefined ? undefined : new Lines(edit.before).locationAt(place.file, offset);
    };
    const source = moveBack(fault.source);
    return source && { ...fault, source, uses: fault.uses.flatMap((use) => moveBack(use) ?? []) };
  }
}

function kindOfProperty(property: string): string {
  return property.replace(/-(top|right|bottom|left)/g, '');
}

/** `a.cta` for `nav > a.cta:nth-child(2)`. */
function subjectOf(selector: string): string {
  return selector.replace(/^.*\s|:nth-child\(\d+\)/g, '');
}
