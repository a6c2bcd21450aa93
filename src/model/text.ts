/** At most `limit` letters, of which the last is an ellipsis if any were cut. */
export function truncate(text: string, limit: number): string {
  const letters = [...text];
  return letters.length > limit ? `${letters.slice(0, limit - 1).join('')}…` : text;
}

/** The first few items, and how many more there are. */
export function firstOf(items: (string | number)[], shown = 3): string {
  return items.slice(0, shown).join(', ') + (items.length > shown ? ` and ${items.length - shown} more` : '');
}
