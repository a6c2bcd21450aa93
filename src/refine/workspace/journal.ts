import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { z } from 'zod';
import { BlockedError } from '../../model/errors.js';
import { writeWhole } from '../../model/write.js';
import { isRunning, startWatchdog, witnessOnDeath } from '../processes/watchdog.js';
import type { Project } from './project.js';
import type { FileChange, Snapshot } from './snapshot.js';

/** For files outside `editable`, which only a wayward agent changes. The smallest are kept first. */
const BYTES_OF_OTHER_FILES = 30e6;
const HEARTBEAT = 200;
const WATCHDOG_WAIT = 5000;

const content = z.object({ bytes: z.instanceof(Buffer), mode: z.number(), link: z.boolean() }).optional();
const schema = z.object({
  schema: z.literal(1),
  watchdog: z.int().positive().optional(),
  /** The commit that was checked out when the oldest of the edits began. */
  head: z
    .string()
    .regex(/^[0-9a-f]*$/)
    .optional(),
  /** Finished edits that no check has cleared yet, oldest first. */
  edits: z.array(z.array(z.object({ name: z.string(), before: content, after: content }))),
  /** The files as they were before the round in progress. One without `before` did not fit the size limit. */
  open: z.object({ confined: z.boolean(), files: z.array(z.object({ name: z.string(), before: content })) }).optional(),
});

type Stored = z.infer<typeof schema>;

export interface Edit {
  changes: FileChange[];
  /** The commit that was checked out when it began. */
  head: string;
}

/** What a killed run left. Times are by the file system's clock. */
export interface Remains extends Pick<Stored, 'edits' | 'open' | 'head'> {
  since: number;
  /** Until then, the implementer may have been writing. */
  stopped: number;
  /** Whether each file that the open round changed still existed. Absent if the watchdog died too. */
  touched?: Record<string, boolean>;
}

/** Keeps on disk what it takes to undo the edits that are in progress or unchecked. */
export class Journal {
  private readonly paths: Record<'undo' | 'stopped' | 'touched', string>;
  private heartbeat?: NodeJS.Timeout;

  constructor(
    private readonly project: Project,
    private readonly folder: string,
  ) {
    this.paths = { undo: join(folder, 'undo'), stopped: join(folder, 'stopped'), touched: join(folder, 'touched') };
  }

  /** To be awaited before an implementer starts: it throws unless the journal is on disk. `keep` ends the round. */
  async open(edits: Edit[], snapshot: Snapshot, confined: boolean, head: string): Promise<void> {
    const { undo, stopped, touched } = this.paths;
    let room = BYTES_OF_OTHER_FILES;
    const files = [...snapshot]
      .flatMap(([file, before]) => (before ? { file, before } : []))
      .sort((a, b) => a.before.bytes.length - b.before.bytes.length)
      .map(({ file, before }) => {
        const isEditable = this.project.isEditable(file);
        if (!isEditable) room -= before.bytes.length;
        return { name: this.project.name(file), before: isEditable || room >= 0 ? before : undefined };
      });
    rmSync(touched, { force: true });
    this.write(edits, { confined, files }, head);
    const beat = (): void => writeWhole(stopped, '.', { flush: false });
    beat();
    this.heartbeat = setInterval(() => {
      try {
        // An agent may clean the folder away, and the next write brings it back.
        if (existsSync(this.folder)) beat();
      } catch {
        // A full disk is no reason to crash in mid-edit. Without the beat, a recovery leaves more files alone.
      }
    }, HEARTBEAT).unref();
    await witnessOnDeath({ files: [...snapshot.keys()], since: statSync(undo).mtimeMs, stopped, touched });
  }

  get isOpen(): boolean {
    return this.heartbeat !== undefined;
  }

  keep(edits: Edit[]): void {
    if (edits.length > 0) this.write(edits);
    else this.clear();
    this.close();
  }

  /** Stops watching over the round in progress, and leaves the journal as it is. */
  close(): void {
    if (this.isOpen) void witnessOnDeath(null);
    clearInterval(this.heartbeat);
    this.heartbeat = undefined;
  }

  clear(): void {
    // The other files are ignored without `undo`, so a kill in between does no harm.
    rmSync(this.paths.undo, { force: true });
    rmSync(this.folder, { recursive: true, force: true });
  }

  read(): Remains | undefined {
    const { undo, stopped, touched } = this.paths;
    if (!existsSync(undo)) return undefined;
    const { edits, open, head, watchdog } = this.parse(readFileSync(undo));
    // The watchdog writes this once the killed run's agent is gone.
    const deadline = Date.now() + WATCHDOG_WAIT;
    while (open && watchdog && !existsSync(touched) && isRunning(watchdog) && Date.now() < deadline) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
    return {
      edits,
      open,
      head,
      since: statSync(undo).mtimeMs,
      stopped: statSync(stopped, { throwIfNoEntry: false })?.mtimeMs ?? 0,
      touched: existsSync(touched) ? JSON.parse(readFileSync(touched, 'utf8')) : undefined,
    };
  }

  private write(edits: Edit[], open?: Stored['open'], headOfOpen?: string): void {
    const head = edits[0]?.head ?? headOfOpen;
    const named = edits.map(({ changes }) =>
      changes.map(({ file, ...sides }) => ({ name: this.project.name(file), ...sides })),
    );
    const stored: Stored = { schema: 1, watchdog: open && startWatchdog(), head, edits: named, open };
    // It may hold a copy of .env.
    writeWhole(this.paths.undo, serialize(stored), { mode: 0o600 });
  }

  private parse(bytes: Buffer): Stored {
    try {
      return schema.parse(deserialize(bytes));
    } catch {
      throw new BlockedError(
        "A killed run left a journal that this version can't read.",
        'Look over the editable files for a half-made edit, then delete .pdl/journal.',
      );
    }
  }
}
