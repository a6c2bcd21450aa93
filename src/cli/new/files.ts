import { statSync } from 'node:fs';
import { extname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { convertPathToPattern } from 'tinyglobby';
import { isOnServer } from '../../model/address.js';
import { InputError } from '../../model/errors.js';
import { gapLine } from '../../report/gaps.js';
import { checkOnce } from '../../run/checker.js';
import { saveFile } from '../../sources/draft/save.js';

const MOST_GAPS_TO_CORRECT = 12;

/** Writes a file of `.pdl/round-0`, and returns its path. */
export async function keepInRoundZero(name: string, content: string | Buffer): Promise<string> {
  const file = join('.pdl', 'round-0', name);
  await saveFile(join('.pdl', '.gitignore'), '*\n', true);
  await saveFile(file, content, true);
  return file;
}

/** The HTML file that a target names, whether or not it exists. Undefined for a page on a server. */
export function fileOf(target: string): string | undefined {
  if (isOnServer(target)) return undefined;
  const path = /^file:\/\//i.test(target) ? fileURLToPath(target) : target;
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? extname(path) === '';
  if (isFolder) return join(path, 'index.html');
  if (/\.html?$/i.test(path)) return path;
  throw new InputError(`"${target}" is not an HTML file. Give one, or a URL that starts with http:// or https://.`);
}

export function globOf(file: string): string {
  return convertPathToPattern(relative('.', file));
}

/** Empty if the page passes the design. */
export async function gapsOfProposal(file: string, design: string): Promise<string[]> {
  const { result } = await checkOnce(file, design);
  const lines = result.gaps
    .slice(0, MOST_GAPS_TO_CORRECT)
    .map((gap) => `${gapLine(gap)} at ${gap.occurrences[0]?.selector ?? 'the page'}`);
  return result.pass ? [] : [`It scores ${result.score}, and needs ${result.gate} with no blocker.`, ...lines];
}
