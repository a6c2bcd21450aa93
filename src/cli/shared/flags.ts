import { type Command, InvalidArgumentError, Option } from 'commander';
import type { z } from 'zod';
import { accessSchema } from '../../model/access-options.js';
import { InputError, messageOf } from '../../model/errors.js';
import { COMMAND, FLAGS, type Flag } from '../../model/flag.js';
import { matchOptionsSchema } from '../../model/options.js';
import type { Options } from '../../refine/options.js';
import { loopOptionsSchema, splitOptions } from '../../refine/options.js';
import { type Configured, configure } from '../../run/config.js';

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
    .option(
      '--design <file>',
      "a DESIGN.md or a design system's name (default: the config's, else the nearest DESIGN.md)",
    )
    .option('--no-design', 'compare the page with the reference only');
  return addFlagsOf(command, matchOptionsSchema).option('--json', 'print the result as JSON');
}

export function addLoopFlags(command: Command): Command {
  addFlag(command, 'command', 'an agent that edits; it gets the prompt on standard input', COMMAND);
  addFlag(command, 'module', 'a module of your own that edits', { takes: '<file>' });
  return addFlagsOf(command, loopOptionsSchema);
}

export function addAccessFlags(command: Command): Command {
  return addFlagsOf(command, accessSchema);
}

function addFlagsOf(command: Command, { shape }: z.ZodObject): Command {
  for (const [name, schema] of Object.entries<z.ZodType>(shape)) {
    const flag = FLAGS.get(schema);
    if (!flag) continue;
    addFlag(command, name, schema.description ?? '', flag);
    if (schema.safeParse(false).success) command.option(`--no-${kebab(name)}`, `turn --${kebab(name)} off`);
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

/** The flags alone, for a command that reads the config by itself. */
export function readFlags({ design, json, command, module, ...flags }: Flags): Options {
  const [implementer, another] = [flags.implementer, command && { command }, module && { module }].filter(Boolean);
  if (another) throw new InputError('Give only one of --implementer, --command and --module.');
  return namingFlags(() => splitOptions(implementer ? { ...flags, implementer } : flags));
}

/** The project's config, overridden by the flags. */
export function optionsOf(
  flags: Flags,
  root = process.cwd(),
): Omit<Configured, 'design'> & { design?: Configured['design'] | false } {
  const { match, loop } = readFlags(flags);
  const configured = namingFlags(() => configure(root, { ...match, ...loop }));
  return { ...configured, design: flags.design ?? configured.design };
}

function namingFlags<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = error.message.replace(
      /^Option "(\w+)[^"]*"(.*)/gm,
      (_, name: string, rest: string) =>
        `--${kebab(name)}${rest.replace(/\{ command: .*\}/, 'an agent given with --command or --module')}`,
    );
    throw new InputError(message);
  }
}

export function kebab(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
