import { Lines } from '../../../locate/lines.js';
import type { Location } from '../../../model/location.js';
import type { Change, Gap } from '../../../model/result.js';
import { toPixels } from '../../../values/length.js';
import type { Task } from '../implementer.js';
import { kindOf, sameValue } from './kinds.js';
import type { Repair } from './repairs.js';
import type { Aim } from './site.js';
import { applySplices, offsetBefore, type Splice } from './words.js';

/** An edit to one file. */
export interface FileEdit {
  before: string;
  splices: Splice[];
}

/**
 * What the edits that were undone in one run have taught. Most gaps that follow an edit were only uncovered by it:
 * a heading that gets the size of a style is held to the rest of that style. Those are mended along with the edit.
 */
export class Backfires {
  #lastEdit = new Map<string, FileEdit>();
  #lastFaults: Repair[] = [];
  #seen = 0;
  #knowsOfMove = false;
  #faded: Change[] = [];
  /** The blockers, without those of overflow. */
  #all: Gap[] = [];
  /** Blockers that can't be mended here, so their elements are best left alone. */
  #beyondRepair: Gap[] = [];
  #hasOverflowed = false;

  record(edit: Map<string, FileEdit>, repairs: Repair[]): void {
    this.#lastEdit = edit;
    this.#lastFaults = repairs;
  }

  /** Takes all of the run's harm so far. Returns what the gaps that are new in it need, or undefined if nothing is new. */
  learn(
    { backfired = [], faded = [], hasMovedSoundWidths = false }: Task,
    repairsOf: (gap: Gap) => Repair[],
    canMend: (repair: Repair) => boolean,
  ): Repair[] | undefined {
    const fresh = backfired.slice(this.#seen);
    const hasOtherClue = faded.length > this.#faded.length || hasMovedSoundWidths !== this.#knowsOfMove;
    this.#knowsOfMove = hasMovedSoundWidths;
    this.#faded = [...faded];
    this.#seen = backfired.length;
    this.#hasOverflowed = fresh.some(({ criterion }) => criterion === 'responsive');
    if (fresh.length === 0 && !hasOtherClue) return undefined;

    return fresh.flatMap((blocker) => {
      const repairs = repairsOf(blocker).flatMap((repair) => this.#beforeEdit(repair) ?? []);
      const mendable = repairs.filter(canMend);
      if (blocker.criterion === 'responsive') return mendable;
      const cameBack = backfired.filter(({ id }) => id === blocker.id).length > 1;
      if (cameBack || mendable.length < blocker.occurrences.length) this.#beyondRepair.push(blocker);
      if (blocker.severity === 'blocker') this.#all.push(blocker);
      return mendable;
    });
  }

  /** The same gaps would give the same edit again, so after an undo with no clue to its cause only the most severe are tried. */
  saferPart(repairs: Repair[]): Repair[] {
    const tried = repairs.filter(
      ({ gap }) => this.#lastFaults.length === 0 || this.#lastFaults.some((one) => one.gap.id === gap.id),
    );
    const gravest = tried.filter(({ gap }) => gap.severity === tried[0]?.gap.severity);
    return gravest.length < tried.length ? gravest : gravest.slice(0, Math.floor(gravest.length / 2));
  }

  /** Whether a change is better left out. `isShared` says that it would redefine a variable. */
  isSuspect({ gap, selector, source }: Repair, aim: Aim, isShared: boolean): boolean {
    const isAlike = (one: Change): boolean =>
      (isShared || one.property === aim.property) &&
      sameValue(kindOf(aim), one.from, aim.from) &&
      (kindOf(aim) !== 'color' || sameValue('color', one.to, aim.to));
    if (this.#faded.some(isAlike)) return true;
    // Only for one round: the next tries them again, with the overflow's remedy in place.
    if (this.#hasOverflowed && (toPixels(aim.to) ?? 0) > (toPixels(aim.from) ?? Infinity)) return true;
    const isOfKind = ({ property }: Gap): boolean => kindOfProperty(property) === kindOfProperty(aim.property);
    const isOnItsLine = ({ occurrences }: Gap): boolean =>
      occurrences.some(({ source: at }) => at?.file === source.file && at.line === source.line);
    const isLesser = gap.severity !== 'blocker';
    if (this.#all.some((one) => isOfKind(one) && (isShared || (isLesser && isOnItsLine(one))))) return true;
    return this.#beyondRepair.some((blocker) => {
      const isItsElement = blocker.occurrences.some((one) => subjectOf(one.selector) === subjectOf(selector));
      if (isOfKind(blocker)) return isOnItsLine(blocker) || isItsElement;
      const isItsRole = blocker.role !== undefined && [gap.role, gap.token].includes(blocker.role);
      // A text style is known by its type alone, and a component by all of its looks.
      const mayRevealIt = blocker.criterion !== 'typography' || gap.criterion === 'typography';
      return isLesser && mayRevealIt && (isItsElement || isItsRole);
    });
  }

  /** A blocker names places and values of the edited files, and those have been put back since. */
  #beforeEdit(repair: Repair): Repair | undefined {
    const moveBack = (place: Location): Location | undefined => {
      const edit = this.#lastEdit.get(place.file);
      if (!edit) return place;
      const offset = offsetBefore(edit.splices, new Lines(applySplices(edit.before, edit.splices)).offsetAt(place));
      return offset === undefined ? undefined : new Lines(edit.before).locationAt(place.file, offset);
    };
    const source = moveBack(repair.source);
    if (!source) return undefined;
    const there = this.#lastFaults.filter((one) => JSON.stringify(one.source) === JSON.stringify(source));
    const aims: Aim[] = [];
    for (const aim of repair.aims) {
      const isSame = ({ property, inNewRuleFor }: Aim): boolean =>
        property === aim.property && inNewRuleFor === aim.inNewRuleFor;
      const rival = there.find((one) => one.aims.some(isSame));
      // Two roles need different values of one declaration, and only a person can split it.
      if (rival?.gap.severity === 'blocker') return undefined;
      aims.push({ ...aim, from: rival?.aims.find(isSame)?.from ?? aim.from });
    }
    return { ...repair, source, aims, uses: repair.uses.flatMap((use) => moveBack(use) ?? []) };
  }
}

function kindOfProperty(property: string): string {
  return property.replace(/-(top|right|bottom|left)/g, '');
}

/** `a.cta` for `nav > a.cta:nth-child(2)`. */
function subjectOf(selector: string): string {
  return selector.replace(/^.*\s|:nth-child\(\d+\)/g, '');
}
