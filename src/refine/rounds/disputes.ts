import { failsAlone } from '../../model/options.js';
import type { Gap } from '../../model/result.js';
import { counted, plain } from '../../report/text.js';
import type { Check } from '../assertion.js';
import type { Ending } from '../ending.js';

const LONGEST_REASON = 500;
/** A model may put the line into a list or set parts of it in bold or as code. */
const DISPUTE_LINE = /^[\s>*`-]*(?:\d+\.\s+)?[*`]*DISPUTE[*`]*\s+[*`"<]*(.+)$/gm;
const AFTER_ID = /^[*`">]*\s*:[*`]*\s+(.*[^\s`*])/;

/** An agent's objection to a gap, which it names by its id. It has the form of a waiver. */
export interface Dispute {
  gap: string;
  reason: string;
}

/** A gap's id as a prompt gives it. */
export function idInPrompt({ id }: Gap): string {
  return plain(id, Number.POSITIVE_INFINITY);
}

/** The lines `DISPUTE <gap id>: <reason>`. An id may hold colons and spaces, so only the known ones are looked for. */
export function readDisputes(output: string, gaps: Gap[]): Dispute[] {
  const longestFirst = gaps.map(idInPrompt).sort((a, b) => b.length - a.length);
  return [...output.matchAll(DISPUTE_LINE)].flatMap(([, rest = '']) => {
    const reasonFor = (id: string): string | undefined =>
      rest.startsWith(id) ? rest.slice(id.length).match(AFTER_ID)?.[1] : undefined;
    const gap = longestFirst.find(reasonFor);
    return gap ? { gap, reason: reasonFor(gap) ?? '' } : [];
  });
}

/** The gaps that an agent has objected to in a run. They stay in every result, and only leave the work. */
export class Disputes {
  private readonly reasons = new Map<string, string>();

  get size(): number {
    return this.reasons.size;
  }

  add({ gap, reason }: Dispute): void {
    this.reasons.set(gap, plain(reason, LONGEST_REASON));
  }

  has({ id }: Gap): boolean {
    return this.reasons.has(id);
  }

  among(gaps: Gap[]): Dispute[] {
    return [...this.reasons]
      .filter(([id]) => gaps.some((gap) => gap.id === id))
      .map(([gap, reason]) => ({ gap, reason }));
  }

  /** How an assertion ends when nothing but disputed gaps keeps it from passing. */
  endingFor(check: Check | undefined): Ending | undefined {
    if (!check || check.result.pass || check.result.critic?.status === 'objected') return undefined;
    const { gaps, score, gate, baseline } = check.result;
    const needsScore = score < gate && !baseline;
    const inTheWay = gaps.filter((gap) => !gap.accepted && (needsScore || failsAlone(gap, check.failOn)));
    if (inTheWay.length === 0 || !inTheWay.every((gap) => this.has(gap))) return undefined;
    return {
      state: 'STAGNATED',
      reason: `The page fails on ${counted(inTheWay.length, 'gap')} that the agent disputes.`,
      next: 'Where the agent is right, correct the design or add its waiver to "waivers". Close the rest by hand.',
    };
  }
}
