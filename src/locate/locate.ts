import type { Session } from '../capture/session.js';
import { groupBy } from '../model/collections.js';
import { sparingThePage } from './inherited.js';
import { importedBy, ofLibrary } from './libraries.js';
import { type Lookup, MARKUP_LOCATORS, type MarkupQuery } from './locators.js';
import { isInProject, type Located, type Place, type Suspect, type Trail } from './place.js';
import { isBuildOutput, ProjectFiles } from './project-files.js';
import { groupSuspects, readCascades } from './read-cascades.js';
import { choosePlaces, type Traced } from './shared-variables.js';
import { SheetPlaces } from './sheet-places.js';
import { Tracer } from './tracer.js';
import { hiddenValue } from './variables.js';

/** Leads from each fault to the declaration behind it. The browser is asked once for each kind of element. */
export async function locate<Item extends Suspect>(
  suspects: Item[],
  session: Session,
  root: string,
): Promise<Located<Item>[]> {
  const located = unlocated(suspects);
  const { devtools } = session;
  if (!devtools || located.length === 0) return located;

  const files = new ProjectFiles(root);
  const tracer = new Tracer(new SheetPlaces(await devtools.stylesheets(), files, session), { files, session });
  const entriesOf = groupBy(located, ({ suspect }) => suspect);
  const groups = groupSuspects(suspects.filter(({ fault }) => fault.blames.length > 0));
  const trails = new Map<Located, Trail>();

  for (const [group, cascade] of await readCascades(groups, session, devtools)) {
    const entries = group.members.flatMap((suspect) => entriesOf.get(suspect) ?? []);
    for (const twins of groupBy(entries, ({ blame }) => `${blame?.property} ${blame?.from}`).values()) {
      const [{ blame }] = twins;
      const trail =
        cascade && blame ? await tracer.trailOf(blame, cascade) : { use: { note: 'the element has left the page' } };
      const winner = blame && cascade?.winner(blame.property);
      const hidden = cascade && blame && hiddenValue(cascade, blame.property);
      for (const entry of twins) {
        trails.set(entry, trail);
        if (winner?.origin === 'stylesheet' && winner.depth === 0) entry.selector = winner.selector;
        entry.hidden = hidden;
      }
    }
  }

  const traced: Traced[] = [];
  let inMarkup: (MarkupQuery & { one: Traced })[] = [];
  for (const [entry, { use, definition }] of sparingThePage(trails)) {
    const one = { entry, definition, use: 'kind' in use ? ('otherwise' in use && use.otherwise) || {} : use };
    traced.push(one);
    if (!('kind' in use)) continue;
    const writing = use.kind === 'class' ? use.writing : undefined;
    if (entry.suspect.isInquiry && (writing?.as === 'token' || writing?.as === 'multiple')) one.use = { writing };
    else inMarkup.push({ id: entry.suspect.element.id, lead: use, one });
  }
  for (const load of MARKUP_LOCATORS) {
    if (inMarkup.length === 0) break;
    const places = await (await load()).locator(inMarkup, { files, session });
    const answered = new Set<Traced>();
    for (const [index, { one, lead }] of inMarkup.entries()) {
      const answer = places[index];
      if (!answer) continue;
      const { definition, ...use } = answer;
      // Where a script generated the CSS, a definition in that script is preferred to one in the built file.
      const kept = lead.kind === 'generated' && isBuilt(one.definition?.place) ? undefined : one.definition;
      Object.assign(one, { use, definition: kept ?? definition });
      if (isInProject(use)) answered.add(one);
    }
    inMarkup = inMarkup.filter(({ one }) => !answered.has(one));
  }
  choosePlaces(traced);
  for (const entry of located) {
    const { position } = entry.suspect.fault;
    if (!position) continue;
    entry.place = await tracer.ruleAt(position);
    if (isBuilt(entry.place)) entry.place = (await libraryBehind(entry.suspect, { files, session })) ?? entry.place;
  }
  return located;
}

/** Blames a built rule on a component library if the element has its classes and no source file mentions the value. */
async function libraryBehind(
  { element: { classes }, fault: { identity } }: Suspect,
  lookup: Lookup,
): Promise<Place | undefined> {
  if (!classes || !identity) return undefined;
  const templates = (await import('./markup/templates.js')).templatesFor(lookup);
  const library = importedBy(templates).find(({ mark }) => mark.test(classes));
  return library && !templates.some(({ text }) => text.includes(identity)) ? ofLibrary(library) : undefined;
}

function isBuilt(place: Place = {}): boolean {
  return !isInProject(place) || isBuildOutput(place.source?.file ?? '');
}

/** An entry for each longhand that a fault blames, with no place yet. */
export function unlocated<Item extends Suspect>(suspects: Item[]): Located<Item>[] {
  return suspects.flatMap((suspect): Located<Item>[] => {
    const { blames } = suspect.fault;
    return blames.length > 0 ? blames.map((blame) => ({ suspect, blame, place: {} })) : [{ suspect, place: {} }];
  });
}
