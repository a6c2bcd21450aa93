import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../model/errors.js';
import type { DesignResult } from '../../model/result.js';
import { writeWhole } from '../../model/write.js';
import type { Round } from '../assertion.js';

const gap = z.looseObject({ id: z.string(), occurrences: z.array(z.looseObject({})) });
const result = z.looseObject({ score: z.number(), gate: z.number(), pass: z.boolean(), gaps: z.array(gap) });

const savedRound = z.object({
  title: z.string(),
  failOn: z.enum(['blocker', 'major', 'minor', 'score']),
  result: z.custom<DesignResult>((value) => result.safeParse(value).success),
  number: z.int().optional(),
  undone: z.boolean(),
  waived: z.boolean().optional(),
});

const schema = z.object({
  schema: z.literal(1),
  reason: z.string(),
  /** The number of the last `round-N` folder. */
  round: z.int().min(0),
  edited: z.array(z.string()),
  notes: z.array(z.string()),
  setback: z.string().optional(),
  disputed: z.array(z.object({ gap: z.string(), reason: z.string() })).optional(),
  setAside: z.array(z.object({ file: z.string(), copy: z.string() })).optional(),
  /** `countFrom` is the round from which the stop rules count. */
  assertions: z.array(z.object({ key: z.string(), countFrom: z.int().min(0), rounds: z.array(savedRound) })),
});

/** What a PAUSED loop needs in order to carry on. */
export type Checkpoint = z.infer<typeof schema>;
export type SavedAssertion = Checkpoint['assertions'][number];

function pathIn(root: string): string {
  return join(root, '.pdl', 'checkpoint.json');
}

export function readCheckpoint(root: string): Checkpoint | undefined {
  if (!existsSync(pathIn(root))) return undefined;
  try {
    return schema.parse(JSON.parse(readFileSync(pathIn(root), 'utf8')));
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'it is not JSON' : 'it is not in format 1';
    throw new InputError(`.pdl/checkpoint.json can't be resumed: ${cause}. Delete it to start afresh.`);
  }
}

export function writeCheckpoint(root: string, checkpoint: Omit<Checkpoint, 'schema'>): void {
  writeWhole(pathIn(root), `${JSON.stringify({ schema: 1, ...checkpoint }, null, 2)}\n`);
}

export function removeCheckpoint(root: string): void {
  rmSync(pathIn(root), { force: true });
}

export function saveRounds(rounds: Round[]): SavedAssertion['rounds'] {
  return rounds.map(({ check: { title, failOn, result }, number, undone = false, waived }) => ({
    title,
    failOn,
    result,
    number,
    undone,
    waived,
  }));
}

/** The files as the resumed run finds them are its generation 0, so it undoes nothing from before the pause. */
export function restoreRounds({ key, rounds }: SavedAssertion): Round[] {
  return rounds.map(({ number, undone, waived, ...check }) => ({
    check: { ...check, key, url: '', design: { files: [], tokens: [] } },
    number,
    generation: 0,
    undone,
    waived,
  }));
}
