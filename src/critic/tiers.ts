import { CRITIC_MODELS } from '../claude/models.js';
import type { CriticOption, CriticTier } from '../model/critic.js';

export interface Choice {
  tier: CriticTier;
  model: string;
  /** Whether the user asked for this very tier. */
  isNamed: boolean;
}

/** Whoever the critic works for. */
export interface Host {
  say(text: string): void;
  /** Absent where there is no one to ask. */
  confirm?(question: string): Promise<boolean>;
}

export const SPOT: Choice = { tier: 'spot', model: CRITIC_MODELS.spot, isNamed: false };

/** Left to itself, the critic reviews a surface once, and from then on compares it with what was accepted. */
export function chooseTier(option: Exclude<CriticOption, false>, hasAccepted: boolean): Choice {
  if (option === true) return hasAccepted ? SPOT : { tier: 'review', model: CRITIC_MODELS.review, isNamed: false };
  const { tier, model } = typeof option === 'string' ? { tier: option, model: undefined } : option;
  return { tier, model: model ?? CRITIC_MODELS[tier], isNamed: true };
}

/** Says what a tier costs, and asks. With no one to ask, only a tier that was named goes on. */
export async function mayCall({ tier, model, isNamed }: Choice, calls: [number, number], host: Host): Promise<boolean> {
  if (tier === 'spot' || calls[1] === 0) return true;
  const cost = `The critic's ${tier} takes ${[...new Set(calls)].join(' to ')} calls to ${model}.`;
  if (host.confirm) return host.confirm(`${cost} Go on?`);
  if (isNamed) host.say(cost);
  return isNamed;
}
