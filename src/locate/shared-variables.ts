import { groupBy, minBy } from '../model/collections.js';
import type { Located, Place, Trail } from './place.js';

/** An entry with both of its possible places. */
export interface Traced {
  entry: Located;
  use: Place;
  definition?: Trail['definition'];
}

/**
 * A value that is no token is mended where its variable is defined. A wrong token is mended where it is used, since
 * the definition is right for its other users. The same goes for a role that needs another value than they do.
 */
export function choosePlaces(traced: Traced[]): void {
  const keyOf = ({ entry, definition }: Traced): string =>
    definition && !entry.suspect.fault.isWrongToken ? JSON.stringify(definition.place) : '';
  for (const [key, users] of groupBy(traced, keyOf)) {
    const kept = key ? targetToKeep(users) : undefined;
    for (const { entry, use, definition } of users) {
      const { target } = entry.suspect.fault;
      if (!key || !definition) entry.place = use;
      else if (isStatedRole(entry) && target !== kept) {
        entry.place = { ...use, note: join(use.note, `${definition.name} is shared with a role of another value`) };
      } else {
        const through = use.action?.kind === 'change-class' ? `used by ${use.note}` : undefined;
        const at = through && use.source ? ` at ${use.source.file}:${use.source.line}` : '';
        entry.place = {
          ...definition.place,
          note: through ? through + at : definition.place.note,
          use: use.source,
          writing: { as: 'token' },
        };
      }
    }
  }
}

function isStatedRole({ suspect: { fault }, blame }: Located): boolean {
  return fault.role !== undefined && fault.role !== 'forbidden' && fault.stated !== undefined && !!blame?.to;
}

/**
 * The value that the variable should get: that of the token it is named after, else the one that most elements need.
 */
function targetToKeep(users: Traced[]): string | undefined {
  const name = users[0]?.definition?.name.toLowerCase() ?? '';
  const byTarget = groupBy(users.map(({ entry }) => entry).filter(isStatedRole), ({ suspect }) => suspect.fault.target);
  return minBy(byTarget, ([, entries]) => {
    const token = entries[0].suspect.fault.stated?.name?.toLowerCase();
    const elements = new Set(entries.map(({ suspect }) => suspect.element.id));
    return token && name.endsWith(token) ? Number.NEGATIVE_INFINITY : -elements.size;
  })?.[0];
}

function join(...notes: (string | undefined)[]): string {
  return notes.filter(Boolean).join('; ');
}
