import type { DevTools } from '../capture/devtools.js';
import type { Session } from '../capture/session.js';
import { PSEUDO_CLASSES } from '../capture/states.js';
import { ancestorsOf } from '../criteria/scene/elements.js';
import { groupBy, memoizeWeakly, minBy } from '../model/collections.js';
import type { ComputedStyle } from '../model/style.js';
import { Cascade, type Shorthands } from './cascade.js';
import type { Suspect } from './place.js';

/** Elements that the same rules apply to, at the same widths and in the same state. */
interface SuspectGroup<Item> extends Suspect {
  members: Item[];
}

let styles = 0;
const numberOf = memoizeWeakly((_style: ComputedStyle) => styles++);

function groupKeyOf({ element, fault, widths }: Suspect): string {
  return `${element.siblingGroup} ${numberOf(element.style)} ${fault.state} ${widths}`;
}

export function groupSuspects<Item extends Suspect>(suspects: Item[]): SuspectGroup<Item>[] {
  // Beside a fluid token, one fault is found anew at each width.
  const repeats = groupBy(
    suspects,
    ({ element, fault }) =>
      `${element.id} ${numberOf(element.style)} ${fault.state} ${fault.property} ${fault.current}`,
  );
  const faults = [...repeats.values()].map((members) => {
    const [{ element, fault }] = members;
    return { element, fault, members, widths: [...new Set(members.flatMap(({ widths }) => widths))] };
  });
  return [...groupBy(faults, groupKeyOf).values()].map((group) => ({
    ...group[0],
    members: group.flatMap(({ members }) => members),
  }));
}

/** Has the browser start on suspects as they are found, so that it works while Node is still judging. */
export function readingAhead(session: Session): (suspects: Suspect[]) => void {
  const firsts = new Map<string, number>();
  return (suspects) => {
    for (const suspect of suspects) {
      const { element, fault, widths } = suspect;
      const isHere = fault.blames.length > 0 && !fault.state && widths.some((width) => session.hasRulesOf(width));
      if (isHere && !firsts.has(groupKeyOf(suspect))) firsts.set(groupKeyOf(suspect), element.id);
    }
    session.devtools?.readAhead([...firsts.values()]);
  };
}

/** Media queries decide which rules match, so each kind is read at a width where it is at fault. */
export async function readCascades<Item extends Suspect>(
  groups: SuspectGroup<Item>[],
  session: Session,
  devtools: DevTools,
): Promise<[SuspectGroup<Item>, Cascade | undefined][]> {
  const cascades: [SuspectGroup<Item>, Cascade | undefined][] = [];
  const shorthands = await shorthandsOf(session);
  let width: number | undefined = session.width;
  for (let pending = groups; pending.length > 0; width = nextWidth(pending, session.ownWidth)) {
    if (width !== undefined) await session.resize(width);
    const isHere = ({ widths }: Suspect): boolean =>
      width === undefined || widths.some((other) => other === width || session.hasRulesOf(other));
    const here = pending.filter(isHere);
    pending = pending.filter((group) => !isHere(group));

    for (const [state, inState] of groupBy(here, ({ fault }) => fault.state)) {
      const chain = state ? inState.flatMap(({ element }) => [element, ...ancestorsOf(element)]) : [];
      await devtools.force([...new Set(chain.map(({ id }) => id))], state ? PSEUDO_CLASSES[state] : []);
      const matchedById = await devtools.matchedStyles([...new Set(inState.map(({ element }) => element.id))]);
      for (const group of inState) {
        const { id, pseudo } = group.element;
        const matched = matchedById.get(id);
        cascades.push([group, matched && new Cascade(matched, shorthands, pseudo)]);
      }
    }
    await devtools.release();
  }
  return cascades;
}

const shorthandsByBrowser = new WeakMap<object, Shorthands>();

async function shorthandsOf({ remote, target: { page } }: Session): Promise<Shorthands> {
  const browser = page.context().browser() ?? page.context();
  const shorthands: Shorthands =
    shorthandsByBrowser.get(browser) ??
    new Map(Object.entries(JSON.parse(await remote.ask((probe) => probe.page.shorthands()))));
  shorthandsByBrowser.set(browser, shorthands);
  return shorthands;
}

/**
 * The width at which most groups can be read. The page's own comes last, since the page has to go back to it anyway.
 */
function nextWidth(groups: Suspect[], own: number): number | undefined {
  const elsewhere = groups.filter(({ widths }) => !widths.includes(own));
  const byWidth = groupBy(
    elsewhere.flatMap(({ widths }) => widths),
    (width) => width,
  );
  return elsewhere.length === 0 ? own : minBy(byWidth, ([, uses]) => -uses.length)?.[0];
}
