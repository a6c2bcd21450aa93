import { z } from 'zod';

/** Cheapest first. */
export const CRITIC_TIERS = ['spot', 'review', 'redesign'] as const;
export type CriticTier = (typeof CRITIC_TIERS)[number];

/** `true` leaves the tier to the critic. */
export type CriticOption = boolean | CriticTier | { tier: CriticTier; model?: string };

const tier = z.enum(CRITIC_TIERS);

export const criticOptionSchema = z.union(
  [z.boolean(), tier, z.strictObject({ tier, model: z.string().trim().min(1).optional() })],
  'expected "spot", "review" or "redesign"',
);

/** Worst first. */
export const CRITIC_SEVERITIES = ['high', 'medium', 'low'] as const;

export interface CriticFinding {
  id: string;
  /** A high finding withholds approval. */
  severity: (typeof CRITIC_SEVERITIES)[number];
  /** A line of the rubric, or `comparison`, `rule`, `nudge` or `redesign`. */
  topic: string;
  /** A model's words, on one line. */
  message: string;
}

/** From 1 to 10, over three reviews. It means nothing beside a score from another model. */
export interface CriticScore {
  model: string;
  median: number;
  /** The highest score less the lowest. */
  spread: number;
}

export type Comparison = 'better' | 'same' | 'slightly worse' | 'worse';

export interface Direction {
  name: string;
  idea: string;
  /** The first mock-up's score, then that of each revision. */
  scores: CriticScore[];
  /** The best of them. */
  score: CriticScore;
  /** That mock-up's HTML file, relative to the project's root. */
  file: string;
}

export interface CriticReport {
  /** `waiting`: a loop asks the critic only once the page meets its gate. */
  status: 'approved' | 'objected' | 'unavailable' | 'waiting';
  tier: CriticTier;
  model: string;
  /** Worst first. */
  findings: CriticFinding[];
  /** Why it is unavailable. */
  reason?: string;
  /** A hash of the screenshots and the intent that were judged. */
  version?: string;
  /** Not from `spot`. */
  score?: CriticScore;
  /** The same model's score for the accepted version. */
  baseline?: CriticScore;
  /** From `spot`: this version beside the accepted one. */
  comparison?: Comparison;
  /** From `spot`: how many of the design's written rules are kept. */
  rules?: { kept: number; broken: number; unclear: number };
  /** From `redesign`, best first. */
  directions?: Direction[];
  /** None where the same version had been judged before. */
  calls: number;
  tokens: { input: number; output: number; cacheWrite: number; cacheRead: number };
  /** The design's record, relative to the project's root. */
  record?: string;
  notes: string[];
}

/** The findings that withhold approval. */
export function objections(report: Pick<CriticReport, 'findings'> | undefined): CriticFinding[] {
  return report?.findings.filter(({ severity }) => severity === 'high') ?? [];
}
