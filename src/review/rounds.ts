import { z } from 'zod';
import { worstFirst } from '../critic/rubric.js';
import { CRITIC_SEVERITIES } from '../model/critic.js';
import { isAtLeast, type ReviewFinding } from './finding.js';

export const MOST_ROUNDS = 6;
const STATUSES = ['continue', 'shipped', 'shipped-with-disclosures', 'blocked'] as const;
const REVIEWERS = ['critic', 'spot', 'caller'] as const;

export type Status = (typeof STATUSES)[number];

const NO_OPINION: [Status, string] = [
  'continue',
  'The critic was asked for, and gave no opinion. Run the review again, with the critic or without.',
];

const findings = z.array(
  z.object({ id: z.string(), severity: z.enum(CRITIC_SEVERITIES), source: z.literal('critic'), message: z.string() }),
);

export const stateSchema = z.object({
  schema: z.literal(1),
  /** Of the version that was seen last. */
  token: z.string(),
  /** How many versions this series has had. It can pass the limit. */
  versions: z.int().min(1),
  status: z.enum(STATUSES),
  /** The last version that was reviewed, the design that it was held to, and what each reviewer said last. */
  reviewed: z
    .object({ token: z.string(), design: z.string(), by: z.partialRecord(z.enum(REVIEWERS), findings) })
    .optional(),
});

export type ReviewState = z.infer<typeof stateSchema>;

/** What one call brings. */
export interface Submission {
  token: string;
  design: string;
  /** From the lint and the render. */
  measured: ReviewFinding[];
  /** Reviews of this very version. */
  reviews: Partial<Record<(typeof REVIEWERS)[number], ReviewFinding[]>>;
  /** The critic was asked, and gave no opinion. */
  isCriticUnavailable?: boolean;
  disclose?: boolean;
  restart?: boolean;
}

export interface Standing {
  state: ReviewState;
  round: number;
  status: Status;
  findings: ReviewFinding[];
  /** What to do now, in a sentence or two. */
  next: string;
}

/** A round is a version of the file, so asking again about the same one costs none. */
export function versionsAfter(
  before: ReviewState | undefined,
  { token, restart }: Pick<Submission, 'token' | 'restart'>,
): number {
  if (!before || restart) return 1;
  if (before.token === token) return before.versions;
  return before.status.startsWith('shipped') ? 1 : before.versions + 1;
}

export function advance(before: ReviewState | undefined, entry: Submission): Standing {
  const { token, design, measured } = entry;
  const versions = versionsAfter(before, entry);
  const wasReviewed = before?.reviewed?.token === token && before.reviewed.design === design;
  const fresh = Object.entries(entry.reviews).filter(([, said]) => said !== undefined);
  // One reviewer can't withdraw what the other said of the same version.
  const by = { ...(wasReviewed ? before.reviewed?.by : {}), ...Object.fromEntries(fresh) };
  // A spot check only compares and nudges, so its silence is no answer to a full review's objection.
  const { critic = [], caller = [] } = before?.reviewed?.by ?? {};
  const needsFullReview = [...critic, ...caller].some(isAtLeast('high'));
  const isReviewed = wasReviewed || fresh.some(([reviewer]) => reviewer !== 'spot' || !needsFullReview);
  const reviewed = isReviewed ? ({ token, design, by } as ReviewState['reviewed']) : before?.reviewed;

  const open = [...measured, ...Object.values(reviewed?.by ?? {}).flat()].sort(worstFirst);
  const hasDisclosed = before?.token === token && before.status === 'shipped-with-disclosures' && !entry.restart;
  const decision = statusFor(open, versions, isReviewed, entry.disclose || hasDisclosed);
  const [status, next] = entry.isCriticUnavailable && decision[0].startsWith('shipped') ? NO_OPINION : decision;
  const state: ReviewState = { schema: 1, token, versions, status, reviewed };
  return { state, round: Math.min(versions, MOST_ROUNDS), status, findings: open, next };
}

function statusFor(open: ReviewFinding[], versions: number, isReviewed: boolean, disclose: boolean): [Status, string] {
  const stop = `Stop, and show the open findings to a person. "design-gate review --restart" gives ${MOST_ROUNDS} new rounds.`;
  if (versions > MOST_ROUNDS) return ['blocked', `All ${MOST_ROUNDS} rounds are used. ${stop}`];

  const isLast = versions === MOST_ROUNDS;
  const highs = open.filter(isAtLeast('high'));
  if (!isReviewed && highs.every(({ source }) => source === 'critic')) {
    const why = open.some(({ source }) => source === 'critic')
      ? "The critic's findings are from an earlier review, and stay open until a fresh one."
      : 'A clean lint alone never ships.';
    const tier = highs.length > 0 ? 'the critic tier "review"' : 'a critic tier';
    const ask = `Have this version reviewed: name ${tier}, or give findings with its reviewToken.`;
    return [isLast && highs.length > 0 ? 'blocked' : 'continue', `${why} ${ask}`];
  }
  if (highs.length > 0) {
    return isLast
      ? ['blocked', `A high finding is open in the last round. ${stop}`]
      : ['continue', 'Mend the high findings, and run the review again.'];
  }
  if (!open.some(isAtLeast('medium'))) return ['shipped', 'It is ready to ship.'];
  return isLast || disclose
    ? ['shipped-with-disclosures', 'It may ship. Hand over the open findings with it.']
    : ['continue', 'Mend the medium findings, or ship with them disclosed ("disclose").'];
}
