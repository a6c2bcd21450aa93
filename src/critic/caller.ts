import type { ContentBlockParam } from '@anthropic-ai/sdk/resources/messages/messages';
import type { z } from 'zod';
import { askClaudeFor } from '../claude/client.js';
import { ClaudeError } from '../claude/failures.js';
import type { Usage } from '../claude/usage.js';

const PATIENCE_MINUTES = 8;
/** Thinking counts towards it. */
const MOST_TOKENS = 32_000;

/** Makes the calls of one consultation and counts them. Each call stands alone, with no history. */
export class Caller {
  calls = 0;
  readonly tokens: Usage = { input: 0, output: 0, cacheWrite: 0, cacheRead: 0 };
  private readonly stopper = new AbortController();

  constructor(
    readonly model: string,
    private readonly signal?: AbortSignal,
  ) {}

  async ask<Schema extends z.ZodType>(
    schema: Schema,
    system: string,
    content: ContentBlockParam[],
  ): Promise<z.infer<Schema>> {
    const patience = AbortSignal.timeout(PATIENCE_MINUTES * 60_000);
    const signal = AbortSignal.any([patience, this.stopper.signal, ...(this.signal ? [this.signal] : [])]);
    const request = {
      model: this.model,
      max_tokens: MOST_TOKENS,
      system,
      messages: [{ role: 'user' as const, content }],
    };
    this.calls++;
    try {
      return await askClaudeFor(schema, request, { signal, onUsage: (usage) => this.count(usage) });
    } catch (cause) {
      const silence = `The Claude API gave no whole reply in ${PATIENCE_MINUTES} minutes.`;
      const error = patience.aborted ? new ClaudeError(silence, { cause }) : cause;
      // One failure voids the consultation, so the calls beside it need not be paid for.
      this.stopper.abort(error);
      throw error;
    }
  }

  private count(usage: Usage): void {
    for (const kind of ['input', 'output', 'cacheWrite', 'cacheRead'] as const) this.tokens[kind] += usage[kind];
  }
}

/** Data as JSON, which nothing in it can close. */
export function dataBlock(label: string, data: unknown): ContentBlockParam {
  return { type: 'text', text: `${label}, as JSON:\n${JSON.stringify(data)}` };
}
