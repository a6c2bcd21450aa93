import type { z } from 'zod';
import { InputError } from './errors.js';

/** How an option is written on the command line. Its name is the option's, in kebab case. */
export interface Flag {
  /** What follows the name in the help, such as `<score>`. A switch has none. */
  takes?: string;
  /** Makes the option's value of the text, and of what the same flag has given before. */
  read?(text: string, earlier: never): unknown;
  isRepeatable?: boolean;
}

export const FLAGS = new WeakMap<z.ZodType, Flag>();

/** Declares an option. Its type, its validation, its flag, its entry in the MCP schema and its hint in an editor come from this. */
export function option<Schema extends z.ZodType>(schema: Schema, help: string, flag?: Flag): z.ZodOptional<Schema> {
  const declared = schema.optional().describe(help);
  if (flag) FLAGS.set(declared, flag);
  return declared;
}

export const SWITCH: Flag = {};
export const COMMAND: Flag = { takes: '<command>', read: toWords };

export function numeric(takes: string): Flag {
  return { takes, read: toNumber };
}

export function repeated(takes: string): Flag {
  return { takes, isRepeatable: true, read: (text, earlier: string[] = []) => [...earlier, text] };
}

export function commaList(item: string, read: (text: string) => unknown = String): Flag {
  return { takes: `<${item},...>`, read: (text, earlier: unknown[] = []) => [...earlier, ...toItems(text).map(read)] };
}

/** Such as `colors=0.4,motion=0`. */
export function commaPairs(item: string, read: (text: string) => unknown = String): Flag {
  const entries = (text: string): unknown[][] =>
    toItems(text)
      .map(toPair)
      .map(([name, value]) => [name, read(value)]);
  return {
    takes: `<${item},...>`,
    read: (text, earlier: object = {}) => ({ ...earlier, ...Object.fromEntries(entries(text)) }),
  };
}

/** One `name=value` each time, so the value may hold commas. `add` gives the option's value so far. */
export function repeatedPair<Value>(takes: string, add: (name: string, value: string, earlier?: Value) => Value): Flag {
  return { takes, isRepeatable: true, read: (text, earlier?: Value) => add(...toPair(text), earlier) };
}

export function toNumber(text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw new InputError('Expected a number.');
  return Number(text);
}

/** Splits at spaces outside quotes. No shell is involved, and a backslash is an ordinary character. */
export function toWords(text: string): string[] {
  const quoted = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(text.replace(quoted, ''))) throw new InputError('A quote is not closed.');
  return (text.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) => word.replace(quoted, '$1$2'));
}

function toItems(text: string): string[] {
  return text.split(',').map((item) => item.trim());
}

function toPair(text: string): [string, string] {
  const [, name, value] = text.match(/^([^=]+)=(.+)$/s) ?? [];
  if (!name || !value) throw new InputError('Expected name=value.');
  return [name.trim(), value];
}
