import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Page } from '@playwright/test';
import { z } from 'zod';
import type { Access } from '../model/access-options.js';
import { hasScheme } from '../model/address.js';
import { codeOf, InputError } from '../model/errors.js';

/** Shorter values are settings such as `dark`, which a report has every reason to show. */
const SHORTEST_SECRET = { header: 8, stored: 16 };
const HIDDEN = '[hidden]';
/** These fields hold our own words, which code reads and which a harmless header may happen to equal. */
const OWN_WORDS = new Set(['criterion', 'rule', 'severity', 'property', 'kind']);
const HOW_TO_SAVE = 'Save one with "npx playwright codegen --save-storage=<file> <url>".';

const storageSchema = z.looseObject({
  cookies: z.array(
    z.looseObject({
      name: z.string(),
      value: z.string(),
      domain: z.string(),
      path: z.string().default('/'),
      expires: z.number().default(-1),
      httpOnly: z.boolean().default(false),
      secure: z.boolean().default(false),
      sameSite: z.enum(['Strict', 'Lax', 'None']).default('Lax'),
    }),
  ),
  origins: z
    .array(
      z.looseObject({ origin: z.string(), localStorage: z.array(z.object({ name: z.string(), value: z.string() })) }),
    )
    .default([]),
});

type Storage = z.infer<typeof storageSchema>;

/** What gets a page past its login. The values are in private fields, so that printing it shows none of them. */
export class Login {
  readonly #storage?: Storage;
  readonly #headers: [name: string, value: string][];

  /** Reads the stored state, so each check makes its own and sees a login that was renewed. */
  constructor({ storageState, headers = {} }: Access, root: string) {
    this.#storage = storageState === undefined ? undefined : readStorage(storageState, root);
    this.#headers = Object.entries(headers).flatMap(([name, value]) => (value ? [[name.toLowerCase(), value]] : []));
  }

  get storageState(): Storage | undefined {
    return this.#storage;
  }

  get isGiven(): boolean {
    return this.#storage !== undefined || this.#headers.length > 0;
  }

  /**
   * Adds the headers to what the page asks of one origin. Playwright's own ways would send them to every origin, or
   * along a redirect to another. The browser asks anew at each step of a redirect.
   */
  async sendHeaders(page: Page, origin: string): Promise<void> {
    if (this.#headers.length === 0) return;
    const devtools = await page.context().newCDPSession(page);
    devtools.on('Fetch.requestPaused', ({ requestId, request }) => {
      const own = Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value] as const);
      const headers = [...new Map([...own, ...this.#headers])].map(([name, value]) => ({ name, value }));
      // The page may have closed meanwhile.
      devtools.send('Fetch.continueRequest', { requestId, headers }).catch(() => {});
    });
    await devtools.send('Fetch.enable', { patterns: [{ urlPattern: `${origin}/*` }] });
  }

  /** The headers for a request that we pass on ourselves. Its own cookies beat stored ones of the same name. */
  headersFor({ hostname, pathname }: URL, ownCookies: string): Record<string, string> {
    const own = ownCookies.split(/;\s*/).filter(Boolean);
    const stored = (this.#storage?.cookies ?? [])
      .filter(({ domain }) => (domain.startsWith('.') ? `.${hostname}`.endsWith(domain) : hostname === domain))
      .filter(({ name, path }) => pathname.startsWith(path) && !own.some((cookie) => cookie.startsWith(`${name}=`)))
      .map(({ name, value }) => `${name}=${value}`);
    return { cookie: [...own, ...stored].join('; '), ...Object.fromEntries(this.#headers) };
  }

  /** A page may repeat a secret in its address, its markup or an error. `value` is text or plain JSON. */
  hide<Value>(value: Value): Value {
    const secrets = this.#secrets();
    if (secrets.length === 0 || value === undefined) return value;
    const hideIn = (text: string): string => secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
    // A path of the project stays as it is, since it may contain a header's value, such as the name of a tenant.
    const isShown = (key: string, text: string): boolean => OWN_WORDS.has(key) || (key === 'file' && !hasScheme(text));
    return JSON.parse(JSON.stringify(value), (key, part) =>
      typeof part === 'string' && !isShown(key, part) ? hideIn(part) : part,
    );
  }

  /** Longest first, so that hiding a short one doesn't leave the rest of a longer one that contains it. */
  #secrets(): string[] {
    const { cookies = [], origins = [] } = this.#storage ?? {};
    const stored = [...cookies, ...origins.flatMap(({ localStorage }) => localStorage)].map(({ value }) => value);
    // As in `Bearer <token>`, `session=<token>` and `{"token":"<token>"}`.
    const withParts = (values: string[], shortest: number): string[] =>
      values
        .flatMap((value) => [value, ...(value.match(/[\w.~+/%-]*\d[\w.~+/%-]*|(?<=^\w+ )\S+$/g) ?? [])])
        .filter((part) => part.length >= shortest && !/^(https?:)?\/\/[^?]*$/.test(part));
    const sent = this.#headers.map(([, value]) => value);
    const secrets = [...withParts(sent, SHORTEST_SECRET.header), ...withParts(stored, SHORTEST_SECRET.stored)];
    return [
      ...new Set(secrets.flatMap((secret) => [secret, new URLSearchParams({ s: secret }).toString().slice(2)])),
    ].sort((a, b) => b.length - a.length);
  }
}

/** No message quotes the file, as the JSON parser's own would. */
function readStorage(file: string, root: string): Storage {
  try {
    return storageSchema.parse(JSON.parse(new TextDecoder().decode(readFileSync(resolve(root, file)))));
  } catch (error) {
    throw new InputError(`The storage state ${file} ${whyUnreadable(error)}. ${HOW_TO_SAVE}`);
  }
}

function whyUnreadable(error: unknown): string {
  if (codeOf(error) === 'ENOENT') return 'does not exist';
  if (codeOf(error)) return `can't be read (${codeOf(error)})`;
  if (error instanceof SyntaxError) return 'is not JSON';
  return 'does not have the "cookies" and "origins" that Playwright saves';
}
