import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { z } from 'zod';
import { messageOf } from '../../model/errors.js';
import { pathWithin } from '../../model/paths.js';
import { makeIgnoredFolder, writeWhole } from '../../model/write.js';
import type { Project } from '../../refine/workspace/project.js';
import type { FileChange } from '../../refine/workspace/snapshot.js';

export const storedContent = z.object({ bytes: z.instanceof(Buffer), mode: z.number(), link: z.boolean() }).optional();

/** Paths are stored as names, so that the project can be moved. One that leads out of the project is not read. */
export function storedPath(project: Project): z.ZodType<string, string> {
  const inside = z.string().refine((path) => pathWithin(project.root, path) !== undefined);
  return z.codec(z.string(), inside, {
    decode: (name) => resolve(project.root, name),
    encode: (path) => project.name(path),
  });
}

export function storedChange(project: Project): z.ZodType<FileChange> {
  return z.object({ file: storedPath(project), before: storedContent, after: storedContent });
}

export function storeFolder({ root }: Project): string {
  return join(root, '.pdl', 'changes');
}

/** Undefined if the file is missing or can't be read. */
export function readStored<Value>(file: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(deserialize(readFileSync(file)));
  } catch {
    return undefined;
  }
}

/** The work goes on without it, as on a full disk. */
export function writeStored<Value>(file: string, schema: z.ZodType<Value>, value: Value): void {
  try {
    makeIgnoredFolder(dirname(dirname(file)));
    // It may hold a copy of .env.
    writeWhole(file, serialize(schema.encode(value)), { mode: 0o600, flush: false });
  } catch (error) {
    console.error(`The list of changes could not be saved: ${messageOf(error)}`);
  }
}
