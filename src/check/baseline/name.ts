import { createHash } from 'node:crypto';

const LONGEST_NAME = 60;

/** Any other path is a folder, which gets a file for each page or assertion. */
export function namesFile(baseline: unknown): baseline is `${string}.json` {
  return typeof baseline === 'string' && baseline.endsWith('.json');
}

/** Unlike a snapshot's name, it has no platform in it. The hash keeps similar titles apart. */
export function baselineName(parts: (string | number)[], otherwise: string): string {
  const name =
    parts
      .join(' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? otherwise;
  const hash = createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 6);
  return `${[...name].slice(0, LONGEST_NAME).join('')}-${hash}.design.json`;
}
