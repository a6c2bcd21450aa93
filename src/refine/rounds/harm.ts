import { ANNOTATION_RULE, type DesignResult, DIFFERENCE_RULE, type Gap, SEVERITIES } from '../../model/result.js';
import { gapSubject } from '../../report/gaps.js';
import { formatScore, plain } from '../../report/text.js';

/** How an edit made a page's result worse, in words that follow "it", or undefined if it didn't. */
export function harmDone(before: DesignResult, after: DesignResult): string | undefined {
  const [added] = addedGaps(before, after);
  if (added) {
    const what = added.severity === 'blocker' ? 'a blocker' : 'a major gap';
    return `added ${what}${inTheme(added.theme)} (${gapSubject(added)} ${plain(added.current, 60)})`;
  }
  if (after.score < before.score) {
    return `lowered the score from ${formatScore(before.score)} to ${formatScore(after.score)}`;
  }
  const isUnjudged = after.critic?.status === 'unavailable';
  return before.pass && !after.pass && !isUnjudged ? 'broke a page that had passed' : undefined;
}

export function inTheme(theme: string | undefined): string {
  return theme ? ` in the theme "${plain(theme, 40)}"` : '';
}

/** Undefined for a gap that shows in every theme. */
export function themesOf({ theme }: Gap): string[] | undefined {
  return theme?.split(/,\s*/);
}

export function showsIn(gap: Gap, theme: string): boolean {
  return themesOf(gap)?.includes(theme) ?? true;
}

export function isBreakage({ rule }: Gap): boolean {
  return rule === 'broken-layout';
}

/** `tokens` writes only the design's values, so a new stray colour or banned effect is the page's own doing. */
export function mayComeOfTokens({ rule }: Gap): boolean {
  return !/^(palette|banned-effect|forbidden-)/.test(rule);
}

/** Whether closing it may change where things are. */
export function mayMove({ criterion, rule }: Gap): boolean {
  return !/colors|motion/.test(criterion) || rule === ANNOTATION_RULE;
}

/** The blockers and major gaps that are new, worst first. */
export function addedGaps(before: DesignResult, after: DesignResult): Gap[] {
  return after.gaps.filter(isSerious).filter((gap) => {
    const isNewAmong = (earlier: Gap[]): boolean =>
      isBreakage(gap) ? isNewBreakage(gap, earlier, after) : !earlier.some((old) => sameFault(old, gap));
    const themes = themesOf(gap) ?? after.themes;
    if (!themes?.length) return isNewAmong(before.gaps);
    return themes.some((theme) => isNewAmong(before.gaps.filter((old) => showsIn(old, theme))));
  });
}

/** A new major difference from a mock-up or from other pages is no harm: such differences come and go as a page is fixed. */
function isSerious({ severity, guessed, accepted, rule }: Gap): boolean {
  if (severity !== 'major') return severity === 'blocker';
  return !guessed && !accepted && rule !== DIFFERENCE_RULE && !rule.startsWith('reference-');
}

function isAsGrave(old: Gap, gap: Gap): boolean {
  return SEVERITIES.indexOf(old.severity) <= SEVERITIES.indexOf(gap.severity);
}

/** After a partial fix a component is recognised for certain, so its other gaps become more severe. They are not new. */
function sameFault(old: Gap, gap: Gap): boolean {
  if (old.id === gap.id && isAsGrave(old, gap)) return true;
  if (old.property !== gap.property || old.state !== gap.state) return false;
  if (old.severity === 'blocker' && old.rule === gap.rule && old.role === gap.role) return true;
  const sameElement = old.occurrences.some(({ selector }) => gap.occurrences.some((one) => one.selector === selector));
  const places = old.occurrences.flatMap(({ source }) => (source ? JSON.stringify(source) : []));
  const sameDeclaration = gap.occurrences.some(({ source }) => places.includes(JSON.stringify(source)));
  if (old.current === gap.current) return sameElement || sameDeclaration;
  return isAsGrave(old, gap) && (sameDeclaration || (sameElement && old.rule === gap.rule));
}

/** One cause of an overflow hides the next, which may take its place at the widths that were broken. */
function isNewBreakage(gap: Gap, earlier: Gap[], { gaps }: DesignResult): boolean {
  const givesWay = (old: Gap): boolean => old.role === gap.role || !gaps.some((now) => isUnchanged(old, now));
  const covering = earlier.filter((old) => isBreakage(old) && isAsGrave(old, gap) && givesWay(old));
  return gap.widths.some((width) => !covering.some(({ widths }) => widths.includes(width)));
}

export function isUnchanged(old: Gap, now: Gap): boolean {
  const extent = ({ id, widths, occurrences }: Gap): string =>
    `${id} ${widths} ${occurrences.map(({ count }) => count)}`;
  return extent(old) === extent(now);
}
