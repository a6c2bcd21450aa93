import { readdirSync, readFileSync } from 'node:fs';
import { getMimeType } from 'hono/utils/mime';

/** The same place from src/ and from dist/. */
const FOLDER = new URL('../../../dist/workbench/static/', import.meta.url);

/** One of the files that the build has bundled. */
export function asset(name: string): Response | undefined {
  if (!readdirSync(FOLDER).includes(name)) return undefined;
  const headers = { 'content-type': getMimeType(name) ?? 'text/plain' };
  return new Response(readFileSync(new URL(name, FOLDER)), { headers });
}
