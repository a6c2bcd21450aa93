import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { z } from 'zod';

const cacheControl = z.strictObject({ type: z.literal('ephemeral'), ttl: z.enum(['5m', '1h']).optional() });
const toolName = z.string().regex(/^[\w-]{1,128}$/);

/** With a beta header the API takes fields that its stable form refuses. */
function requestSchema(object: typeof z.strictObject) {
  const block = <Shape extends z.ZodRawShape>(shape: Shape) =>
    object({ ...shape, cache_control: cacheControl.nullish() });
  const text = block({ type: z.literal('text'), text: z.string().regex(/\S/), citations: z.unknown().optional() });
  const image = block({
    type: z.literal('image'),
    source: object({
      type: z.literal('base64'),
      media_type: z.enum(['image/jpeg', 'image/png', 'image/gif', 'image/webp']),
      data: z.base64().max(5 * 2 ** 20),
    }),
    transformations: object({ oversized_image: z.enum(['downsize', 'error']).optional() }).nullish(),
  });
  const anyBlock = z.discriminatedUnion('type', [
    text,
    image,
    object({ type: z.literal('thinking'), thinking: z.string(), signature: z.string().min(1) }),
    block({
      type: z.literal('tool_use'),
      id: z.string().regex(/^[\w-]+$/),
      name: toolName,
      input: z.record(z.string(), z.unknown()),
      caller: z.unknown().optional(),
    }),
    block({
      type: z.literal('tool_result'),
      tool_use_id: z.string(),
      content: z.union([z.string(), z.array(z.discriminatedUnion('type', [text, image]))]).optional(),
      is_error: z.boolean().optional(),
    }),
  ]);
  const content = z.preprocess(asBlocks, z.array(anyBlock).min(1));
  const tool = block({
    type: z.literal('custom').optional(),
    name: toolName,
    description: z.string().optional(),
    input_schema: z.looseObject({ type: z.literal('object') }),
    strict: z.boolean().optional(),
  });
  const format = object({ type: z.literal('json_schema'), schema: z.record(z.string(), z.unknown()) });
  return block({
    model: z.string().min(1),
    max_tokens: z.int().min(1).max(128_000),
    messages: z.array(object({ role: z.enum(['user', 'assistant', 'system']), content })).min(1),
    system: z.preprocess(asBlocks, z.array(text)).optional(),
    tools: z.array(tool).optional(),
    tool_choice: z.looseObject({ type: z.enum(['auto', 'any', 'tool', 'none']), name: toolName.optional() }).optional(),
    output_config: object({
      effort: z.enum(['low', 'medium', 'high', 'xhigh', 'max']).nullish(),
      format: format.nullish(),
    }).optional(),
    thinking: z.looseObject({ type: z.string() }).optional(),
    metadata: object({ user_id: z.string().nullish() }).optional(),
    stop_sequences: z.array(z.string()).optional(),
    stream: z.boolean().optional(),
  });
}

const STABLE = requestSchema(z.strictObject);
const BETA = requestSchema(z.looseObject as typeof z.strictObject);

/** A request, with each plain string of content as one text block. */
export type MessagesRequest = z.infer<typeof STABLE>;
type Block = MessagesRequest['messages'][number]['content'][number];

const sdkTypes = createRequire(import.meta.url)
  .resolve('@anthropic-ai/sdk/resources/messages/messages')
  .replace(/\.js$/, '.d.ts');
const listedModels = readFileSync(sdkTypes, 'utf8').match(/^export type Model = .*/m)?.[0] ?? '';

export function isModel(id: string): boolean {
  return listedModels.includes(`'${id}'`);
}

/** The request, or what the API would say against it in a 400. */
export function readRequest(body: unknown, beta: boolean): MessagesRequest | string {
  const { data: request, error } = (beta ? BETA : STABLE).safeParse(body);
  if (!request) return error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ');
  const { tools = [], tool_choice, output_config, messages } = request;
  const names = tools.map(({ name }) => name);
  const blocks = messages.flatMap(({ content }) => content);
  const strictSchemas = [output_config?.format?.schema, ...tools.map((tool) => tool.strict && tool.input_schema)];
  const [fault] = [
    new Set(names).size < names.length && 'tools: Tool names must be unique.',
    tool_choice?.type === 'tool' && !names.includes(tool_choice.name ?? '') && 'tool_choice: no such tool',
    messages.at(-1)?.role === 'assistant' && 'messages: the conversation must end with a user message',
    [request, ...partsOf(request)].filter((part) => 'cache_control' in part && part.cache_control).length > 4 &&
      'A maximum of 4 blocks with cache_control may be provided.',
    ...messages.map((message, index) => toolFault(message.content, messages[index - 1]?.content ?? [])),
    ...blocks.map((block) => block.type === 'image' && imageFault(block.source)),
    ...strictSchemas.map(schemaFault),
  ].filter(Boolean);
  return fault || request;
}

/** In the order in which the cache sees them. */
export function partsOf({ tools = [], system = [], messages }: MessagesRequest) {
  return [...tools, ...system, ...messages.flatMap(({ content }) => content)];
}

export function pngSize(data: string): { width: number; height: number } | undefined {
  const head = Buffer.from(data.slice(0, 32), 'base64');
  if (head.length < 24 || head.toString('latin1', 1, 4) !== 'PNG') return undefined;
  return { width: head.readUInt32BE(16), height: head.readUInt32BE(20) };
}

function asBlocks(content: unknown): unknown {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

function toolFault(content: Block[], previous: Block[]): string | false {
  const calls = previous.flatMap((block) => (block.type === 'tool_use' ? block.id : []));
  const results = content.filter((block) => block.type === 'tool_result');
  if (results.some(({ tool_use_id }) => !calls.includes(tool_use_id))) return 'unexpected tool_use_id in tool_result';
  if (results.some((result) => result.is_error && !result.content?.length)) return 'an error result cannot be empty';
  const leading = content.slice(0, calls.length).map((block) => block.type === 'tool_result' && block.tool_use_id);
  const isAnswered = calls.every((id) => leading.includes(id));
  return !isAnswered && 'tool_use ids were found without tool_result blocks immediately after';
}

function imageFault({ media_type, data }: { media_type: string; data: string }): string | false {
  const size = pngSize(data);
  if (Boolean(size) !== (media_type === 'image/png')) return `Image does not match the media type ${media_type}`;
  const sides = size ? [size.width, size.height] : [];
  return sides.some((side) => side < 1 || side > 8000) && 'image dimensions must be 1 to 8000 pixels';
}

function schemaFault(schema: unknown): string | false {
  if (typeof schema !== 'object' || schema === null) return false;
  const node = schema as Record<string, unknown>;
  if (node.type === 'object' && node.additionalProperties !== false) return 'additionalProperties must be false';
  const refused = ['minimum', 'maximum', 'multipleOf', 'minLength', 'maxLength', 'maxItems'];
  const keyword = refused.find((name) => typeof node[name] === 'number');
  return keyword
    ? `schema: "${keyword}" is not supported`
    : (Object.values(node).map(schemaFault).find(Boolean) ?? false);
}
