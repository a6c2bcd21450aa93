import { munkres } from 'munkres';

/** The assignment takes cubic time, so longer lists are solved a stretch at a time. */
const MOST_AT_ONCE = 80;

/** The pairs with the least total cost, without any that costs `limit` or more. Both lists are in document order. */
export function assign<Item>(
  wanted: Item[],
  actual: Item[],
  costOf: (wanted: Item, actual: Item) => number,
  limit: number,
): [Item, Item][] {
  const pairs: [Item, Item][] = [];
  for (let start = 0; start < Math.min(wanted.length, actual.length); start += MOST_AT_ONCE) {
    const [rows, columns] = [wanted, actual].map((items) => items.slice(start, start + MOST_AT_ONCE)) as [
      Item[],
      Item[],
    ];
    // Among equals, the order of the document decides.
    const costs = rows.map((row, y) =>
      columns.map((column, x) => Math.min(limit, costOf(row, column) + 0.05 * ((x - y) / MOST_AT_ONCE) ** 2)),
    );
    for (const [y, x] of munkres(costs))
      if ((costs[y]?.[x] ?? limit) < limit) pairs.push([rows[y] as Item, columns[x] as Item]);
  }
  return pairs;
}
