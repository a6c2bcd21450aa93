import type { APIError } from '@anthropic-ai/sdk';
import type { Message } from '@anthropic-ai/sdk/resources/messages';
import { BlockedError, InputError } from '../model/errors.js';

/** A request that gave nothing usable. As with bad input, the message is complete and no stack trace is shown. */
export class ClaudeError extends InputError {}

/** The service worked, and the model's reply can't be used. Another request may do better. */
export class UnusableReply extends ClaudeError {}

const LATER = 'Run it again in a few minutes.';

/** A limit that the user has set and a low balance come as a 400 with no code, so only their words tell them. */
export const OUT_OF_CREDIT = /credit balance|spend(ing)? limit|API usage limits?|enforced_spend_limit_reached/i;

export function explainApiError(error: APIError, model: string): Error {
  const { status, type, apiMessage, errorCode, requestID } = error;
  const details = [status, apiMessage ?? error.message, requestID].filter(Boolean).join(', ');
  const said = `(${details.replace(/\s+/g, ' ').slice(0, 200)})`;
  const options = { cause: error };
  if (status === 401) {
    return new BlockedError(`The Claude API refused the key ${said}.`, 'Set ANTHROPIC_API_KEY to a valid key.');
  }
  if ((status === 400 || status === 429) && OUT_OF_CREDIT.test(`${errorCode} ${apiMessage}`)) {
    const next = "Add credit to ANTHROPIC_API_KEY's account, or raise its spend limit, in the Claude Console.";
    return new BlockedError(`The Claude API's account is out of credit or at its spend limit ${said}.`, next);
  }
  if (status === 402 || status === 403) {
    const next = "Check the credit and permissions of ANTHROPIC_API_KEY's account.";
    return new BlockedError(`The Claude API denied the request ${said}.`, next);
  }
  if (status === 404) {
    const next = 'Name a model that your key can use, and check ANTHROPIC_BASE_URL if you set it.';
    return new BlockedError(`The Claude API did not find the model "${model}" ${said}.`, next);
  }
  if (status === 429 || type === 'rate_limit_error') {
    return new ClaudeError(`The Claude API's rate limit was reached ${said}. ${LATER}`, options);
  }
  if (status === 529 || type === 'overloaded_error') {
    return new ClaudeError(`The Claude API is overloaded ${said}. ${LATER}`, options);
  }
  if (status && status < 500) return new ClaudeError(`The Claude API rejected the request ${said}.`, options);
  return new ClaudeError(`The Claude API failed ${said}. ${LATER}`, options);
}

/** Throws unless the reply is whole. A tool call in one that isn't may lack half of its input. */
export function requireWhole({ stop_reason, stop_details }: Message, maxTokens: number): void {
  switch (stop_reason) {
    case 'end_turn':
    case 'stop_sequence':
    case 'tool_use':
      return;
    case 'refusal': {
      const why = stop_details?.explanation?.replace(/\s+/g, ' ');
      throw new UnusableReply(`Claude declined the request${why ? ` (${why})` : ''}.`);
    }
    case 'max_tokens':
      throw new UnusableReply(`Claude's reply was cut off at ${maxTokens} tokens.`);
    case 'model_context_window_exceeded':
      throw new UnusableReply("Claude's reply was cut off, because the model's context was full.");
    default:
      throw new UnusableReply(`Claude's reply ended without a result (${stop_reason}).`);
  }
}
