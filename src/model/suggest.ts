import { distance } from 'fastest-levenshtein';

/** The known names that `typed` may be a misspelling of, nearest first. */
export function nearNames(typed: string, known: readonly string[]): string[] {
  const lower = typed.toLowerCase();
  return known
    .map((name) => ({ name, edits: distance(lower, name.toLowerCase()) }))
    .filter(({ name, edits }) => edits <= Math.max(2, typed.length / 3) || name.toLowerCase().includes(lower))
    .sort((a, b) => a.edits - b.edits)
    .map(({ name }) => name);
}

/** A sentence that offers the nearest known name, or else all of them. */
export function suggest(typed: string, known: readonly string[]): string {
  const [nearest] = nearNames(typed, known);
  return nearest ? `Did you mean "${nearest}"?` : `Known: ${known.join(', ') || 'none'}.`;
}
