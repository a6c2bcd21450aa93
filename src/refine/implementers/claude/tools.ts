import type { Tool, ToolResultBlockParam, ToolUseBlock } from '@anthropic-ai/sdk/resources/messages';
import { z } from 'zod';
import { InputError } from '../../../model/errors.js';
import type { Briefing } from '../implementer.js';
import type { VisibleFiles } from './files.js';
import { replaceOnce } from './replace.js';

const MOST = { files: 200, matches: 40, lines: 200, characters: 16_000, ofMatch: 200 };

type Objector = Pick<Briefing, 'dispute'>;

interface Definition {
  description: string;
  input: z.ZodObject;
  run(input: unknown, files: VisibleFiles, round: Objector): string;
}

function tool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape>>, files: VisibleFiles, round: Objector) => string,
): Definition {
  const input = z.object(shape);
  return { description, input, run: (given, files, round) => run(input.parse(given), files, round) };
}

const glob = z.string().optional();
const line = z.number().optional();

const TOOLS: Record<string, Definition> = {
  list_files: tool('Lists files by glob; without one, those you may edit.', { glob }, (input, files) =>
    firstOf(files.list(input.glob), MOST.files),
  ),
  search: tool(
    'Finds literal text, ignoring case, in the files of a glob; without one, those you may edit.',
    { text: z.string(), glob },
    (input, files) => firstOf(search(files, input.text, input.glob), MOST.matches),
  ),
  read_file: tool(
    `Reads up to ${MOST.lines} numbered lines.`,
    { path: z.string(), from_line: line, to_line: line },
    (input, files) => numbered(files.read(input.path), input.from_line, input.to_line),
  ),
  edit_file: tool(
    'Replaces one exact occurrence of old. If there are several, give the line on which it starts. An empty old creates a file.',
    { path: z.string(), old: z.string(), new: z.string(), line },
    (input, files) => {
      if (input.old === '') files.create(input.path, input.new);
      else files.write(input.path, replaceOnce(files.read(input.path), input));
      return 'Done.';
    },
  ),
  dispute: tool(
    'Objects to a gap, by its id, in place of closing it. The owner reads the reason.',
    { gap: z.string(), reason: z.string() },
    (input, _, round) => {
      if (!input.reason.trim()) throw new InputError('Give a reason.');
      if (!round.dispute(input)) throw new InputError('No open gap has that id.');
      return 'Noted.';
    },
  ),
};

export function toolDefinitions(): Tool[] {
  return Object.entries(TOOLS).map(([name, { description, input }]) => {
    const { properties, required } = z.toJSONSchema(input);
    return { name, description, input_schema: { type: 'object', properties, required } };
  });
}

/** A call that fails is answered with the reason, so that the model can correct it. */
export function runTool({ id, name, input }: ToolUseBlock, files: VisibleFiles, round: Objector): ToolResultBlockParam {
  const result = { type: 'tool_result', tool_use_id: id } as const;
  try {
    const definition = Object.hasOwn(TOOLS, name) ? TOOLS[name] : undefined;
    if (!definition) throw new InputError(`There is no tool "${name}".`);
    return { ...result, content: definition.run(input, files, round) };
  } catch (error) {
    const content = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    return { ...result, content, is_error: true };
  }
}

function* search(files: VisibleFiles, text: string, within?: string): Generator<string> {
  const wanted = text.toLowerCase();
  for (const name of files.list(within)) {
    for (const [index, content] of (files.tryRead(name) ?? '').split('\n').entries()) {
      const at = content.toLowerCase().indexOf(wanted);
      if (at < 0) continue;
      const start = Math.max(0, at - MOST.ofMatch / 2);
      yield `${name}:${index + 1}: ${content.slice(start, start + MOST.ofMatch).trim()}`;
    }
  }
}

function numbered(text: string, from = 1, to = Number.POSITIVE_INFINITY): string {
  const lines = text.split(/\r?\n/);
  const first = Math.max(1, Math.floor(from));
  const wanted = lines.slice(first - 1, Math.max(0, Math.min(to, first - 1 + MOST.lines)));
  const shown = wanted.map((content, index) => `${first + index}\t${content}`).join('\n');
  const cut = shown.length > MOST.characters ? '\n(cut here; read fewer lines, or search)' : '';
  return `${shown.slice(0, MOST.characters)}${cut}\n(${lines.length} lines in all)`;
}

function firstOf(items: Iterable<string>, most: number): string {
  const shown: string[] = [];
  for (const item of items) {
    if (shown.length === most) return `${shown.join('\n')}\n(there are more; narrow it down)`;
    shown.push(item);
  }
  return shown.join('\n') || 'Nothing was found.';
}
