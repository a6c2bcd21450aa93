import { z } from 'zod';

const input = z.record(z.string(), z.unknown());

/** Blocks of other types are passed over. */
function blocks<Block>(block: z.ZodType<Block>): z.ZodType<Block[]> {
  return z.array(z.unknown()).transform((all) => all.flatMap((one) => block.safeParse(one).data ?? []));
}

const text = z.object({ type: z.literal('text'), text: z.string() });
const said = z.union([
  text,
  z.object({ type: z.literal('thinking'), thinking: z.string() }),
  z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input }),
]);
const toolResult = z.object({
  type: z.literal('tool_result'),
  tool_use_id: z.string(),
  is_error: z.boolean().optional(),
  content: z.union([z.string(), blocks(text).transform((all) => all.map((one) => one.text).join('\n'))]).catch(''),
});

const suggestion = z.union([
  z.object({
    type: z.literal('addRules'),
    behavior: z.literal('allow'),
    rules: z.array(z.object({ toolName: z.string(), ruleContent: z.string().optional() })),
  }),
  z.object({ type: z.literal('setMode'), mode: z.literal('acceptEdits') }),
]);
const permission = z.object({
  subtype: z.literal('can_use_tool'),
  tool_name: z.string(),
  tool_use_id: z.string(),
  input,
  permission_suggestions: blocks(suggestion).catch([]),
  suppress_always_allow_rule: z.boolean().optional(),
});
const hook = z.object({
  subtype: z.literal('hook_callback'),
  input: z.object({ tool_name: z.string(), tool_use_id: z.string(), tool_input: input }),
});

/** Set on what a subagent says. */
const parent_tool_use_id = z.string().nullish();

/** The lines of Claude Code's `stream-json` that the chat acts on. */
export const message = z.union([
  z.object({ type: z.literal('system'), subtype: z.literal('init'), session_id: z.guid() }),
  z.object({ type: z.literal('system'), subtype: z.literal('api_retry'), attempt: z.number(), error: z.string() }),
  z.object({
    type: z.literal('stream_event'),
    parent_tool_use_id,
    event: z.union([
      z.object({ type: z.literal('content_block_start') }),
      z.object({
        type: z.literal('content_block_delta'),
        delta: z.object({ text: z.string().optional(), thinking: z.string().optional() }),
      }),
    ]),
  }),
  z.object({
    type: z.literal('assistant'),
    parent_tool_use_id,
    error: z.string().optional(),
    message: z.object({ content: blocks(said) }),
  }),
  z.object({ type: z.literal('user'), message: z.object({ content: blocks(toolResult) }) }),
  z.object({
    type: z.literal('result'),
    is_error: z.boolean(),
    result: z.string().optional(),
    errors: z.array(z.string()).optional(),
  }),
  z.object({
    type: z.literal('control_request'),
    request_id: z.string(),
    request: z.union([permission, hook]).optional().catch(undefined),
  }),
  z.object({ type: z.literal('control_cancel_request'), request_id: z.string() }),
]);

export type Message = z.infer<typeof message>;
export type Permission = z.infer<typeof permission>;
export type ToolInput = z.infer<typeof input>;
