import type { Session } from '../../capture/session.js';
import { memoize } from '../../model/collections.js';
import type { Declaration } from '../cascade.js';
import { type InMarkup, isInProject, type Place } from '../place.js';
import type { ProjectFiles } from '../project-files.js';
import { attributePlaces } from './attribute-places.js';
import { mentionsFor, mentionsOfClass } from './classes.js';
import { type Facts, readFacts, type Subject } from './facts.js';
import { mentionsOfStyle, styleMentionsFor } from './inline-styles.js';
import { bareTags, placeAmong, readTemplates } from './templates.js';

export interface Wanted {
  id: number;
  lead: InMarkup;
}

/** Finds classes and style attributes in the page's HTML and in the project's components and templates. */
export async function markupPlaces(
  wanted: Wanted[],
  session: Session,
  files: ProjectFiles,
): Promise<Map<Wanted, Place>> {
  const inAttributes = wanted.flatMap((one) =>
    one.lead.kind === 'attribute' ? { one, id: one.id, declaration: one.lead.declaration } : [],
  );
  const inHtml = await attributePlaces(inAttributes, session, files);
  const places = new Map(inAttributes.map(({ one }, index) => [one, inHtml[index] ?? {}]));

  const pageUrl = session.remote.frame.url();
  const mayBeOurs = pageUrl.startsWith('http') || files.servedAt(pageUrl, () => true) !== undefined;
  const open = wanted.filter((one) => !isInProject(places.get(one) ?? {}));
  if (open.length === 0) return places;

  const templates = mayBeOurs ? readTemplates(files) : [];
  const ofClass = memoize((name: string) => mentionsOfClass(name, templates));
  const ofStyle = memoize((declaration: Declaration) => mentionsOfStyle(declaration, templates));
  const search = (lead: InMarkup, facts: Facts): Place | undefined => {
    if (lead.kind === 'attribute') {
      const what = lead.declaration.origin === 'attribute' ? `the ${lead.declaration.name} attribute` : 'inline style';
      return placeAmong(styleMentionsFor(ofStyle(lead.declaration), facts), what);
    }
    if (lead.kind === 'class') {
      const what = `class ${lead.name}`;
      return (
        placeAmong(mentionsFor(ofClass(lead.name), facts), what) ?? { note: `${what}, which no source file spells out` }
      );
    }
    const what = `add a class for ${lead.property}`;
    const [first] = facts.classes;
    return placeAmong(first ? mentionsFor(ofClass(first), facts) : bareTags(facts, templates), what) ?? { note: what };
  };

  const allFacts = await readFacts(open.map(subjectOf), session);
  for (const [index, one] of open.entries()) {
    const facts = allFacts[index];
    places.set(one, (facts && search(one.lead, facts)) ?? places.get(one) ?? {});
  }
  return places;
}

function subjectOf({ id, lead }: Wanted): Subject {
  if (lead.kind === 'class') return { id, depth: lead.depth, having: lead.name };
  return { id, depth: lead.kind === 'attribute' ? lead.declaration.depth : 0 };
}
