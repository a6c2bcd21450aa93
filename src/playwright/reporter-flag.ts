import { realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeWhole } from '../model/write.js';

/**
 * The flag that gives one of our reporters to a Playwright that runs in `cwd`. Playwright splits its value at commas,
 * so a reporter with one in its path is named through a module in the folder `scratch`.
 */
export function reporterFlag(reporter: URL, scratch: string, cwd = process.cwd()): string {
  const path = fileURLToPath(reporter);
  if (!path.includes(',')) return `--reporter=${path}`;
  const standIn = join(realpathSync(scratch), 'reporter.mjs');
  writeWhole(standIn, `export { default } from ${JSON.stringify(reporter.href)};\n`, { flush: false });
  // A user's name may have the comma, and is in both paths then.
  return `--reporter=${standIn.includes(',') ? relative(realpathSync(cwd), standIn) : standIn}`;
}
