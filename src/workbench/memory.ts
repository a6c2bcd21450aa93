import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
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
  writeFileAtomic.sync(join(ownFolder(root), 'workbench.json'), JSON.stringify({ schema: 1, ...what }), {
    mode: 0o600,
  });
}

/** Makes `.pdl`, out of git's sight. */
export function ownFolder(root: string): string {
  const folder = join(root, '.pdl');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, '.gitignore'), '*\n');
  return folder;
}
