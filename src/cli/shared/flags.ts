import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../../model/errors.js';
import type { MatchOptions, Waiver } from '../../model/options.js';
import { HOOK_NAMES } from '../../refine/hooks/options.js';
import { type LoopOptions, splitOptions } from '../../refine/options.js';

/** Any flag that isn't named here is an option of the same name. */
export interface Flags extends Record<string, unknown> {
  design?: string | false;
  json?: boolean;
  command?: string[];
  module?: string;
}

export function addMatchFlags(command: Command): Command {
  return command
    .argument('<url|file>', 'the page')
    .option('--design <file>', "a DESIGN.md or a design system's name (default: the nearest DESIGN.md)")
    .option('--reference <url|file>', 'a picture of the design: a page, a folder, a zip or a PNG')
    .option('--no-design', 'hold the page to the reference alone')
    .option('--gate <score>', 'the least score that passes, 0 to 10 (default: 9)', number)
    .option('--scope <name>', 'a preset for gate and rounds: simple, medium, complex or mega')
    .option('--fail-on <severity>', 'what fails at any score: blocker (default), major, minor, or score for nothing')
    .option('--widths <list>', 'viewport widths, such as 375,1280', listOf(number))
    .option('--sweep', 'also look for broken layout between the widths')
    .option('--weights <list>', 'weights of criteria, such as colors=0.4,motion=0', weights)
    .option('--components <name=selector>', 'where a component is on the page (repeatable)', component)
    .option('--require <list>', 'components that must be on the page', listOf(String))
    .option('--exclude <selector>', 'a subtree that is not judged (repeatable)', repeated)
    .option('--waivers <gap=reason>', 'a gap to let be, by its id or the start of it (repeatable)', waiver)
    .option('--baseline [file]', 'fail only on gaps that the file does not accept (default: design-baseline.json)')
    .option('--accessibility', 'also run axe-core, and fail on its serious findings')
    .option('--timeout <ms>', 'for loading the page, and again for checking it; 0 for none (default: 30000)', number)
    .option('--json', 'print the result as JSON');
}

export function addLoopFlags(command: Command): Command {
  return command
    .option('--implementer <name>', 'who edits: tokens, claude, claude-code or codex')
    .option('--command <command>', 'an agent to edit instead; it gets the prompt on standard input', words)
    .option('--module <file>', 'a module of your own to edit instead')
    .option('--editable <glob>', 'files that may be changed (repeatable)', repeated)
    .option('--rounds <count>', 'the most edits (default: 6)', number)
    .option('--max-gaps <count>', "gaps in gaps.md and an agent's prompt (default: 3)", number)
    .option('--fast-model <id>', 'the model for changes of value')
    .option('--strong-model <id>', 'the model for structure, and after a round without gain')
    .option('--tokens-first', 'let tokens change values before a --command or --module runs')
    .option('--no-tokens-first', 'give every gap to claude, claude-code or codex')
    .option('--run-budget <tokens>', 'pause when the run has used about this many (default: 500000)', number)
    .option('--day-budget <tokens>', "the same for all of today's runs in this project (default: 2000000)", number)
    .option('--rebuild <command>', 'runs after each edit', words)
    .option('--round-timeout <ms>', 'stop an agent, a rebuild or a hook after this long (default: 1800000)', number)
    .option('--hooks <name=command>', `a command for ${Object.values(HOOK_NAMES).join(', ')} (repeatable)`, hook)
    .option('--resume', 'carry on from where a PAUSED loop stopped')
    .option('--ci', 'edit although CI is set');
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
    const flag = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    const message = error.message
      .replace(/^Option "(\w+)[^"]*"/gm, (_, name: string) => flag(name))
      .replace(/\{ command: .*\}/, 'an agent given with --command or --module');
    throw new InputError(message);
  }
}

function number(text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw new InvalidArgumentError('Expected a number.');
  return Number(text);
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

function listOf<Item>(read: (text: string) => Item): (text: string, earlier?: Item[]) => Item[] {
  return (text, earlier = []) => [...earlier, ...text.split(',').map((item) => read(item.trim()))];
}

function pair(text: string): [string, string] {
  const [, name, value] = text.match(/^([^=]+)=(.+)$/s) ?? [];
  if (!name || !value) throw new InvalidArgumentError('Expected name=value.');
  return [name.trim(), value];
}

function component(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  return { ...earlier, ...Object.fromEntries([pair(text)]) };
}

function waiver(text: string, earlier: Waiver[] = []): Waiver[] {
  const [gap, reason] = pair(text);
  return [...earlier, { gap, reason }];
}

function hook(text: string, earlier: Record<string, string[]> = {}): Record<string, string[]> {
  const [given, command] = pair(text);
  const [name] = Object.entries(HOOK_NAMES).find((names) => names.some((one) => one === given)) ?? [];
  if (!name) throw new InvalidArgumentError(`Expected one of ${Object.values(HOOK_NAMES).join(', ')}.`);
  if (name in earlier) throw new InvalidArgumentError(`There is a ${given} hook already.`);
  return { ...earlier, [name]: words(command) };
}

function weights(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  return { ...earlier, ...Object.fromEntries(listOf(pair)(text).map(([name, value]) => [name, number(value)])) };
}

/** Splits at spaces outside quotes. No shell is involved, and a backslash is an ordinary character. */
function words(text: string): string[] {
  const quoted = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(text.replace(quoted, ''))) throw new InvalidArgumentError('A quote is not closed.');
  return (text.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) => word.replace(quoted, '$1$2'));
}
