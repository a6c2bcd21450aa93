import { type Command, InvalidArgumentError, Option } from 'commander';
import type { z } from 'zod';
import { InputError, messageOf } from '../../model/errors.js';
import { COMMAND, FLAGS, type Flag } from '../../model/flag.js';
import { type MatchOptions, matchOptionsSchema } from '../../model/options.js';
import { type LoopOptions, loopOptionsSchema, splitOptions } from '../../refine/options.js';

/** Any flag that isn't named here is an option of the same name. */
export interface Flags extends Record<string, unknown> {
  design?: string | false;
  json?: boolean;
  command?: string[];
  module?: string;
}

export function addMatchFlags(command: Command): Command {
  command
    .argument('<url|file>', 'the page')
    .option('--design <file>', "a DESIGN.md or a design system's name (default: the nearest DESIGN.md)")
    .option('--no-design', 'hold the page to the reference alone');
  return addFlagsOf(command, matchOptionsSchema).option('--json', 'print the result as JSON');
}

export function addLoopFlags(command: Command): Command {
  addFlag(command, 'command', 'an agent that edits; it gets the prompt on standard input', COMMAND);
  addFlag(command, 'module', 'a module of your own that edits', { takes: '<file>' });
  return addFlagsOf(command, loopOptionsSchema);
}

function addFlagsOf(command: Command, { shape }: z.ZodObject): Command {
  for (const [name, schema] of Object.entries<z.ZodType>(shape)) {
    const flag = FLAGS.get(schema);
    if (!flag) continue;
    addFlag(command, name, schema.description ?? '', flag);
    if (schema.safeParse(false).success) command.option(`--no-${kebab(name)}`, 'turn that off');
  }
  return command;
}

export function addFlag(
  command: Command,
  name: string,
  help: string,
  { takes = '', read, isRepeatable }: Flag,
): Command {
  const option = new Option(`--${kebab(name)} ${takes}`.trim(), isRepeatable ? `${help} (repeatable)` : help);
  if (!read) return command.addOption(option);
  const parse = (text: string, earlier: unknown): unknown => {
    try {
      return read(text, earlier as never);
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  };
  return command.addOption(option.argParser(parse));
}

export function optionsOf({ design, json, command, module, ...given }: Flags): {
  match: MatchOptions;
  loop: LoopOptions;
} {
  const [implementer, another] = [given.implementer, command && { command }, module && { module }].filter(Boolean);
  if (another) throw new InputError('Give only one of --implementer, --command and --module.');
  try {
    return splitOptions(implementer ? { ...given, implementer } : given);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = error.message
      .replace(/^Option "(\w+)[^"]*"/gm, (_, name: string) => `--${kebab(name)}`)
      .replace(/\{ command: .*\}/, 'an agent given with --command or --module');
    throw new InputError(message);
  }
}

function kebab(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
