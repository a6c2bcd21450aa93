import { setImmediate as letMessagesPass } from 'node:timers/promises';
import type { Capture, View } from '../model/capture.js';
import type { Beginning, CapturePlan, Meanwhile } from './capture.js';
import type { Session } from './session.js';

/** Visits each width once. The views come back narrowest first. */
export async function captureViews(
  session: Session,
  { first, sampler, environment }: Beginning,
  { widths, withOwnWidth }: CapturePlan,
  meanwhile?: Meanwhile,
): Promise<Pick<Capture, 'views' | 'unchecked'>> {
  const { originalViewport, target } = session;
  if (!originalViewport) {
    const why = 'the page has no fixed viewport, so its size could not be restored';
    return { views: first ? [first] : [], unchecked: [{ what: 'other widths', why }] };
  }

  const views = first && (withOwnWidth || widths.includes(originalViewport.width)) ? [first] : [];
  const gone: number[] = [];
  let handedOver = 0;
  // Wider ones first: a narrow screen is the more likely to close or remount something.
  for (const [index, width] of widths
    .filter((other) => other !== originalViewport.width)
    .toReversed()
    .entries()) {
    const looking = lookAt(session, width, views);
    const widest = views.toSorted(byWidth).at(-1);
    if (meanwhile && widest && index > 0) {
      looking.catch(() => undefined);
      // A call takes Playwright a few turns to send.
      for (let turn = 0; turn < 3; turn++) await letMessagesPass();
      for (const view of views.slice(handedOver)) meanwhile(view, widest, environment);
      handedOver = views.length;
    }
    const view = await looking;
    if (!view) gone.unshift(width);
    else if (!views.includes(view)) {
      await sampler?.sample(view);
      views.push(view);
    }
  }
  if (first && !views.includes(first) && !views.some(({ width }) => width === first.width)) {
    if (views.length === 0 || (await hasResizeClosed(session, first, views))) views.push(first);
  }
  const what = `${target.locator} at ${gone.join(', ')}px`;
  return {
    views: views.sort(byWidth),
    unchecked: gone.length > 0 ? [{ what, why: 'it is gone or hidden there' }] : [],
  };
}

const byWidth = (a: View, b: View): number => a.width - b.width;

/** An iframe may have one width at several widths of the viewport. */
async function lookAt(session: Session, viewportWidth: number, earlier: View[]): Promise<View | undefined> {
  await session.resizeViewport(viewportWidth);
  return earlier.find(({ width }) => width === session.width) ?? session.view();
}

/** Whether text that only the first look showed, such as a dialog's, is gone when the page is back at that width. */
async function hasResizeClosed(session: Session, first: View, others: View[]): Promise<boolean> {
  const textsIn = ({ elements }: View): number[] =>
    elements.filter(({ text }) => text > 0).map(({ siblingGroup }) => siblingGroup);
  const hasMoreThan = (views: View[]): boolean => {
    const seen = new Set(views.flatMap(textsIn));
    return textsIn(first).some((group) => !seen.has(group));
  };
  if (session.isStatic || !hasMoreThan(others)) return false;
  const again = await session.viewAt(first.width);
  return hasMoreThan(again ? [...others, again] : others);
}
