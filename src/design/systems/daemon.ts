import { z } from 'zod';
import { InputError } from '../../model/errors.js';
import type { System } from './library.js';

const TIMEOUT_MS = 5000;
const Listing = z.object({
  designSystems: z.array(z.object({ id: z.string(), title: z.string().nullish(), summary: z.string().nullish() })),
});
const Detail = z.object({ body: z.string() });

/** The systems of the open-design daemon at `address`. */
export async function daemonSystems(address: string): Promise<System[]> {
  const listing = await ask(address, '', Listing);
  if (!listing) throw new InputError(`${address} is no open-design daemon: it has no /api/design-systems.`);
  return listing.designSystems.map(({ id, title, summary }) => ({
    name: id,
    from: 'daemon',
    summary: summary ?? title ?? '',
  }));
}

/** The text of a system's DESIGN.md, or undefined if the daemon has none by that name. */
export async function daemonDesign(address: string, name: string): Promise<string | undefined> {
  return (await ask(address, `/${encodeURIComponent(name)}`, Detail))?.body;
}

async function ask<T>(address: string, path: string, shape: z.ZodType<T>): Promise<T | undefined> {
  if (!/^https?:\/\//.test(address) || !URL.canParse(address)) {
    throw new InputError(`The daemon's address must be a URL such as http://127.0.0.1:7456, not "${address}".`);
  }
  const url = `${address.replace(/\/$/, '')}/api/design-systems${path}`;
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS), redirect: 'error' }).catch(
    (error: Error) => {
      const cause = error.cause instanceof Error ? error.cause : error;
      throw new InputError(`The open-design daemon at ${address} did not answer: ${cause.message}`);
    },
  );
  if (response.status === 404) return undefined;
  if (!response.ok)
    throw new InputError(`The open-design daemon at ${address} answered with status ${response.status}.`);
  const { data } = shape.safeParse(await response.json().catch(() => undefined));
  if (!data) throw new InputError(`${url} did not answer as an open-design daemon does.`);
  return data;
}
