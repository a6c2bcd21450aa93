import { structuredPatch } from 'diff';
import { isSecret } from '../../refine/workspace/secrets.js';
import type { Content } from '../../refine/workspace/snapshot.js';
import { textOf } from '../files.js';
import type { ChangedFile, DiffLine } from '../state.js';

const MOST_EDITED_LINES = 2000;

export function diffOf(name: string, before?: Content, after?: Content): Pick<ChangedFile, 'hunks' | 'unshown'> {
  if (isSecret(name)) return { hunks: [], unshown: 'It may hold secrets.' };
  const [was, is] = [before, after].map((content) => textOf(content?.bytes ?? Buffer.alloc(0)));
  if (was?.text === undefined || is?.text === undefined) return { hunks: [], unshown: was?.unshown ?? is?.unshown };
  const patch = structuredPatch('', '', was.text, is.text, '', '', { context: 3, maxEditLength: MOST_EDITED_LINES });
  if (!patch) return { hunks: [], unshown: `Over ${MOST_EDITED_LINES} lines have changed.` };
  const hunks = patch.hunks.map(({ oldStart, newStart, lines }) =>
    lines.flatMap((line): DiffLine | [] => {
      const text = line.slice(1).replace(/\r$/, '');
      if (line.startsWith('+')) return { kind: 'added', number: newStart++, text };
      if (line.startsWith('-')) return { kind: 'removed', number: oldStart++, text };
      if (!line.startsWith(' ')) return [];
      oldStart++;
      return { kind: 'same', number: newStart++, text };
    }),
  );
  return { hunks };
}
