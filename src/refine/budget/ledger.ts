import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { linesOf } from '../../model/json-lines.js';
import { appendWhole, writeWhole } from '../../model/write.js';

const MAX_LENGTH = 2_000_000;

const tokens = z.number().min(0);

const entrySchema = z.object({
  schema: z.literal(1),
  time: z.iso.datetime(),
  round: z.int().optional(),
  /** An implementer, or a command such as `new`. */
  by: z.string(),
  model: z.string().optional(),
  input: tokens,
  output: tokens,
  cacheWrite: tokens,
  cacheRead: tokens,
  /** The agent reported nothing, so this is the size of its prompt. */
  estimated: z.literal(true).optional(),
});

/** A line of `.pdl/economy.jsonl`. */
export type UsageEntry = z.infer<typeof entrySchema>;

export function appendUsage(root: string, entry: Omit<UsageEntry, 'schema' | 'time'>, now = new Date()): void {
  const file = pathIn(root);
  const text = readLedger(root);
  const line = `${JSON.stringify({ schema: 1, time: now.toISOString(), ...entry })}\n`;
  mkdirSync(dirname(file), { recursive: true });
  if (text.length > MAX_LENGTH) writeWhole(file, newerHalf(text, now) + line);
  // A killed run may have left half a line.
  else appendWhole(file, text === '' || text.endsWith('\n') ? line : `\n${line}`);
}

/** The entries of one calendar day in the local time zone. */
export function entriesOn(root: string, day: Date): UsageEntry[] {
  return linesOf(readLedger(root), entrySchema).filter((entry) => isOn(entry, day));
}

function newerHalf(text: string, today: Date): string {
  const kept = linesOf(text, entrySchema).filter((entry, index, all) => index >= all.length / 2 || isOn(entry, today));
  return kept.map((entry) => `${JSON.stringify(entry)}\n`).join('');
}

function isOn({ time }: UsageEntry, day: Date): boolean {
  return new Date(time).toDateString() === day.toDateString();
}

function readLedger(root: string): string {
  return existsSync(pathIn(root)) ? new TextDecoder().decode(readFileSync(pathIn(root))) : '';
}

function pathIn(root: string): string {
  return join(root, '.pdl', 'economy.jsonl');
}
