import { z } from 'zod';
import { chatSettings } from './chat/entries.js';

const words = (most: number): z.ZodString => z.string().trim().min(1).max(most);
const files = z.array(z.string());

/** All that a tab can ask for. */
export const action = z.discriminatedUnion('type', [
  z.object({ type: z.literal('visit'), address: words(2000) }),
  z.object({ type: z.literal('follow'), path: z.string().startsWith('/').max(2000) }),
  z.object({ type: z.literal('add-note'), selector: words(2000), comment: words(2000) }),
  z.object({ type: z.literal('remove-note'), gap: z.string() }),
  z.object({ type: z.literal('send-gap'), gap: z.string() }),
  z.object({ type: z.literal('say'), text: words(50_000) }),
  z.object({ type: z.literal('answer'), entry: z.int(), answer: z.enum(['allow', 'always', 'deny']) }),
  z.object({ type: z.literal('configure'), settings: chatSettings.partial() }),
  z.object({ type: z.literal('stop-agent') }),
  z.object({ type: z.literal('new-chat') }),
  z.object({ type: z.literal('refine'), implementer: z.string(), editable: files }),
  z.object({ type: z.literal('stop-loop') }),
  z.object({ type: z.literal('keep'), files }),
  z.object({ type: z.literal('discard'), files }),
  z.object({ type: z.literal('run'), command: words(10_000) }),
  z.object({ type: z.literal('stop-run'), run: z.int() }),
]);

export type Action = z.infer<typeof action>;
