import { z } from 'zod';
import { InputError } from './errors.js';
import { nearNames, suggest } from './suggest.js';

export const command = z
  .array(z.string(), 'expected a program and its arguments, such as ["npm", "run", "build"]')
  .refine(([program]) => Boolean(program), 'the program is missing');

export const switchOrPath = z.union([z.boolean(), z.string().min(1)], 'expected true, false or a path');

interface Wording {
  /** Starts each line, and says where the fault is. */
  lead?: string;
  noun?: 'option' | 'field';
}

/** Returns options that fit `schema`, or throws an error that names each one that doesn't. */
export function validate<Schema extends z.ZodObject>(
  schema: Schema,
  given: unknown,
  { lead = '', noun = 'option' }: Wording = {},
): z.infer<Schema> {
  const parsed = schema.safeParse(given, { error: whatIsExpected });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.flatMap((issue) => describe(issue, schema, noun));
  throw new InputError(faults.map((fault) => lead + fault).join('\n'));
}

/** An object that may have each of these keys, and no other. */
export function objectOf<Key extends string, Value extends z.ZodType>(
  keys: readonly Key[],
  value: Value,
): z.ZodObject<Record<Key, z.ZodOptional<Value>>, z.core.$strict> {
  return z.strictObject(
    Object.fromEntries(keys.map((key) => [key, value.optional()])) as Record<Key, z.ZodOptional<Value>>,
  );
}

/** Takes the place of zod's own words where a schema gives none. It never quotes a value, which may be a secret. */
function whatIsExpected(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_value') {
    const choices = issue.values.map((value) => JSON.stringify(value));
    const list = [choices.slice(0, -1).join(', '), choices.at(-1)].filter(Boolean).join(' or ');
    const [meant] = typeof issue.input === 'string' ? nearNames(issue.input, issue.values.map(String)) : [];
    return `expected ${list}${meant ? `. Did you mean "${meant}"?` : ''}`;
  }
  if (issue.code === 'too_big' && issue.origin === 'number' && issue.inclusive)
    return `expected ${issue.maximum} or less`;
  if (issue.code !== 'too_small') return undefined;
  if (issue.origin === 'number') return issue.inclusive ? `expected ${issue.minimum} or more` : undefined;
  return issue.minimum === 1 ? 'it is empty' : undefined;
}

function describe(issue: z.core.$ZodIssue, schema: z.ZodObject, noun: string): string[] {
  if (issue.code !== 'unrecognized_keys') {
    const subject =
      issue.path.length > 0
        ? `${noun.replace(/./, (first) => first.toUpperCase())} "${issue.path.join('.')}"`
        : `The ${noun}s`;
    return [`${subject}: ${issue.message.replace('Invalid input: ', '').replace(/(?<!\?)$/, '.')}`];
  }
  const known = keysAt(schema, issue.path);
  return issue.keys.map((key) => `Unknown ${noun} "${[...issue.path, key].join('.')}". ${suggest(key, known)}`);
}

function keysAt(schema: unknown, path: PropertyKey[]): string[] {
  if (schema instanceof z.ZodOptional) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodArray) return keysAt(schema.element, path.slice(1));
  if (schema instanceof z.ZodRecord) return keysAt(schema.valueType, path.slice(1));
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAt(option, path));
  if (!(schema instanceof z.ZodObject)) return [];
  const [first, ...rest] = path;
  return first === undefined ? Object.keys(schema.shape) : keysAt(schema.shape[String(first)], rest);
}
