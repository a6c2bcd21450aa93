import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { test as base } from './folder.js';
import { isModel, type MessagesRequest, partsOf, pngSize, readRequest } from './messages-rules.js';

const KEY = 'dummy-key';

const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  500: 'api_error',
  529: 'overloaded_error',
};

export interface Reply {
  text?: string;
  /** Structured output. */
  json?: unknown;
  tools?: { name: string; input: object }[];
  /** `max_tokens` also cuts the last block in half. */
  stop?: 'refusal' | 'max_tokens' | 'schema_enforcement_failed';
  /** An error instead of a message. The SDK tries 429 and 5xx three times. */
  status?: keyof typeof ERROR_TYPES;
  /** With `status`, its `error.details.error_code`. */
  errorCode?: string;
  /** What becomes of a stream after its first block starts. */
  stream?: 'dropped' | 'overloaded' | 'stalled';
  /** Replaces the estimate. */
  usage?: { input_tokens: number; output_tokens: number };
}

type Step = Reply | ((request: MessagesRequest) => Reply);

/** The Messages API on loopback. It refuses what the API would, and answers the rest from a script. */
export class MessagesServer {
  /** The valid requests, in order. */
  readonly requests: MessagesRequest[] = [];
  /** Why each of the others was refused. */
  readonly refused: string[] = [];
  private readonly steps: Step[] = [];
  private readonly cache = new Set<string>();
  private fallback: Step = { status: 400, text: 'The script has no reply left.' };
  private readonly server = createServer((request, response) => {
    this.handle(request, response).catch((error) => fail(response, 400, String(error)));
  });

  static async start(): Promise<MessagesServer> {
    const api = new MessagesServer();
    await once(api.server.listen(0, '127.0.0.1'), 'listening');
    return api;
  }

  /** Points the SDK or the `claude` command here. */
  get env(): { ANTHROPIC_API_KEY: string; ANTHROPIC_BASE_URL: string } {
    const { port } = this.server.address() as AddressInfo;
    return { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: `http://127.0.0.1:${port}` };
  }

  /** Queues one reply for each of the next requests. */
  reply(...steps: Step[]): void {
    this.steps.push(...steps);
  }

  /** Answers every request that the queue doesn't. */
  always(step: Step): void {
    this.fallback = step;
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = '', headers } = incoming;
    const refuse = (status: keyof typeof ERROR_TYPES, message: string): void => {
      this.refused.push(message);
      fail(response, status, message);
    };
    if (method !== 'POST' || url.split('?')[0] !== '/v1/messages') return refuse(404, `${method} ${url}`);
    if (headers['x-api-key'] !== KEY && headers.authorization !== `Bearer ${KEY}`) return refuse(401, 'invalid key');
    if (!headers['anthropic-version']) return refuse(400, 'anthropic-version: header is required');
    const request = readRequest(await json(incoming), 'anthropic-beta' in headers);
    if (typeof request === 'string') return refuse(400, request);
    if (!isModel(request.model)) return refuse(404, `model: ${request.model}`);

    const number = this.requests.push(request);
    const step = this.steps.shift() ?? this.fallback;
    const reply = typeof step === 'function' ? step(request) : step;
    if (reply.status) return fail(response, reply.status, reply.text ?? ERROR_TYPES[reply.status], reply.errorCode);
    const message = messageOf(reply, request.model, number, this.inputUsage(request));
    if (request.stream) return stream(response, message, reply);
    if (reply.stream === 'dropped') response.destroy();
    else response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(message));
  }

  /** Four characters or 750 pixels make a token. Unlike the API, it caches a prefix however short. */
  private inputUsage(request: MessagesRequest) {
    let [prefix, tokens, read, marked] = [request.model, 0, 0, 0];
    const parts = partsOf(request);
    for (const part of parts) {
      const size = part.type === 'image' ? pngSize(part.source.data) : undefined;
      const text = JSON.stringify({ ...part, cache_control: undefined });
      prefix += text;
      tokens += Math.ceil(size ? (size.width * size.height) / 750 : text.length / 4);
      if (this.cache.has(prefix)) read = tokens;
      if (('cache_control' in part && part.cache_control) || (request.cache_control && part === parts.at(-1))) {
        this.cache.add(prefix);
        marked = tokens;
      }
    }
    read = Math.min(read, marked);
    return { input_tokens: tokens - marked, cache_read_input_tokens: read, cache_creation_input_tokens: marked - read };
  }
}

/** All the text of a request's system prompt and messages, tool results included. */
export function textIn(request: MessagesRequest): string {
  const texts = partsOf(request).flatMap((part) => {
    if (part.type === 'text') return part.text;
    if (part.type !== 'tool_result' || !part.content) return [];
    return typeof part.content === 'string'
      ? part.content
      : part.content.flatMap((one) => ('text' in one ? one.text : []));
  });
  return texts.join('\n');
}

export function imagesIn(request: MessagesRequest): Buffer[] {
  return partsOf(request).flatMap((part) => (part.type === 'image' ? [Buffer.from(part.source.data, 'base64')] : []));
}

function messageOf(reply: Reply, model: string, number: number, inputUsage: object) {
  const whole = reply.json === undefined ? reply.text : JSON.stringify(reply.json);
  const text = reply.stop === 'max_tokens' && !reply.tools ? firstHalf(whole ?? '') : whole;
  const calls = (reply.tools ?? []).map((call, index) => ({
    type: 'tool_use' as const,
    id: `toolu_${number}_${index}`,
    caller: { type: 'direct' },
    ...call,
  }));
  const content = [...(text ? [{ type: 'text' as const, text }] : []), ...calls];
  const estimate = { ...inputUsage, output_tokens: Math.ceil(JSON.stringify(content).length / 4) };
  return {
    id: `msg_${number}`,
    type: 'message',
    role: 'assistant',
    model,
    content,
    stop_reason: reply.stop ?? (calls.length > 0 ? 'tool_use' : 'end_turn'),
    stop_details: reply.stop === 'refusal' ? { type: 'refusal', category: null, explanation: null } : null,
    stop_sequence: null,
    usage: reply.usage ?? estimate,
  };
}

function stream(response: ServerResponse, message: ReturnType<typeof messageOf>, reply: Reply): void {
  const { content, stop_reason, stop_details, usage } = message;
  const send = (type: string, fields: object = {}): boolean =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream', 'request-id': `req_${message.id}` });
  const opening = { content: [], stop_reason: null, stop_details: null, usage: { ...usage, output_tokens: 1 } };
  send('message_start', { message: { ...message, ...opening } });
  send('ping');
  for (const [index, block] of content.entries()) {
    const isText = block.type === 'text';
    send('content_block_start', { index, content_block: { ...block, ...(isText ? { text: '' } : { input: {} }) } });
    if (reply.stream) break;
    const whole = isText ? block.text : JSON.stringify(block.input);
    const isCut = !isText && stop_reason === 'max_tokens' && index === content.length - 1;
    const start = firstHalf(whole);
    for (const piece of isCut ? [start] : [start, whole.slice(start.length)]) {
      const delta = isText ? { type: 'text_delta', text: piece } : { type: 'input_json_delta', partial_json: piece };
      send('content_block_delta', { index, delta });
    }
    send('content_block_stop', { index });
  }
  if (reply.stream === 'stalled') return;
  if (reply.stream === 'dropped') {
    response.write('\n', () => response.socket?.end());
    return;
  }
  if (reply.stream === 'overloaded') send('error', { error: { type: ERROR_TYPES[529], message: 'Overloaded' } });
  else {
    send('message_delta', { delta: { stop_reason, stop_details, stop_sequence: null }, usage });
    send('message_stop');
  }
  response.end();
}

function fail(response: ServerResponse, status: keyof typeof ERROR_TYPES, message: string, code?: string): void {
  const headers = { 'content-type': 'application/json', 'retry-after': '0.01', 'request-id': 'req_failed' };
  response.writeHead(status, headers).end(
    JSON.stringify({
      type: 'error',
      error: { type: ERROR_TYPES[status], message, details: code && { error_code: code } },
    }),
  );
}

function firstHalf(text: string): string {
  return text.slice(0, Math.ceil(text.length / 2));
}

/** `api` is a server for one test. While it runs, it is all that this process's environment says about Claude. */
export const test = base.extend<{ api: MessagesServer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  api: async ({}, use) => {
    const api = await MessagesServer.start();
    const original = process.env;
    const others = Object.entries(original).filter(([name]) => !/^(ANTHROPIC|CLAUDE)_/.test(name));
    process.env = { ...Object.fromEntries(others), ...api.env };
    await use(api);
    process.env = original;
    api.close();
  },
});
