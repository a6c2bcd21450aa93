import { memoize } from '../../model/collections.js';
import { importedBy, ofLibrary } from '../libraries.js';
import type { MarkupLocator, MarkupPlace } from '../locators.js';
import { entriesOn, writingOfEntry } from '../markup/entries.js';
import { EntryIndex, type EntryMention } from '../markup/entry-index.js';
import { type ElementFacts, readFacts } from '../markup/facts.js';
import { placeAmong, templatesFor } from '../markup/templates.js';
import type { InScript } from '../place.js';

/** Finds what a script or a template styles an element with: `style`, `sx`, style props and styled components. */
export const locator: MarkupLocator = async (queries, lookup) => {
  const templates = templatesFor(lookup);
  const own = queries.flatMap(({ id, lead }, place) => ('declaration' in lead ? { id, lead, place } : []));
  if (own.length === 0) return [];
  const libraries = importedBy(templates);
  const index = new EntryIndex(templates);
  const candidatesFor = memoize((lead: InScript) => index.candidatesFor(lead));

  const search = (lead: InScript, facts: ElementFacts): MarkupPlace | undefined => {
    const { selector, origin, name } = lead.declaration;
    // The inner parts of a component may have no class, or only one that is a hash.
    const marks = [selector, ...facts.classes].join(' ');
    const libraryBy = (classes: string) => libraries.find(({ mark }) => mark.test(classes));
    const isOfPackage = lead.otherwise?.writing?.as === 'default';
    const entries = entriesOn(candidatesFor(lead), lead, facts, isOfPackage || libraryBy(marks) !== undefined);
    const [first] = entries;
    const library = libraryBy(marks) ?? (lead.kind === 'generated' ? libraryBy(facts.around[0] ?? '') : undefined);

    const isSpelledOut = first?.fit === 'literal';
    const definitions = isSpelledOut ? [] : index.definitionsFor(lead, first?.fit === 'computed' ? first : undefined);
    const [defined] = definitions;
    const place = defined && placeAmong(definitions, defined.holder === 'theme' ? 'in the theme' : 'a constant');
    const definition = defined && place && { name: defined.key, place };
    if (first) {
      const what = origin === 'attribute' ? `the ${name} attribute` : describe(first);
      return { ...placeAmong(entries, what), writing: writingOfEntry(first, lead), definition };
    }
    if (library && !isOfPackage) return { ...ofLibrary(library), definition };
    return definition && { ...lead.otherwise, definition };
  };

  const refs = own.map(({ id, lead }) => ({ id, depth: lead.declaration.depth, withProps: true }));
  const allFacts = templates.length > 0 ? await readFacts(refs, lookup.session) : [];
  const places = new Map(own.map(({ lead, place }, at) => [place, allFacts[at] && search(lead, allFacts[at])]));
  return queries.map((_, place) => places.get(place));
};

function describe({ holder, key }: EntryMention): string {
  if (holder === 'prop') return `the prop ${key}`;
  return holder === 'style' ? 'inline style' : holder === 'styled' ? 'CSS-in-JS' : 'a style object';
}
