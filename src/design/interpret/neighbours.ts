import { type Cue, type CueAt, findCues, isWeak } from '../words/cues.js';
import { countWords } from '../words/pattern.js';
import type { Literal } from './literals.js';

/** The cues that stand beside a value in its text. */
export interface Neighbours {
  /** Right against it: "radius 8px", "8px radius". */
  tight: Cue[];
  /** Earlier in its clause, or vague. */
  loose: Cue[];
}

const BEFORE = /^[\s:=(~≈"']*(?:(?:of|is|at|to|de|du|は|を|为)\s*)?[\s(]*$/;
const AFTER = /^[\s)]*(?:(?:of|de|vertical|horizontal|internal|inner|section|base|min(?:imum)?|soft|の)\s*)?$/;
const IN_RUN = /^[\s/×x–~→-]*(?:to|or)?\s*$/;
const IN_LIST = /^(?:\s*\([^()]*\)|\s+\p{L}+)?[\s,/·、]*(?:or|and|(?<=[,·、]\s?)\p{L}+)?\s*$/u;
const CLAUSE_END = /[,;、。·|]|\.\s/;

export function neighboursOf(literals: Literal[], plain: string): Neighbours[] {
  // Only the words near a value matter.
  const from = plain.lastIndexOf(' ', (literals[0]?.start ?? 0) - 100) + 1;
  const near = plain.slice(from, (literals.at(-1)?.end ?? 0) + 60);
  const found = near.trim() === literals[0]?.value ? [] : findCues(near);
  const cues = found
    .map(({ cue, start, end }) => ({ cue, start: start + from, end: end + from }))
    .filter((cue) => !literals.some(({ start, end }) => cue.start < end && cue.end > start));
  const claimed = new Set<CueAt>();
  const all: Neighbours[] = [];

  literals.forEach((literal, index) => {
    const previous = literals[index - 1];
    const fromPrevious = plain.slice(previous?.end ?? 0, literal.start);
    const inherited = all[index - 1];
    if (inherited && previous && IN_RUN.test(fromPrevious) && isNumeric(previous) && isNumeric(literal)) {
      all.push(inherited);
      return;
    }
    const earlier = cues.filter((cue) => cue.end <= literal.start && !claimed.has(cue));
    const last = earlier.at(-1);
    const before = last && BEFORE.test(plain.slice(last.end, literal.start)) ? last : undefined;

    const runEnd = endOfRun(literals, index, plain);
    const next = cues.find((cue) => cue.start >= runEnd);
    // In "16px / 1.5 line height" the word speaks of the last value alone.
    const skips = next?.cue === 'lineHeight' && plain.slice(literal.end, runEnd).includes('/');
    const follows =
      next && !skips && AFTER.test(plain.slice(runEnd, next.start)) && !/^\s*[:=]/.test(plain.slice(next.end));
    const after = follows && (!before || isWeak(before.cue) || next.cue === 'line') ? next : undefined;
    if (after && after.cue !== 'line') claimed.add(after);

    const inClause = earlier.filter((cue) => {
      const between = plain.slice(cue.end, literal.start);
      return between.length < 80 && !CLAUSE_END.test(between.replace(/\([^)]*\)/g, '')) && countWords(between) <= 6;
    });
    const isTight = (cue?: CueAt): cue is CueAt =>
      cue !== undefined && (!isWeak(cue.cue) || cue.cue === 'other' || cue === before || literal.kind !== 'length');
    const listed =
      inherited && IN_LIST.test(fromPrevious) && previous?.kind === literal.kind && !before
        ? [...inherited.tight, ...inherited.loose]
        : [];
    const names = (list: (CueAt | undefined)[]): Cue[] => list.flatMap((cue) => cue?.cue ?? []);
    all.push({
      tight: names([after, before].filter(isTight).sort((a, b) => Number(a.cue === 'line') - Number(b.cue === 'line'))),
      loose: [...names([after, ...inClause.reverse()]), ...listed].slice(0, 8),
    });
  });
  return all;
}

function isNumeric({ kind }: Literal): boolean {
  return kind === 'length' || kind === 'number' || kind === 'time';
}

/** In "8px 16px padding" the word speaks of both values. */
function endOfRun(literals: Literal[], index: number, plain: string): number {
  let last = literals[index] as Literal;
  for (const next of literals.slice(index + 1, index + 4)) {
    if (!isNumeric(last) || !isNumeric(next) || !IN_RUN.test(plain.slice(last.end, next.start))) break;
    last = next;
  }
  return last.end;
}
