import { mappedOf, questionOf } from '../built-sheets.js';
import { Lines } from '../lines.js';
import type { StyleLocator } from '../locators.js';
import { inPackage } from '../place.js';

/** For a package, or a language that isn't parsed here. The map is believed if the property stands where it points. */
export const locator: StyleLocator = {
  async trailOf(query) {
    const mapped = questionOf(query) && (await mappedOf(query));
    if (!mapped) return query.from?.package ? { use: inPackage(query.from.package) } : undefined;
    if ('library' in mapped) return { use: inPackage(mapped.library) };
    const text = mapped.isCurrent ? query.files.read(mapped.location.file) : undefined;
    const isThere = text?.startsWith(query.declaration.name, new Lines(text).offsetAt(mapped.location));
    return isThere ? { use: { source: mapped.location } } : undefined;
  },
};
