import { shortPath } from '../design/systems/library.js';
import type { Gap } from '../model/result.js';
import { formatLocation, plain } from './text.js';

/** Where the design states what a gap misses, such as `(primary, DESIGN.md:4)`. Empty if it states nothing. */
export function formatOrigin({ token, design }: Gap): string {
  const parts = [token && plain(token, 40), design && formatLocation({ ...design, file: shortPath(design.file) })];
  return parts.some(Boolean) ? `(${parts.filter(Boolean).join(', ')})` : '';
}

/** The design's own words. Empty if it has none for this gap. */
export function formatQuote({ quote, guessed }: Gap): string {
  return quote ? `"${plain(quote, 140)}"${guessed ? ' (a guess from prose, which fails nothing)' : ''}` : '';
}
