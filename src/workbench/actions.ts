import { z } from 'zod';
import { chatSettings } from './chat/entries.js';

const words = (name: string, most: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, `The ${name} is empty.`)
    .max(most, `The ${name} is over ${most.toLocaleString('en')} characters long.`);
const tab = z.string().max(100).optional();
const files = z.array(z.string());

/** All that a tab can ask for. */
export const action = z.discriminatedUnion('type', [
  z.object({ type: z.literal('visit'), address: words('address', 2000), tab }),
  z.object({ type: z.literal('follow'), path: z.string().startsWith('/').max(2000, 'The address is too long.'), tab }),
  z.object({ type: z.literal('add-note'), selector: words('selector', 2000), comment: words('note', 2000) }),
  z.object({ type: z.literal('remove-note'), gap: z.string() }),
  z.object({ type: z.literal('send-gap'), gap: z.string() }),
  z.object({ type: z.literal('say'), text: words('message', 50_000) }),
  z.object({ type: z.literal('answer'), entry: z.int(), answer: z.enum(['allow', 'always', 'deny']) }),
  z.object({ type: z.literal('configure'), settings: chatSettings.partial() }),
  z.object({ type: z.literal('stop-agent') }),
  z.object({ type: z.literal('new-chat') }),
  z.object({ type: z.literal('previous-chat') }),
  z.object({ type: z.literal('refine'), implementer: z.string(), editable: files }),
  z.object({ type: z.literal('stop-loop') }),
  z.object({ type: z.literal('keep'), files }),
  z.object({ type: z.literal('discard'), files }),
  z.object({ type: z.literal('undo-discard'), discard: z.int() }),
  z.object({ type: z.literal('run'), command: words('command', 10_000) }),
  z.object({ type: z.literal('stop-run'), run: z.int() }),
]);

export type Action = z.infer<typeof action>;

/** A person can get a text's length wrong. Anything else is a program's fault, and is told in full. */
export function explainRefusal(error: z.ZodError): string {
  return error.issues.find(({ code }) => code === 'too_small' || code === 'too_big')?.message ?? z.prettifyError(error);
}
