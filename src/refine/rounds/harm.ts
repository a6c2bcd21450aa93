import type { DesignResult, Gap } from '../../model/result.js';
import { gapSubject } from '../../report/gaps.js';
import { formatScore } from '../../report/text.js';

/** How an edit made a page worse, in words that follow "it", or undefined if it didn't. */
export function harmDone(before: DesignResult, after: DesignResult): string | undefined {
  if (after.score < before.score) {
    return `lowered the score from ${formatScore(before.score)} to ${formatScore(after.score)}`;
  }
  const [added] = addedBlockers(before, after);
  if (added) return `added a blocker (${gapSubject(added)})`;
  const isUnjudged = after.critic?.status === 'unavailable';
  return before.pass && !after.pass && !isUnjudged ? 'broke a page that had passed' : undefined;
}

export function addedBlockers(before: DesignResult, after: DesignResult): Gap[] {
  return after.gaps.filter((gap) => gap.severity === 'blocker' && !before.gaps.some((old) => sameFault(old, gap)));
}

/** Mending part of a component makes its identity certain, which turns its other gaps into blockers. They are not new. */
function sameFault(old: Gap, gap: Gap): boolean {
  if (isSameScroll(old, gap)) return true;
  if (old.property !== gap.property || old.state !== gap.state) return false;
  if (old.severity === 'blocker' && old.rule === gap.rule && old.role === gap.role) return true;
  const sameElement = old.occurrences.some(({ selector }) => gap.occurrences.some((one) => one.selector === selector));
  const places = old.occurrences.flatMap(({ source }) => (source ? JSON.stringify(source) : []));
  const sameDeclaration = gap.occurrences.some(({ source }) => places.includes(JSON.stringify(source)));
  return old.current === gap.current ? sameElement || sameDeclaration : sameDeclaration && old.severity === 'blocker';
}

/** One cause of a sideways scroll hides the next. The page is no worse unless it scrolls at more widths. */
function isSameScroll(old: Gap, gap: Gap): boolean {
  const isScroll = ({ role, severity }: Gap): boolean => role === 'sideways-scroll' && severity === 'blocker';
  return isScroll(old) && isScroll(gap) && gap.widths.every((width) => old.widths.includes(width));
}
