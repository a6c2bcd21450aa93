import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { makeIgnoredFolder, writeWhole } from '../model/write.js';
import { savedChat } from './chat/entries.js';
import { note } from './notes.js';

const memory = z.object({ schema: z.literal(1), chat: savedChat, notes: z.array(note) });

type Memory = Omit<z.infer<typeof memory>, 'schema'>;

/** The chat and the notes of the last run, if it left any that can be read. */
export function recall(root: string): Memory | undefined {
  try {
    return memory.parse(JSON.parse(readFileSync(join(root, '.pdl', 'workbench.json'), 'utf8')));
  } catch {
    return undefined;
  }
}

export function remember(root: string, what: Memory): void {
  makeIgnoredFolder(join(root, '.pdl'));
  writeWhole(join(root, '.pdl', 'workbench.json'), JSON.stringify({ schema: 1, ...what }), { mode: 0o600 });
}
