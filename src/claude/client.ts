import type { ImageBlockParam, Message, MessageCreateParamsBase } from '@anthropic-ai/sdk/resources/messages/messages';
import type { z } from 'zod';
import { BlockedError, messageOf } from '../model/errors.js';
import { ClaudeError, explainApiError, requireWhole, UnusableReply } from './failures.js';
import { type Usage, usageOf } from './usage.js';

export type Request = Omit<MessageCreateParamsBase, 'stream'>;

export interface AskOptions {
  signal?: AbortSignal;
  /** Called once for a request that the model began to answer, even if its reply was lost or unusable. */
  onUsage?(usage: Usage): void;
}

/** The key, or a BlockedError. It loads nothing, so call it before any other work. */
export function requireKey(): string {
  const key = process.env.ANTHROPIC_API_KEY?.trim();
  if (key) return key;
  throw new BlockedError('ANTHROPIC_API_KEY is not set.', 'Set it to a Claude API key, and run this again.');
}

/**
 * Sends one request, and returns a whole reply or throws an error that is fit to show.
 * The SDK retries twice and honours `retry-after`, so callers add no retries.
 */
export async function askClaude(request: Request, { signal, onUsage }: AskOptions = {}): Promise<Message> {
  const apiKey = requireKey();
  const { Anthropic, APIConnectionError, APIError } = await import('@anthropic-ai/sdk');
  signal?.throwIfAborted();
  const client = new Anthropic({ apiKey });
  // Streamed, because the SDK refuses a plain request that may take long.
  const stream = client.messages.stream(request, { signal });
  let usage: Usage | undefined;
  stream.on('streamEvent', (_, soFar) => {
    usage = usageOf(soFar.usage);
  });
  const reply = await stream
    .finalMessage()
    .catch((cause: unknown) => {
      signal?.throwIfAborted();
      if (cause instanceof APIConnectionError && !usage) {
        const { origin } = new URL(client.baseURL);
        throw new ClaudeError(`The Claude API at ${origin} could not be reached. Check the network.`, { cause });
      }
      if (cause instanceof APIError && !(cause instanceof APIConnectionError)) {
        throw explainApiError(cause, request.model);
      }
      const detail = messageOf(cause);
      throw new ClaudeError(`The Claude API's reply broke off (${detail}). Run it again.`, { cause });
    })
    .finally(() => usage && onUsage?.(usage));
  requireWhole(reply, request.max_tokens);
  return reply;
}

/** Asks for structured output. Limits that the API's schemas can't express, such as `max`, are checked here. */
export async function askClaudeFor<Schema extends z.ZodType>(
  schema: Schema,
  request: Request,
  options?: AskOptions,
): Promise<z.infer<Schema>> {
  const { zodOutputFormat } = await import('@anthropic-ai/sdk/helpers/zod');
  // Given `parse`, the SDK would report a reply that was cut off or declined as bad JSON.
  const { parse, ...format } = zodOutputFormat(schema);
  const reply = await askClaude({ ...request, output_config: { ...request.output_config, format } }, options);
  try {
    return parse(textOf(reply));
  } catch (cause) {
    throw new UnusableReply("Claude's reply does not have the form that was asked for.", { cause });
  }
}

export function textOf({ content }: Message): string {
  return content.map((block) => (block.type === 'text' ? block.text : '')).join('');
}

/** The API shrinks a large image without saying so. Crop it to about a megapixel first. */
export function pngBlock(png: Buffer): ImageBlockParam {
  return { type: 'image', source: { type: 'base64', media_type: 'image/png', data: png.toString('base64') } };
}
