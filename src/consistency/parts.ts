import type { Evidence } from '../check/inspect.js';
import { isContainer } from '../criteria/identity/instances.js';
import { hasWords, subtreeOf } from '../criteria/scene/elements.js';
import { themeShown } from '../criteria/scene/theme.js';
import { locate } from '../locate/locate.js';
import type { Suspect } from '../locate/place.js';
import type { PageElement, View } from '../model/capture.js';
import { groupBy } from '../model/collections.js';
import { InputError } from '../model/errors.js';
import type { PageParts, Trait } from '../model/parts.js';
import { DIFFERENCE_RULE } from '../model/result.js';
import type { SharedPart, Site } from '../site/site-file.js';
import { type Reading, readingsOf } from './traits.js';

interface PartsRequest {
  root: string;
  site?: Site;
  /** This page's address in SITE.md. */
  address?: string;
  project?: string;
}

interface Part {
  name: string;
  ids: number[];
  /** It stands once on every page, with the same words. A component comes and goes, and has its own words each time. */
  isFixture: boolean;
  /** Such as a card, whose text is that of its content. */
  isContainer?: boolean;
  listing?: SharedPart;
}

type Sighted = Reading & { part: Part; widths: number[] };

const NAVIGATION = /^((main|site|top|primary)-)?(nav(igation)?(-?bar)?|header|menu)$/;
const FOOTER = /^(site-)?footer$/;

/** Describes the navigation, the footer, the components and SITE.md's shared parts, for comparison with other pages. */
export async function readParts(evidence: Evidence, request: PartsRequest): Promise<PageParts> {
  const { design, capture, scene, session, causes } = evidence;
  const { site, address = '' } = request;
  const parts = (await partsIn(evidence, site)).filter(({ listing }) => !listing?.except.includes(address));

  const ids = [...new Set(capture.views.flatMap((view) => parts.flatMap((part) => labelsIn(part, view))))];
  const { texts, language } = await session.remote.ask(
    (probe, json: string) => ({ texts: probe.textsOf(json), language: document.documentElement.lang }),
    JSON.stringify(ids),
  );
  const textOf = new Map((JSON.parse(texts) as string[]).map((text, index) => [ids[index], text]));
  // Where the design has a word on a value, that gap says it all.
  const blamed = new Set(
    causes
      .flat()
      .filter(({ suspect }) => suspect.fault.severity !== 'minor' && !suspect.fault.state)
      .map(({ suspect, blame }) => `${suspect.element.id} ${blame?.property}`),
  );

  const seen = capture.views.flatMap((view) =>
    parts.flatMap((part) => {
      const labels = labelsIn(part, view).map((id) => textOf.get(id) ?? '');
      const own = (property: string, values: string[], element = view.root): Reading[] =>
        part.isFixture ? [{ property, values, element, sides: [] }] : [];
      const elements = elementsOf(part, view);
      const readings = [
        ...(site ? own('presence', [part.ids.length > 0 ? 'present' : 'missing']) : []),
        ...(elements[0] ? own('labels', labels, elements[0]) : []),
        ...readingsOf(elements, part.isFixture || !part.isContainer),
      ];
      return readings
        .filter(({ element, sides }) => !sides.some(({ property }) => blamed.has(`${element.id} ${property}`)))
        .map((reading) => ({ ...reading, part, width: view.width }));
    }),
  );
  const alike = groupBy(seen, ({ part, property, values }) => JSON.stringify([part.name, property, values]));
  const sighted = [...alike.values()].map((all) => ({
    ...(all.at(-1) ?? all[0]),
    widths: all.map(({ width }) => width),
  }));
  const level = evidence.settings.rules[DIFFERENCE_RULE];
  return {
    edition: JSON.stringify([request.project, design.name, themeShown(design, scene.canvas?.ground), language]),
    binding: site !== undefined,
    ...(level === 'off' ? { traits: [] } : { severity: level, traits: await describe(sighted, evidence, request) }),
  };
}

async function partsIn(evidence: Evidence, site: Site | undefined): Promise<Part[]> {
  const { instances, widest } = evidence.scene;
  const parts = new Map<string, Part>();
  const ofKind = (wanted: string): number[] =>
    instances.flatMap(({ kind, appearance }) => (kind === wanted ? appearance.element.id : []));
  const bars = ofKind('nav');
  // Of a header and the `nav` in it, the header holds the whole bar.
  const header = widest.elements.find(
    (element) => element.tag === 'header' && subtreeOf(element).some(({ id }) => id === bars[0]),
  );
  const isBar = header && !subtreeOf(header).some(({ tag }) => tag === 'h1');
  parts.set('navigation', { name: 'navigation', ids: isBar ? [header.id] : bars.slice(0, 1), isFixture: true });
  parts.set('footer', { name: 'footer', ids: ofKind('footer').slice(-1), isFixture: true });
  for (const { kind, variant, identity, appearance } of instances) {
    const name = appearance.element.named ?? (identity === 'certain' ? variant?.name : undefined);
    if (!name || kind === 'nav' || kind === 'footer') continue;
    const part = parts.get(name) ?? { name, ids: [], isFixture: false, isContainer: isContainer(kind) };
    part.ids.push(appearance.element.id);
    parts.set(name, part);
  }

  for (const listing of site?.shared ?? []) {
    const where = `${site?.name}:${listing.line}`;
    const isComponent = evidence.design.components.some((component) => component.name === listing.name);
    const name = NAVIGATION.test(listing.name) ? 'navigation' : FOOTER.test(listing.name) ? 'footer' : listing.name;
    const known = parts.get(name);
    if (listing.selector && !(isComponent && listing.selector === listing.name)) {
      const ids = await idsMatching(listing.selector, where, evidence);
      const key = known?.listing ? listing.name : name;
      parts.set(key, { name: key, ids, isFixture: known?.isFixture ?? (!isComponent && ids.length <= 1), listing });
    } else if (known) known.listing = listing;
    else if (!isComponent) {
      const advice = 'Add its selector in backticks, or name the navigation, the footer or a component of the design.';
      throw new InputError(`${where}: there is no telling which element "${listing.name}" is. ${advice}`);
    }
  }
  return [...parts.values()];
}

async function idsMatching(selector: string, where: string, { session }: Evidence): Promise<number[]> {
  const ids = await session.remote.ask((probe, css: string) => {
    try {
      return [...document.querySelectorAll(css)].map((element) => probe.idOf(element));
    } catch {
      return undefined;
    }
  }, selector);
  if (!ids) throw new InputError(`${where}: "${selector}" is no CSS selector.`);
  return ids;
}

function elementsOf({ ids }: Part, view: View): PageElement[] {
  const wanted = new Set(ids);
  return view.elements.filter(({ id, painted }) => painted && wanted.has(id));
}

function labelsIn(part: Part, view: View): number[] {
  const elements = part.isFixture ? elementsOf(part, view).flatMap(subtreeOf) : [];
  return elements.filter((element) => hasWords(element) && !element.pseudo).map(({ id }) => id);
}

/** Which page is the odd one is known only when it has been closed, so each value is traced to its line now. */
async function describe(sighted: Sighted[], { session }: Evidence, { site, root }: PartsRequest): Promise<Trait[]> {
  const suspects = sighted.map(({ element, widths, property, sides }): Suspect => {
    const blames = sides.map((side) => ({ property: side.property, from: side.value }));
    const fault = { severity: 'major', property, current: '', target: '', blames, isWrongToken: true } as const;
    return { element, widths, fault };
  });
  const located = groupBy(site ? await locate(suspects, session, root) : [], ({ suspect }) => suspect);
  const ids = [...new Set(sighted.map(({ element }) => element.id))];
  const selectors: string[] = JSON.parse(
    await session.remote.ask((probe, json: string) => probe.selectorsFor(json), JSON.stringify(ids.map((id) => [id]))),
  );
  return sighted.map(({ part, property, widths, values, element, sides }, index) => {
    const places = located.get(suspects[index] as Suspect);
    return {
      part: part.name,
      isFixture: part.isFixture,
      property,
      widths,
      values,
      selector: selectors[ids.indexOf(element.id)] ?? '',
      sides: sides.map((side) => ({
        ...side,
        source: places?.find(({ blame }) => blame?.property === side.property)?.place.source,
      })),
      promised: site?.shared
        ? part.listing !== undefined
        : site !== undefined && part.isFixture && property !== 'presence',
    };
  });
}
