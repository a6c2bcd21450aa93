import type { View } from '../model/capture.js';
import type { Session } from './session.js';

const MOST_FRAMES_TO_LIFT = 10;

/**
 * The page at the width that the user left it in, before a resize can close anything. What appears on
 * scrolling is brought out, and what is under the pointer is seen at rest.
 */
export async function firstLook(session: Session): Promise<View | undefined> {
  const { remote, settling, ownWidth: width } = session;
  if (!session.isStatic) await settling.untilQuiet();
  const asItStands = await session.viewAt(width);
  const lifted = await remote.ask((probe) => probe.liftPointer());
  for (let frame = 0; lifted && frame < MOST_FRAMES_TO_LIFT; frame++) {
    await settling.untilQuiet();
    if (await remote.ask((probe) => probe.pointer.isLifted())) break;
  }
  const scrolled = !session.isStatic && (await scrollThrough(session));
  if (!lifted && !scrolled) return asItStands;
  return combine(asItStands, await session.viewAt(width));
}

async function scrollThrough(session: Session): Promise<boolean> {
  const { remote, settling } = session;
  const shownByState = `:is(${(await session.sheetFacts()).shownByState.join(', ')})`;
  const stops = await remote.ask((probe, shown: string) => probe.scrolling.plan(probe.isJudged, shown), shownByState);
  if (stops === 0) return false;
  for (let stop = 0; stop < stops; stop++) {
    await remote.ask((probe, index: number) => probe.scrolling.goTo(index), stop);
    await settling.untilQuiet(stop === stops - 1);
  }
  await settling.after(() =>
    remote.ask((probe) => {
      probe.scrolling.noteRevealed();
      probe.scrolling.restore();
    }),
  );
  return true;
}

/** A menu or tooltip that closed in between is still judged, as it was. */
function combine(before: View | undefined, after: View | undefined): View | undefined {
  if (!before || !after) return before ?? after;
  const current = new Map(after.elements.map((element) => [element.id, element]));
  for (const element of before.elements.filter(({ id }) => !current.get(id)?.painted)) {
    if (!element.painted && current.has(element.id)) continue;
    // In a layer of its own, it is not taken to collide with what has moved since.
    const parent = current.get(element.parent?.id ?? -1);
    const kept = { ...element, parent, children: [], layer: element };
    if (parent) parent.children = [...parent.children, kept];
    current.set(kept.id, kept);
    after.elements.push(kept);
  }
  return after;
}
