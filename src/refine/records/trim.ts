import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

const MAX_BYTES = 50_000_000;
/** The rest is for what is written later: the diff, and the HTML report with up to 16 MB of pictures. */
const SHARE_FOR_ROUNDS = 0.6;

/**
 * Keeps `.pdl` under 50 MB. The pictures of earlier rounds go first, oldest first, then their other files, then the
 * latest round's pictures. What can't be made again stays: the journal, diffs and `undone/`.
 * Returns a warning if that is not enough.
 */
export function trimRecords(folder: string, latestRound: number, maxBytes = MAX_BYTES): string | undefined {
  const files = globSync('**', { cwd: folder, dot: true, followSymbolicLinks: false }).map((name) => ({
    name,
    size: statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0,
    round: Number(name.match(/^round-([1-9]\d*)\//)?.[1]),
    isPicture: /\.(png|jpg)$/.test(name),
  }));
  const earlier = files.filter(({ round }) => round < latestRound).sort((a, b) => a.round - b.round);
  const expendable = [
    ...earlier.filter(({ isPicture }) => isPicture),
    ...earlier.filter(({ name, isPicture }) => !isPicture && !name.endsWith('.diff')),
    ...files.filter(({ round, isPicture }) => round === latestRound && isPicture).sort((a, b) => b.size - a.size),
  ];
  let total = files.reduce((sum, { size }) => sum + size, 0);
  for (const { name, size } of expendable) {
    if (total <= maxBytes * SHARE_FOR_ROUNDS) break;
    rmSync(join(folder, name), { force: true });
    total -= size;
  }
  if (total <= maxBytes) return undefined;
  return `.pdl holds ${Math.ceil(total / 1e6)} MB that may be your work. Delete what you don't need from .pdl/undone.`;
}
