import type { Model } from '@anthropic-ai/sdk/resources/messages';

/** The SDK's `Model` admits any string. This keeps only the ids that it lists, so that a typo doesn't compile. */
type Listed<Id = Model> = Id extends string ? (string extends Id ? never : Id) : never;

export interface Models {
  /** For changes of value, and whenever the budget is short. */
  fast: string;
  /** For structure and judgement. */
  strong: string;
}

export const MODELS: Models = {
  fast: 'claude-haiku-5-5' satisfies Listed,
  strong: 'claude-sonnet-5-6' satisfies Listed,
};

/** The critic's model for each tier. */
export const CRITIC_MODELS = {
  spot: MODELS.fast,
  review: 'claude-opus-5-6' satisfies Listed,
  redesign: 'claude-opus-5-6' satisfies Listed,
};
