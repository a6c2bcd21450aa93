import { z } from 'zod';
import { EFFORTS } from './efforts.js';

/** Without a model or an effort, Claude Code's own settings decide. */
export const chatSettings = z.object({
  model: z
    .string()
    .regex(/^[\w.:/@[\]-]{1,200}$/, "expected a model's id or alias")
    .nullish(),
  effort: z.enum(EFFORTS).nullish(),
  thinking: z.boolean(),
});

const entry = z.object({
  id: z.int(),
  kind: z.enum(['user', 'reply', 'thinking', 'tool', 'notice', 'error']),
  /** For a tool, what it is used on. */
  text: z.string(),
  /** A message of the user's that the workbench has worded, in Markdown. */
  isComposed: z.boolean().optional(),
  tool: z
    .object({
      name: z.string(),
      input: z.string(),
      status: z.enum(['running', 'asking', 'done', 'failed', 'denied', 'stopped']),
      output: z.string().optional(),
      /** While it is asking: what else would be allowed for the rest of the chat. */
      always: z.string().optional(),
    })
    .optional(),
});

const conversation = z.object({ session: z.guid().optional(), entries: z.array(entry) });

export const savedChat = conversation.extend({
  isWorking: z.boolean().optional(),
  /** The one that New chat has put aside. */
  previous: conversation.optional(),
});

export type ChatSettings = z.infer<typeof chatSettings>;
export type Entry = z.infer<typeof entry>;
export type Conversation = z.infer<typeof conversation>;
export type SavedChat = z.infer<typeof savedChat>;
