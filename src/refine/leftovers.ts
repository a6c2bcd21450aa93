import { groupBy } from '../model/collections.js';
import type { DesignResult } from '../model/result.js';
import { countGaps, mergeGaps } from '../report/gaps.js';
import { counted, fenced, inline, plain, someOf } from '../report/text.js';
import type { LeftGap } from './implementers/implementer.js';
import type { Dispute } from './rounds/disputes.js';
import type { SetAside } from './workspace/shelf.js';

const MOST_REASONS = 8;

/** What a run leaves for the user to deal with. */
export interface Leftovers {
  /** The open gaps that an agent objects to. */
  disputed?: Dispute[];
  /** The open gaps that `tokens` did not change. */
  left?: LeftGap[];
  /** What an undo or a recovery has copied out of the way. */
  setAside?: SetAside[];
}

export function withOpenGaps(reason: string, assertions: { result?: DesignResult }[]): string {
  const open = mergeGaps(assertions.map(({ result }) => result?.gaps ?? []));
  if (open.length === 0) return reason;
  return `${reason} ${counted(open.length, 'gap')} ${open.length === 1 ? 'is' : 'are'} still open (${countGaps(open)}).`;
}

/** An entry for the option `waivers`. */
function waiverFor({ gap, reason }: Dispute): string {
  return plain(`{ gap: ${JSON.stringify(gap)}, reason: ${JSON.stringify(reason)} },`, Number.POSITIVE_INFINITY);
}

/** For a terminal: a label, which is empty where it repeats, and a line. */
export function leftoverRows({ disputed = [], left = [], setAside = [] }: Leftovers): [string, string][] {
  const reasons = [...groupBy(left, ({ reason }) => reason)].map(
    ([reason, gaps]) =>
      `${someOf(
        gaps.map(({ gap }) => gap),
        2,
      )}: ${plain(reason, 300)}`,
  );
  const more =
    reasons.length > MOST_REASONS ? [`and for ${counted(reasons.length - MOST_REASONS, 'more reason')}`] : [];
  const advice =
    disputed.length > 0 ? ['The agent objects to these gaps. If it is right, add the line to "waivers":'] : [];
  const labelled = (label: string, lines: string[]): [string, string][] =>
    lines.map((line, index) => [index === 0 ? label : '', line]);
  return [
    ...labelled('Aside', setAside.map(copyOf)),
    ...labelled('Dispute', [...advice, ...disputed.map(waiverFor)]),
    ...labelled('Left', [...reasons.slice(0, MOST_REASONS), ...more]),
  ];
}

/** For APPROVED.md and FAILED.md. */
export function leftoverSections({ disputed = [], left = [], setAside = [] }: Leftovers): string[] {
  const list = (items: string[]): string => items.map((item) => `- ${inline(item)}`).join('\n');
  const onDisputes = 'The agent objects to these gaps, which stay open. Where it is right, add the line to `waivers`.';
  return [
    setAside.length > 0 && `## Set aside\n\nThese copies may hold work of yours.\n\n${list(setAside.map(copyOf))}`,
    disputed.length > 0 && `## Disputed\n\n${onDisputes}\n\n${fenced(disputed.map(waiverFor).join('\n'))}`,
    left.length > 0 && `## Left by tokens\n\n${list(left.map(({ gap, reason }) => `${gap}: ${reason}`))}`,
  ].filter((section) => section !== false);
}

function copyOf({ file, copy }: SetAside): string {
  return `A copy of ${plain(file)} was set aside as ${plain(copy, 400)}`;
}
