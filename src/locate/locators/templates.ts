import { withNote } from '../../model/action.js';
import { memoize } from '../../model/collections.js';
import type { MarkupLocator } from '../locators.js';
import { mentionsFor, mentionsOfClass } from '../markup/classes.js';
import { type ElementFacts, readFacts } from '../markup/facts.js';
import { bareTags, placeAmong, templatesFor } from '../markup/templates.js';
import type { InMarkup, Place } from '../place.js';

/** Finds classes in the project's components and templates. */
export const locator: MarkupLocator = async (queries, lookup) => {
  const templates = templatesFor(lookup);
  const ofClass = memoize((name: string) => mentionsOfClass(name, templates));
  const search = (lead: InMarkup, facts: ElementFacts): Place | undefined => {
    if (lead.kind === 'class') {
      const { action, note } = withNote({ kind: 'change-class', name: lead.name });
      const place = placeAmong(mentionsFor(ofClass(lead.name), facts), note);
      // A class that no source file has may be a package's.
      const writing = place && lead.writing;
      return { action, note: `${note}, which no source file spells out`, writing, ...place };
    }
    if (lead.kind !== 'missing class') return undefined;
    const adding = withNote({ kind: 'add-class', property: lead.property });
    const [first] = facts.classes;
    const mentions = first ? mentionsFor(ofClass(first), facts) : bareTags(facts, templates);
    return { ...adding, ...placeAmong(mentions, adding.note) };
  };
  const refs = queries.map(({ id, lead }) =>
    lead.kind === 'class' ? { id, depth: lead.depth, having: lead.name } : { id, depth: 0 },
  );
  const allFacts = await readFacts(refs, lookup.session);
  return queries.map(({ lead }, index) => allFacts[index] && search(lead, allFacts[index]));
};
