import type { Gap } from '../../model/result.js';
import { compareGaps } from '../../report/changes.js';
import { countGaps, gapSubject, mergeGaps } from '../../report/gaps.js';
import { counted, formatScore, plain, someOf } from '../../report/text.js';
import type { Check } from '../assertion.js';

const MOST = { pages: 5, screenshots: 6, closed: 5 };

/** Where the run stands when an edit is asked for. */
export interface Situation {
  round: number;
  /** How many rounds may follow this one. */
  roundsLeft: number;
  /** From the project's root. */
  screenshots: string[];
  /** How many open gaps an agent has disputed. */
  disputed?: number;
  /** The edit before this one, and the checks that it was made for. */
  previous?: { by: string; files: string[]; checks: Check[] };
  /** The user's own words, from `--iterate`. */
  note?: string;
}

/** @param later The open gaps that this round's prompt leaves out. */
export function describeSituation(situation: Situation, checks: Check[], later: Gap[], setback?: string): string {
  const { round, roundsLeft, screenshots, disputed = 0 } = situation;
  const lines = [
    `Round ${round}. ${roundsLeft > 0 ? `At most ${roundsLeft} more can follow.` : 'It is the last.'}`,
    ...checks.slice(0, MOST.pages).map(standingOf),
    checks.length > MOST.pages && `And ${counted(checks.length - MOST.pages, 'more page')}.`,
    later.length > 0 && `Besides the gaps below, these are left for later rounds: ${countGaps(later)}.`,
    disputed > 0 && `Disputed in an earlier round, and left to the owner: ${counted(disputed, 'gap')}.`,
    later.length + disputed === 0 && 'The gaps below are all that remain.',
    lastRound(situation, checks, setback),
    screenshots.length > 0 && `Screenshots: ${someOf(screenshots, MOST.screenshots)}`,
  ];
  return lines.filter(Boolean).join('\n');
}

function standingOf({ title, failOn, result: { score, gate, baseline } }: Check): string {
  const gaps = { blocker: 'no blocker', major: 'no blocker or major gap', minor: 'no gap', score: '' }[failOn];
  const needs = [baseline ? '' : formatScore(gate), gaps].filter(Boolean).join(' and ');
  return `${plain(title, 100)} scores ${formatScore(score)} of 10.${needs && ` To pass it needs ${needs}.`}`;
}

function lastRound({ previous }: Situation, checks: Check[], setback?: string): string | undefined {
  const who = previous && `${plain(previous.by)} changed ${someOf(previous.files) || 'nothing'}`;
  if (setback) return `The previous edit was undone${who ? ` (${who})` : ''}. It ${plain(setback)}.`;
  if (!previous) return undefined;
  if (previous.files.length === 0) return `In the last round ${who}.`;
  const before = previous.checks.filter(({ key }) => checks.some((check) => check.key === key));
  const gapsOf = (all: Check[]): Gap[] => mergeGaps(all.map(({ result }) => result.gaps));
  const scoreOf = (all: Check[]): string => formatScore(Math.min(...all.map(({ result }) => result.score)));
  if (before.length === 0) return `In the last round ${who}.`;
  const { closed } = compareGaps(gapsOf(before), gapsOf(checks));
  const names = closed.length > 0 ? ` (${someOf([...new Set(closed.map(gapSubject))], MOST.closed)})` : '';
  const effect = `closed ${counted(closed.length, 'gap')}${names}, and the score went from ${scoreOf(before)} to ${scoreOf(checks)}`;
  return `In the last round ${who}. That ${effect}.`;
}
