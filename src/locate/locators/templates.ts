import { withNote } from '../../model/action.js';
import { memoize } from '../../model/collections.js';
import { unhosted } from '../../model/hosted.js';
import type { Declaration } from '../cascade.js';
import type { MarkupLocator, MarkupQuery } from '../locators.js';
import { mentionsFor, mentionsOfClass } from '../markup/classes.js';
import { type ElementFacts, type ElementRef, readFacts } from '../markup/facts.js';
import { mentionsOfStyle, styleMentionsFor } from '../markup/inline-styles.js';
import { bareTags, placeAmong, readTemplates } from '../markup/templates.js';
import type { InMarkup, Place } from '../place.js';

/** Finds classes and style attributes in the project's components and templates. */
export const locator: MarkupLocator = async (queries, { session, files }) => {
  const pageUrl = unhosted(session.remote.frame.url());
  const mayBeOurs = pageUrl.startsWith('http') || files.servedAt(pageUrl, () => true) !== undefined;
  const templates = mayBeOurs ? readTemplates(files) : [];
  const ofClass = memoize((name: string) => mentionsOfClass(name, templates));
  const ofStyle = memoize((declaration: Declaration) => mentionsOfStyle(declaration, templates));
  const search = (lead: InMarkup, facts: ElementFacts): Place | undefined => {
    if (lead.kind === 'attribute') {
      const what = lead.declaration.origin === 'attribute' ? `the ${lead.declaration.name} attribute` : 'inline style';
      return placeAmong(styleMentionsFor(ofStyle(lead.declaration), facts), what);
    }
    if (lead.kind === 'class') {
      const { action, note } = withNote({ kind: 'change-class', name: lead.name });
      const place = placeAmong(mentionsFor(ofClass(lead.name), facts), note);
      return { action, note: `${note}, which no source file spells out`, ...place };
    }
    const adding = withNote({ kind: 'add-class', property: lead.property });
    const [first] = facts.classes;
    const mentions = first ? mentionsFor(ofClass(first), facts) : bareTags(facts, templates);
    return { ...adding, ...placeAmong(mentions, adding.note) };
  };
  const allFacts = await readFacts(queries.map(elementOf), session);
  return queries.map(({ lead }, index) => allFacts[index] && search(lead, allFacts[index]));
};

function elementOf({ id, lead }: MarkupQuery): ElementRef {
  if (lead.kind === 'class') return { id, depth: lead.depth, having: lead.name };
  return { id, depth: lead.kind === 'attribute' ? lead.declaration.depth : 0 };
}
