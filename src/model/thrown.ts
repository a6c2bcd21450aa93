import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from './errors.js';
import { pathFrom } from './paths.js';

const OUR_CODE = fileURLToPath(new URL('..', import.meta.url));
const FRAME = /^ +at (?:.*? \()?(.+?):(\d+):\d+\)?$/gm;

/** What a user's own code threw, on one line, with the place that threw it. */
export function describeThrown(error: unknown): string {
  const frames = [...((error instanceof Error && error.stack?.matchAll(FRAME)) || [])]
    .map(([, file = '', line]) => ({ file: file.startsWith('file:') ? fileURLToPath(file) : file, line }))
    .filter(({ file }) => isAbsolute(file));
  const isOurs = ({ file }: { file: string }): boolean => file.startsWith(OUR_CODE);
  // The place is the user's innermost frame. Frames of ours that it called are skipped, and our call of it ends the
  // search.
  const fromTheirs = frames.slice(frames.findIndex((frame) => !isOurs(frame)));
  const first = fromTheirs.find((frame) => isOurs(frame) || !frame.file.includes('node_modules'));
  const place = first && !isOurs(first) ? first : undefined;
  const message = messageOf(error)
    .replace(/\nRequire stack:.*/s, '')
    .replace(/\s*\n\s*/g, ' ')
    .trim();
  return place ? `${message} (${pathFrom(process.cwd(), place.file)}:${place.line})` : message;
}
