import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from './errors.js';
import { pathFrom } from './paths.js';

const OUR_CODE = fileURLToPath(new URL('..', import.meta.url));
const FRAME = /^ +at (?:.*? \()?(.+?):(\d+):\d+\)?$/gm;

/** What a user's own code threw, on one line, with the place that threw it. */
export function describeThrown(error: unknown): string {
  const place = [...((error instanceof Error && error.stack?.matchAll(FRAME)) || [])]
    .map(([, file = '', line]) => ({ file: file.startsWith('file:') ? fileURLToPath(file) : file, line }))
    .find(({ file }) => isAbsolute(file) && !file.startsWith(OUR_CODE) && !file.includes('node_modules'));
  const message = messageOf(error)
    .replace(/\nRequire stack:.*/s, '')
    .replace(/\s*\n\s*/g, ' ')
    .trim();
  return place ? `${message} (${pathFrom(process.cwd(), place.file)}:${place.line})` : message;
}
