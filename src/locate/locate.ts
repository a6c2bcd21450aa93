import type { Session } from '../capture/session.js';
import type { Blame } from '../criteria/finding.js';
import { groupBy } from '../model/collections.js';
import { attributePlaces, type InAttribute } from './attribute-places.js';
import type { Cascade } from './cascade.js';
import type { Located, Place, Suspect } from './place.js';
import { ProjectFiles } from './project-files.js';
import { groupKin, readCascades } from './read-cascades.js';
import { SheetPlaces } from './sheet-places.js';
import { declarationAtFault } from './variables.js';

/** Leads from each fault to the declaration behind it. The browser is asked once for each kind of element. */
export async function locate<Item extends Suspect>(
  suspects: Item[],
  session: Session,
  root: string,
): Promise<Located<Item>[]> {
  const located = suspects.flatMap((suspect): Located<Item>[] => {
    const { blames } = suspect.fault;
    return blames.length > 0 ? blames.map((blame) => ({ suspect, blame, place: {} })) : [{ suspect, place: {} }];
  });
  const { devtools } = session;
  if (!devtools || located.length === 0) return located;

  const files = new ProjectFiles(root);
  const sheets = new SheetPlaces(await devtools.stylesheets(), files);
  const entriesOf = groupBy(located, ({ suspect }) => suspect);
  const inAttributes: (InAttribute & { entry: Located })[] = [];

  for (const [kin, cascade] of await readCascades(
    groupKin(suspects.filter(({ fault }) => fault.blames.length > 0)),
    session,
    devtools,
  )) {
    const entries = kin.flatMap((suspect) => entriesOf.get(suspect) ?? []);
    for (const twins of groupBy(
      entries,
      ({ blame, suspect }) => `${blame?.property} ${blame?.from} ${suspect.fault.isWrongToken}`,
    ).values()) {
      const [{ blame, suspect }] = twins;
      const declaration = cascade && blame && declarationAtFault(cascade, blame, suspect.fault.isWrongToken ?? false);
      if (declaration?.origin.endsWith('attribute')) {
        for (const entry of twins) inAttributes.push({ entry, id: entry.suspect.element.id, declaration });
        continue;
      }
      const place = declaration?.position
        ? await sheets.placeOf(declaration.position)
        : await placeToAdd(blame, cascade, sheets);
      for (const entry of twins) entry.place = place;
    }
  }

  const places = await attributePlaces(inAttributes, session, files);
  for (const [index, { entry }] of inAttributes.entries()) entry.place = places[index] ?? {};
  for (const entry of located) {
    if (entry.suspect.fault.position) entry.place = await sheets.placeOf(entry.suspect.fault.position);
  }
  return located;
}

async function placeToAdd(blame: Blame | undefined, cascade: Cascade | undefined, sheets: SheetPlaces): Promise<Place> {
  if (!cascade) return { note: 'the element has left the page' };
  const rule = cascade.ownRule();
  const { source } = rule ? await sheets.placeOf(rule) : {};
  const property = blame?.property.replace(/-(top|right|bottom|left)/g, '');
  return source ? { source, note: `add ${property} to this rule` } : { note: `no rule of the page sets ${property}` };
}
