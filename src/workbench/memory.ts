import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../model/errors.js';
import { makeIgnoredFolder, writeWhole } from '../model/write.js';
import { savedChat } from './chat/entries.js';
import { note } from './notes/notes.js';

const PAUSE_MS = 250;

const memory = z.object({ schema: z.literal(1), chat: savedChat, notes: z.array(note) });

type Memory = Omit<z.infer<typeof memory>, 'schema'>;

/** The chat and the notes of the last run, if it left any that can be read. */
export function recall(root: string): Memory | undefined {
  try {
    return memory.parse(JSON.parse(readFileSync(fileIn(root), 'utf8')));
  } catch {
    return undefined;
  }
}

/** Saves the chat and the notes as they change, so that a kill loses a moment at most. */
export class Saver {
  private timer?: NodeJS.Timeout;
  private saved?: string;

  constructor(
    private readonly root: string,
    private readonly read: () => Memory,
  ) {}

  soon(): void {
    this.timer ??= setTimeout(() => this.now(), PAUSE_MS).unref();
  }

  now(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const what = this.read();
    const text = JSON.stringify({ schema: 1, ...what });
    // A workbench that is only looked at leaves no file.
    const isUnused = what.chat.entries.length + what.notes.length === 0 && !existsSync(fileIn(this.root));
    if (isUnused || text === this.saved) return;
    this.saved = text;
    try {
      makeIgnoredFolder(join(this.root, '.pdl'));
      writeWhole(fileIn(this.root), text, { mode: 0o600 });
    } catch (error) {
      console.error(`The chat and the notes could not be saved: ${messageOf(error)}`);
    }
  }
}

function fileIn(root: string): string {
  return join(root, '.pdl', 'workbench.json');
}
