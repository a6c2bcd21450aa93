import { groupBy } from '../../../model/collections.js';
import type { Location } from '../../../model/location.js';
import type { Gap, Occurrence } from '../../../model/result.js';
import { counted, formatLocation, plain } from '../../../report/text.js';
import { showsIn, themesOf } from '../../rounds/harm.js';
import type { Task } from '../implementer.js';
import type { Backfires, FileEdit } from './backfire.js';
import { isNearMiss } from './doubts.js';
import { kindOf, sameValue } from './kinds.js';
import type { Repair } from './repairs.js';
import { disagree, hasOtherUsers, isAnotherTokens } from './shared.js';
import type { Aim, EditSite } from './site.js';
import type { Sources } from './sources.js';
import { tidyLists } from './tailwind/in-components.js';
import type { Splice } from './words.js';

const FEW_USES = 3;

type Placed = Repair & { site: EditSite };
type Users = [Placed, ...Placed[]];

/** Turns repairs into edits, and notes why it makes none for some. */
export class Planner {
  readonly reasons = new Map<Gap, string>();
  /** The gaps for which an override is taken out. */
  readonly removed = new Set<Gap>();
  readonly #edits = new Map<string, FileEdit>();

  constructor(
    private readonly task: Task,
    private readonly sources: Sources,
    private readonly backfires: Backfires,
  ) {}

  leave({ gap, aims }: Repair, reason: string): [] {
    if (!this.reasons.has(gap) && !aims[0]?.isAimless) this.reasons.set(gap, reason);
    return [];
  }

  canMend(repair: Repair): boolean {
    return this.#place(repair).some(({ site, aims }) => site.mend(aims).length > 0);
  }

  /** By the files' names. */
  get edits(): Map<string, FileEdit> {
    return new Map(
      [...this.#edits].map(([file, { before, splices }]) => [file, { before, splices: tidyLists(before, splices) }]),
    );
  }

  /** Adds the edits for these repairs, and returns those that got one. */
  plan(repairs: Repair[]): Repair[] {
    const placed = repairs.flatMap((repair) => {
      const isOpen = this.sources.canEdit(repair.source.file) || repair.uses.length === 0;
      return isOpen ? this.#place(repair) : this.#atUses(repair);
    });
    return bySite(bySite(placed).flatMap((users) => this.#atVariableOrUses(users))).flatMap((users) => {
      const { file } = users[0].site;
      const inFile = this.#edits.get(file) ?? { before: this.sources.open(file).text, splices: [] };
      const splices = this.#editAt(users);
      inFile.splices.push(...splices);
      this.#edits.set(file, inFile);
      return splices.length > 0 ? users : [];
    });
  }

  #place(repair: Repair): Placed[] {
    const { source, aims } = repair;
    if (!this.sources.canEdit(source.file))
      return this.leave(repair, `${plain(source.file)} ${this.sources.whyNotEditable(source.file)}.`);
    const site = aims[0] && this.sources.siteAt(source, aims[0]);
    if (!site) return this.leave(repair, cannotRewrite(source));
    const placed = { ...repair, site };
    return aims[0]?.isAimless && !this.#isOverride(placed) ? [] : [placed];
  }

  #atUses(repair: Repair): Placed[] {
    if (repair.uses.length === 0)
      return this.leave(repair, `The variable at ${formatLocation(repair.source)} has other uses.`);
    return repair.uses.flatMap((source) => this.#place({ ...repair, source, uses: [] }));
  }

  /** Decides for a variable at fault whether to redefine it or to replace its uses. */
  #atVariableOrUses(users: Users): Placed[] {
    const [first] = users;
    const { variable } = first.site;
    if (!variable) return users;
    const [rival] = users.filter(({ aims }) => isAnotherTokens(variable, aims, this.task.tokens ?? []));
    if (rival) {
      // Its uses for other purposes are part of the same gap, and must not get this gap's value.
      const uses =
        rival.uses.length > FEW_USES
          ? this.leave(
              rival,
              `It comes from ${plain(variable)}, which stands for another token of the design and has many uses.`,
            )
          : this.#atUses(rival);
      const [next, ...rest] = users.filter((user) => user !== rival);
      return [...uses, ...(next ? this.#atVariableOrUses([next, ...rest]) : [])];
    }
    const agreeing = users.filter(({ aims }) => !disagree(first.aims, aims));
    const aims = agreeing.flatMap((user) => user.aims);
    const seen = users.flatMap(({ uses }) => uses);
    const isShared = hasOtherUsers(variable, aims, this.sources.mentionsOf(variable), seen);
    const objection = this.#objection(first);
    // Literals all over a stylesheet would be a worse fault than the variable's value.
    if (objection && seen.length > FEW_USES) return users.flatMap((user) => this.leave(user, objection));
    if (isShared || objection) return users.flatMap((user) => this.#atUses(user));
    this.sources.changing.add(variable);
    return users.flatMap((user) => (agreeing.includes(user) ? user : this.#atUses(user)));
  }

  #editAt(users: Users): Splice[] {
    const sure = users.flatMap((user) => {
      const objection = this.#objection(user);
      return objection ? this.leave(user, objection) : user;
    });
    const [first] = sure;
    if (!first) return [];
    const aims = sure.flatMap((user) => this.#withThemes(user));
    if (sure.every((user) => this.#isOverride(user))) {
      for (const { gap } of sure) this.removed.add(gap);
      return first.site.remove?.(aims) ?? [];
    }
    const splices = first.site.mend(aims.filter(({ isAimless }) => !isAimless));
    if (splices.length === 0) for (const user of sure) this.leave(user, cannotRewrite(user.source));
    return splices;
  }

  /** Why the repair would not be right at its site. */
  #objection(repair: Placed): string | undefined {
    const { gap, site, source } = repair;
    const place = formatLocation(source);
    const isRetry = this.task.backfired?.includes(gap);
    if (!isRetry && repair.aims.some((aim) => this.backfires.isSuspect(repair, aim, site.variable !== undefined)))
      return 'Changing it made the page worse, and was undone.';

    const sharing = this.task.shared?.find((one) => one.gap === gap.id && isSamePlace(one.at, source));
    if (sharing) return `${place} also styles ${counted(sharing.others, 'element')} that the change would not suit.`;
    const shared = gap.role && gap.criterion !== 'responsive' ? site.whyShared?.(gap.role) : undefined;
    if (shared) return `${place} ${shared}.`;

    const needsName = this.#withThemes(repair).some((aim) => aim.themes && !site.hasNameFor?.(aim));
    if (!needsName || this.#isOverride(repair)) return undefined;
    return `${place} applies in every theme, and the project has no name for the color that is right in each.`;
  }

  /**
   * Whether to remove the declaration: without it the element has the target, or the component has a value of the design.
   * An override that narrowly misses another token is deliberate, so it gets that token instead.
   */
  #isOverride({ source, site, aims }: Placed): boolean {
    const hidden = this.task.overrides?.find(({ at }) => isSamePlace(at, source))?.hides;
    const isRestyling = site.isOnComponent && !aims.every(isNearMiss) && (hidden || site.hidesOwnValue?.(aims));
    return (hidden === 'target' || Boolean(isRestyling)) && (site.remove?.(aims).length ?? 0) > 0;
  }

  #withThemes({ gap, site, source, aims }: Placed): Aim[] {
    if (site.isForOneTheme) return aims;
    const { tokens = [], themes: checked = [] } = this.task;
    const isHere = (one: Occurrence): boolean =>
      [one.source, ...(one.uses ?? [])].some((at) => at && isSamePlace(at, source));
    const here = [
      gap,
      ...this.task.gaps.filter(({ criterion, occurrences }) => criterion === 'colors' && occurrences.some(isHere)),
    ];
    const isAtFault = (theme: string): boolean => here.some((one) => showsIn(one, theme));
    const themes = { atFault: themesOf(gap)?.[0], sound: checked.filter((theme) => !isAtFault(theme)) };
    const values = tokens.filter(({ name, state }) => name === gap.token && !state);
    const differs = values.some(
      ({ value, theme }) => theme !== values[0]?.theme && !sameValue('color', value, values[0]?.value ?? ''),
    );
    const varies =
      gap.theme !== undefined || site.followsTheme || (differs && (checked.length > 1 || this.sources.hasThemes));
    return aims.map((aim) => (varies && kindOf(aim) === 'color' ? { ...aim, themes } : aim));
  }
}

function cannotRewrite(place: Location): string {
  return `The value at ${formatLocation(place)} is computed, or is written in a way that is not safe to rewrite.`;
}

function isSamePlace(a: Location, b: Location): boolean {
  return a.file === b.file && a.line === b.line && a.column === b.column;
}

function bySite(placed: Placed[]): Users[] {
  return [...groupBy(placed, ({ site }) => `${site.file} ${site.offset} ${site.condition}`).values()];
}
