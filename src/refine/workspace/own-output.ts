import { fstatSync, lstatSync } from 'node:fs';

/**
 * Without `bigint`, a stat of a pipe stays in a buffer that Node's `realpathSync` reads. The next import then follows
 * no link, and so fails or comes back empty where packages are links, as with pnpm.
 */
const OUTPUTS = [1, 2].map((descriptor) => fstatSync(descriptor, { bigint: true })).filter((stats) => stats.isFile());

/** Whether this process's standard output or error is redirected to the file. */
export function isOwnOutput(file: string): boolean {
  return OUTPUTS.some(({ ino }) => ino === lstatSync(file, { bigint: true, throwIfNoEntry: false })?.ino);
}
