import type { Blame } from '../criteria/finding.js';
import { withNote } from '../model/action.js';
import type { SheetPosition } from '../model/capture.js';
import type { Cascade, Declaration } from './cascade.js';
import { type Lookup, type RuleQuery, STYLE_LOCATORS, type StyleLocator } from './locators.js';
import { inPackage, isInProject, type Lead, type Place, type Trail } from './place.js';
import { isBuildOutput, isTailwindOutput } from './project-files.js';
import type { SheetPlaces } from './sheet-places.js';
import { declarationAtFault } from './variables.js';

const PAGE = /(^|,\s*)(html|body|:root)\s*(,|$)/;

/** What is known of a lead before the scripts are searched. */
const soFar = (lead: Lead): Lead => ('kind' in lead && lead.kind === 'generated' ? (lead.otherwise ?? {}) : lead);

const isSource = (lead: Lead): boolean =>
  'kind' in lead || (isInProject(lead) && !isBuildOutput(lead.source?.file ?? ''));

/** Leads from a property of an element to where its value is written. */
export class Tracer {
  constructor(
    private readonly sheets: SheetPlaces,
    private readonly lookup: Lookup,
  ) {}

  async trailOf(blame: Blame, cascade: Cascade): Promise<Trail> {
    const trail = await this.#toValue(blame, cascade);
    const winner = cascade.winner(blame.property);
    const isPageWide = winner && winner.depth > 0 && PAGE.test(winner.selector);
    if (!isPageWide) return trail;
    const use = soFar(trail.use);
    const from = !('kind' in use) && use.source ? ` from ${use.source.file}:${use.source.line}` : '';
    return {
      ...trail,
      own: await this.#whereToAdd(blame, cascade, `inherited${from}; the element needs a rule of its own`),
    };
  }

  async ruleAt(position: SheetPosition): Promise<Place> {
    const query = await this.#queryAt(position);
    return (
      (await firstAnswer((locator) => locator.ruleAt?.(query))) ??
      (query.from?.package ? inPackage(query.from.package) : query.asServed)
    );
  }

  async #queryAt(position: SheetPosition): Promise<RuleQuery> {
    const from = await this.sheets.provenanceOf(position.sheet);
    return { ...this.lookup, position, from, asServed: await this.sheets.placeOf(position) };
  }

  async #toValue(blame: Blame, cascade: Cascade): Promise<Trail> {
    const used = declarationAtFault(cascade, blame, true);
    const defined = declarationAtFault(cascade, blame, false);
    const trail = used && (await this.#follow(used, blame, cascade));
    if (!trail) return { use: await this.#whereToAdd(blame, cascade) };
    // Every spacing class of Tailwind is a multiple of `--spacing`.
    if (!defined || defined === used || defined.name === '--spacing') return trail;

    const further = await this.#follow(defined, blame, cascade);
    if (!further) return trail;
    if (further.definition) return { use: trail.use, definition: further.definition };
    const place = soFar(further.use);
    if ('kind' in place) return place.kind === 'attribute' ? further : trail;
    // A variable that a package defines can't be edited, but its use can.
    return isSource(place) || (place.source && !isSource(soFar(trail.use)))
      ? { use: trail.use, definition: { name: defined.name, place } }
      : trail;
  }

  async #follow(declaration: Declaration, blame: Blame, cascade: Cascade): Promise<Trail | undefined> {
    const inScript = {
      declaration,
      blame,
      setsIt: (name: string) => cascade.sets(name, blame.property),
      isDeclared: (name: string) => cascade.declares(name, declaration.depth),
    };
    if (declaration.origin.endsWith('attribute')) return { use: { kind: 'attribute', ...inScript } };
    if (declaration.origin === 'browser') return undefined;
    // The browser has no position for some of the rules that a script inserts.
    if (!declaration.position)
      return { use: { kind: 'generated', ...inScript, otherwise: { note: 'set by a stylesheet that a script made' } } };
    const query = { ...(await this.#queryAt(declaration.position)), declaration, blame, cascade };
    const trail = await firstAnswer((locator) => locator.trailOf(query));
    const use = trail?.use ?? unexplained(query);
    // A package's value may be one that the project's theme or a prop gave it.
    const isOpen = !('kind' in use) && (!trail || use.writing?.as === 'default');
    return isOpen ? { use: { kind: 'generated', ...inScript, otherwise: use } } : trail;
  }

  async #whereToAdd({ property: longhand }: Blame, cascade: Cascade, ifNoRule?: string): Promise<Lead> {
    const property = longhand.replace(/-(top|right|bottom|left)/g, '');
    const rule = cascade.ownRule(property === 'overflow-wrap');
    const { source } = rule ? await this.ruleAt(rule) : {};
    const usesTailwind = this.sheets.sheets.some(({ text }) => isTailwindOutput(text));
    if (usesTailwind && (cascade.hasUtilities() || !isSource({ source }))) return { kind: 'missing class', property };
    return source
      ? { source, ...withNote({ kind: 'add-declaration', property }) }
      : { note: ifNoRule ?? `no rule of the page sets ${property}` };
  }
}

function unexplained({ from, asServed }: RuleQuery): Place {
  if (from?.entry) return { ...asServed, note: `set by ${from.entry} or a file that it loads; the line is not known` };
  return from?.onDisk ? { ...asServed, note: 'in a built file; its source was not found' } : asServed;
}

async function firstAnswer<Answer>(
  ask: (locator: StyleLocator) => Promise<Answer> | undefined,
): Promise<Answer | undefined> {
  for (const load of STYLE_LOCATORS) {
    const answer = await ask((await load()).locator);
    if (answer) return answer;
  }
  return undefined;
}
