import { z } from 'zod';
import { type Flag, option } from './flag.js';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t -~]*$/;

/**
 * `name=value`, `name: value` or `name=env:VARIABLE`. It never throws, because the parser of the command line would
 * quote the text, which may be a secret. What is wrong is left for the schema to refuse.
 */
const HEADER: Flag = {
  takes: '<name=value>',
  isRepeatable: true,
  read(text, earlier: object = {}) {
    const [, name = '', value = ''] = text.match(/^([^=:]+)[=:](.*)$/s) ?? [];
    const variable = value.trim().match(/^env:(\w+)$/)?.[1];
    return { ...earlier, [name.trim()]: variable ? (process.env[variable] ?? '') : value };
  },
};

const headers = z
  .record(z.string(), z.string().trim().optional())
  .refine((given) => Object.keys(given).every((name) => HEADER_NAME.test(name)), {
    message: 'expected the name of a header, such as authorization, before each value',
    abort: true,
  })
  .superRefine((given, context) => {
    for (const [name, value] of Object.entries(given)) {
      const fault =
        value === '' ? 'is empty, or its variable is not set' : 'has a line break or a character that is not ASCII';
      if (value === '' || !HEADER_VALUE.test(value ?? '')) context.addIssue(`the value of ${name} ${fault}`);
    }
  });

/** For the front ends that open pages themselves. A test opens its own. */
export const ACCESS_OPTIONS = {
  storageState: option(z.string().min(1), 'the cookies and local storage of a login, as Playwright saves them', {
    takes: '<file>',
  }),
  headers: option(
    headers,
    "HTTP headers for the page's own origin alone; as a flag, name=env:VARIABLE reads the value from there",
    HEADER,
  ),
  waitFor: option(z.string().trim().min(1), 'an element that is visible once the page is ready', {
    takes: '<selector>',
  }),
};

export const accessSchema = z.strictObject(ACCESS_OPTIONS);

export type Access = z.infer<typeof accessSchema>;
