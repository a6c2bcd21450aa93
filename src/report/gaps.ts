import { groupBy } from '../model/collections.js';
import { ANNOTATION_RULE, type Gap, SEVERITIES } from '../model/result.js';
import { counted, formatLocation, plain } from './text.js';

const MAX_WORDS = 15;

/** What is at fault, such as `button-primary:hover background-color`. */
export function gapSubject(gap: Gap): string {
  const owner = `${gap.role ?? ''}${gap.state ? `:${gap.state}` : ''}`;
  const what = gap.property || gap.rule;
  return plain(owner === what ? what : `${owner} ${what}`, 60);
}

/** A goal in at most 15 words: `colors: button-primary background #0d7a72 → #0b6e66 (primary) site.css:41`. */
export function gapLine(gap: Gap): string {
  const source = gap.occurrences.find((occurrence) => occurrence.source)?.source;
  const start = [`${gap.criterion}:`, ...shorten(wordsOf(gapSubject(gap)), 3)];
  const end = [
    ...(gap.token ? [`(${wordsOf(gap.token).join('-')})`] : []),
    ...(source ? shorten(wordsOf(formatLocation(source)).reverse(), 3).reverse() : []),
  ];
  const room = MAX_WORDS - start.length - end.length - 1;
  const [current, target] = [wordsOf(gap.current), wordsOf(gap.target)];
  const kept = shorten(target, Math.max(Math.ceil(room / 2), room - current.length));
  return [...start, ...shorten(current, room - kept.length), '→', ...kept, ...end].join(' ');
}

/** The open gaps of several results as one list, annotations and then the worst first, with each cause once. */
export function mergeGaps(lists: Gap[][]): Gap[] {
  const urgency = ({ rule, severity }: Gap): number => (rule === ANNOTATION_RULE ? -1 : SEVERITIES.indexOf(severity));
  const ranked = lists
    .flatMap((gaps) => gaps.filter(({ accepted }) => !accepted).map((gap, rank) => ({ gap, rank })))
    .sort((a, b) => urgency(a.gap) - urgency(b.gap) || a.rank - b.rank);
  return [...groupBy(ranked, ({ gap }) => gap.id).values()].map((same) => {
    const occurrences = new Map(same.flatMap(({ gap }) => gap.occurrences).map((one) => [JSON.stringify(one), one]));
    return { ...same[0].gap, occurrences: [...occurrences.values()] };
  });
}

/** `2 blockers, 1 major`, or `no gaps`. */
export function countGaps(gaps: Gap[]): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const count = gaps.filter((gap) => gap.severity === severity).length;
    if (count === 0) return [];
    return severity === 'blocker' ? counted(count, severity) : `${count} ${severity}`;
  });
  return counts.join(', ') || 'no gaps';
}

/** A gap that showed at every width that was checked is taken to show at any other too. */
export function showsAt({ widths }: Gap, width: number, checked: number[]): boolean {
  return widths.length === 0 || widths.includes(width) || checked.every((one) => widths.includes(one));
}

/** A gap with no theme shows in all. */
export function showsIn(gap: Gap, theme: string | undefined): boolean {
  return !gap.theme || theme === undefined || gap.theme.split(', ').includes(theme);
}

/** When a gap shows, such as `at 320, 375px in the dark theme`. Empty for one that always does. */
export function formatConditions(gap: Gap, checked: number[]): string {
  const theme = gap.theme && `in the ${plain(gap.theme, 60)} ${gap.theme.includes(', ') ? 'themes' : 'theme'}`;
  return [formatWidths(gap, checked), theme].filter(Boolean).join(' ');
}

/** Nothing for a gap that shows at every width. */
export function formatWidths({ widths, ranges }: Gap, checked: number[]): string {
  if (ranges) return `at ${ranges.map(([from, to]) => (from === to ? from : `${from}–${to}`)).join(', ')}px`;
  return widths.length === 0 || checked.every((width) => widths.includes(width)) ? '' : `at ${widths.join(', ')}px`;
}

function wordsOf(text: string): string[] {
  return plain(text)
    .replace(/\([^()]*\)/g, (call) => call.replace(/,\s+/g, ','))
    .split(/\s+/)
    .filter(Boolean);
}

function shorten(words: string[], limit: number): string[] {
  return words.length <= limit ? words : [...words.slice(0, limit - 1), `${words[limit - 1]}…`];
}
