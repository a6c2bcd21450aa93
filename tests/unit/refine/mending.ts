import type { Location } from '../../../dist/model/location.js';
import type { Change, Gap } from '../../../dist/model/result.js';
import type { LeftGap, Task } from '../../../dist/refine/implementers/implementer.js';
import { repairValues } from '../../../dist/refine/implementers/tokens/tokens.js';
import { Project } from '../../../dist/refine/workspace/project.js';
import type { Folder } from '../../support/folder.js';
import { gapOf } from '../../support/results.js';

export const RED = 'rgb(255, 0, 0)|#5b21b6';
export const STRAY = 'rgb(255, 0, 0)|#123456';
export const padding = (sides: string, change: string): string[] =>
  sides.split(' ').map((side) => `padding-${side}|${change}`);
export const ALL = 'top right bottom left';

/** Writes the text without its `^` marks, and returns where they stood. */
export function mark(folder: Folder, file: string, marked: string): Location[] {
  folder.write({ [file]: marked.replaceAll('^', '') });
  const parts = marked.split('^');
  return parts.slice(1).map((_, index) => {
    const lines = parts
      .slice(0, index + 1)
      .join('')
      .split('\n');
    return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
  });
}

/** Each change is `property|from|to`. */
export function gapAt(source: Location | undefined, wanted: string[], uses?: Location[]): Gap {
  const changes = wanted
    .map((text) => text.split('|'))
    .map(([property, from, to]) => ({ property, from, to }) as Change);
  const property = changes[0]?.property;
  return gapOf({ token: 'brand', property, occurrences: [{ selector: 'a', count: 1, source, changes, uses }] });
}

/** Returns the reasons for what it has left. */
export async function mend(
  folder: Folder,
  gaps: Gap[],
  editable = ['**'],
  facts: Partial<Task> = {},
): Promise<string[]> {
  const project = new Project(folder.root, editable);
  const left: LeftGap[] = [];
  await repairValues({
    project,
    gaps,
    ...facts,
    onLeft: (all) => left.push(...all),
    signal: new AbortController().signal,
  });
  return left.map(({ reason }) => reason);
}
