import { createHash } from 'node:crypto';
import { z } from 'zod';
import { truncate } from '../model/text.js';

const LONGEST_NAME = 48;

export function oneLine(text: string, limit = 400): string {
  return truncate(text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim(), limit);
}

/** A model's sentence. The API can't enforce a length, so a long one is cut later and not refused. */
export function sentence(description: string): z.ZodString {
  return z.string().min(1).describe(description);
}

export function hashOf(...parts: (string | Buffer)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('hex').slice(0, 12);
}

/** A file name that is safe on every system, and differs wherever `identity` does. */
export function fileNameOf(name: string, identity = name): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const readable = [...words.join('-')].slice(-LONGEST_NAME).join('');
  return `${readable.replace(/^-/, '') || 'page'}-${hashOf(identity).slice(0, 6)}`;
}
