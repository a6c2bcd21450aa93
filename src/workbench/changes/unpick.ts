import { diffArrays } from 'diff';
import { type Content, type FileChange, sameContent } from '../../refine/workspace/snapshot.js';

const DIFF_LIMIT_MS = 2000;

/** Lines `start` up to `end` of a text, and what stands there in another. */
interface Splice {
  start: number;
  end: number;
  lines: string[];
}

/**
 * A file as it would be without these changes, and with all that someone else has done to it between and after them.
 * Undefined if the two can't be told apart.
 */
export function unpick(steps: FileChange[], now: Content | undefined): { content?: Content } | undefined {
  let content = now;
  for (const { before, after } of steps.toReversed()) {
    if (sameContent(content, after) || sameContent(content, before)) content = before;
    else if (isText(before) && isText(after) && isText(content)) {
      const lines = merge(linesOf(after), linesOf(before), linesOf(content));
      if (!lines) return undefined;
      const mode = content.mode === after.mode ? before.mode : content.mode;
      content = { bytes: Buffer.from(lines.join(''), 'latin1'), mode, link: false };
    } else return undefined;
  }
  return { content };
}

function isText(content: Content | undefined): content is Content {
  return content !== undefined && !content.link && !content.bytes.includes(0);
}

/** As Latin-1 every byte comes back as it was, whatever the encoding. */
function linesOf({ bytes }: Content): string[] {
  return bytes.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function merge(base: string[], ours: string[], theirs: string[]): string[] | undefined {
  const [one, other] = [splicesTo(ours, base), splicesTo(theirs, base)];
  if (!one || !other) return undefined;
  const splices = [...one, ...other].sort((a, b) => a.start - b.start || a.end - b.end);
  const parts: string[][] = [];
  let previous: Splice | undefined;
  for (const splice of splices) {
    if (previous && JSON.stringify(previous) === JSON.stringify(splice)) continue;
    // Of two insertions at one place, neither is known to come first.
    if (previous && (splice.start < previous.end || splice.end === previous.start)) return undefined;
    parts.push(base.slice(previous?.end ?? 0, splice.start), splice.lines);
    previous = splice;
  }
  return [...parts, base.slice(previous?.end ?? 0)].flat();
}

function splicesTo(target: string[], base: string[]): Splice[] | undefined {
  const parts = diffArrays(base, target, { timeout: DIFF_LIMIT_MS });
  if (!parts) return undefined;
  const splices: Splice[] = [];
  let line = 0;
  for (const { added, removed, value } of parts) {
    const end = line + (added ? 0 : value.length);
    if (added || removed) {
      const { start = line, lines = [] } = (splices.at(-1)?.end === line ? splices.pop() : undefined) ?? {};
      splices.push({ start, end, lines: added ? lines.concat(value) : lines });
    }
    line = end;
  }
  return splices;
}
