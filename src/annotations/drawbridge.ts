import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { z } from 'zod';
import { InputError } from '../model/errors.js';
import { writeWhole } from '../model/write.js';

const FOLDER = '.moat';
const FILE = `${FOLDER}/moat-tasks-detail.json`;

/** Drawbridge refuses the whole file if a task has any other status. */
const status = z.enum(['to do', 'doing', 'done']);
const size = z.number().optional().catch(undefined);

const task = z.object({
  id: z.string().min(1),
  comment: z.string(),
  status,
  timestamp: z.number().catch(0),
  selector: z.string().nullish(),
  boundingRect: z.object({ x: size, y: size, w: size, h: size }).nullish().catch(undefined),
  screenshotPath: z.string().nullish().catch(undefined),
});

type Task = z.infer<typeof task>;

/** What someone has asked for, at an element of a page. */
export interface Annotation {
  id: string;
  comment: string;
  /** Absent for a rectangle that was drawn freely. */
  selector?: string;
  /** Where that rectangle and the screenshot are. */
  hint?: string;
}

/** The tasks that are not done, oldest first. */
export async function openAnnotations(root: string): Promise<Annotation[]> {
  return (await readTasks(root))
    .map((one) => task.parse(one))
    .filter((one) => one.status !== 'done')
    .sort((a, b) => a.timestamp - b.timestamp)
    .map((one) => ({ id: one.id, comment: one.comment, selector: one.selector || undefined, hint: hintOf(one) }));
}

/** Reads the file anew, since Drawbridge may have added to it. A task that has been reworded or closed is left alone. */
export async function moveTasks(root: string, annotations: Annotation[], to: 'doing' | 'done'): Promise<void> {
  if (annotations.length === 0) return;
  const tasks = await readTasks(root);
  const moved = tasks.filter(
    (one) =>
      ![to, 'done'].includes(one.status) &&
      annotations.some(({ id, comment }) => id === one.id && comment === one.comment),
  );
  if (moved.length === 0) return;
  for (const one of moved) Object.assign(one, { status: to, lastModified: Date.now() });
  writeWhole(join(root, FILE), JSON.stringify(tasks, null, 2));
}

/** With every field that the file has. */
async function readTasks(root: string): Promise<Pick<Task, 'id' | 'comment' | 'status'>[]> {
  const bytes = await readFile(join(root, FILE)).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(
      error.code === 'ENOENT'
        ? `There is no ${FILE} in ${root}. Connect Drawbridge to this folder, and annotate a page.`
        : `${FILE} can't be read: ${error.message}`,
    );
  });
  const tasks = parseJson(new TextDecoder().decode(bytes).trim() || '[]');
  const [issue] = z.array(task).safeParse(tasks).error?.issues ?? [];
  if (!issue) return tasks as Task[];
  const [index, field] = issue.path;
  const where = index === undefined ? '' : ` In task ${Number(index) + 1}${field ? `, "${String(field)}"` : ''}:`;
  throw new InputError(`${FILE} is no list of Drawbridge tasks.${where} ${issue.message}.`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${FILE} is not JSON: ${(error as Error).message}`);
  }
}

function hintOf({ selector, boundingRect, screenshotPath }: Task): string | undefined {
  const { x = 0, y = 0, w = 0, h = 0 } = boundingRect ?? {};
  const area =
    !selector && w > 0 && `an area of ${Math.round(w)}×${Math.round(h)}px at ${Math.round(x)}, ${Math.round(y)}`;
  const picture = screenshotPath && posix.join(FOLDER, 'screenshots', posix.basename(screenshotPath));
  return [area, picture && `pictured in ${picture}`].filter(Boolean).join(', ') || undefined;
}
