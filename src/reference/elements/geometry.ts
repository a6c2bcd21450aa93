import { ancestorsOf, boxProminence, closest } from '../../criteria/scene/elements.js';
import type { PageElement } from '../../model/capture.js';
import { groupBy } from '../../model/collections.js';
import { type Longhand, SIDES } from '../../model/style.js';
import { widthOf } from '../../values/box.js';
import { collapseSides, type Sides } from '../../values/css.js';
import { chargeOrder, reflowOf, undisplaced } from './arrangement.js';
import { type Bench, structuralFault } from './bench.js';
import { type Block, blockTree, pairAt, TOLERANCE } from './blocks.js';
import { type Offset, offsetsWithin, sizeOffsets } from './measure.js';
import { roleOf, roleOfBox } from './names.js';
import type { Pair } from './pairing.js';
import type { Culprit } from './spacing.js';

/** What something earns that is out of place only because of a fault near it. */
const CREDIT_WHEN_PUSHED = 0.7;

/**
 * Compares distances between neighbours rather than places on the page, so that one shifted block is one gap.
 * A difference that no declaration accounts for is a gap only if no other fault near it does.
 */
export function compareGeometry(bench: Bench, strays: Set<Pair>): void {
  const { wanted, pairing, ledger, width } = bench;
  const offsets: Offset[] = [];
  const parents = new Map<Block, Block>();
  const visit = (parent: Block): void => {
    const children = [...parent.rows.flat(), ...parent.floating];
    for (const offset of offsetsAmongChildren(parent, bench)) offsets.push(offset);
    for (const child of children) {
      parents.set(child, parent);
      offsets.push(...sizeOffsets(child, parent, bench));
      visit(child);
    }
  };
  visit(blockTree(bench, strays));

  const unrest = new Unrest(bench, parents);
  const explained = offsets.filter(({ culprits }) => culprits.length > 0);
  for (const { block } of explained) unrest.add(block.element);
  chargeCulprits(bench, explained);
  const pushed = new Set<Pair | undefined>();
  for (const offset of offsets) {
    if (offset.culprits.length === 0 && !offset.neighbours) continue;
    pushed.add(offset.block.pair);
    if (offset.culprits.length > 0 || unrest.accountsFor(offset)) continue;
    chargeOffset(bench, offset);
    unrest.add(offset.block.element);
  }

  for (const part of [...wanted.parts, ...wanted.panels]) {
    const pair = pairing.pairOf(part);
    const credit = !pair ? 0 : pushed.has(pair) ? CREDIT_WHEN_PUSHED : 1;
    if (pair || !bench.isExcused(part))
      ledger.weigh(ledger.geometryAt(width), String(part.element.siblingGroup), part.prominence, credit);
  }
}

function offsetsAmongChildren(parent: Block, bench: Bench): Offset[] {
  if (chargeOrder(parent, bench)) {
    bench.disturbed.add(parent.element);
    const inStep = undisplaced(parent);
    return [...offsetsWithin(parent, bench)].filter(
      ({ block, property }) => inStep.has(block) && property === 'margin-top',
    );
  }
  const reflow = reflowOf(parent);
  return reflow ? [reflow] : [...offsetsWithin(parent, bench)];
}

/** Knows which content has a fault in it, by the signatures that the two pages share. */
class Unrest {
  #within = new Set<number>();
  #direct = new Set<number>();

  constructor(
    private readonly bench: Bench,
    private readonly parents: Map<Block, Block>,
  ) {
    for (const element of bench.disturbed) {
      this.add(element);
      const home = closest(element, (above) => bench.pairing.hasTwin(above));
      if (home) this.#direct.add(this.#signatureOf(home));
    }
  }

  add(element: PageElement): void {
    for (const holder of [element, ...ancestorsOf(element)]) this.#within.add(this.#signatureOf(holder));
  }

  accountsFor({ block, property, neighbours = [] }: Offset): boolean {
    const parent = this.parents.get(block);
    if (parent && this.#direct.has(this.#signatureOf(parent.element))) return true;
    if (neighbours.some(({ element }) => this.#within.has(this.#signatureOf(element)))) return true;
    // What is in a box of another size has to flow in another way.
    for (let above = parent; above; above = this.parents.get(above)) {
      const { wanted, actual } = above;
      const isResized =
        property === 'margin-top' || property === 'height'
          ? above === parent &&
            above.pair &&
            Math.abs(actual.bottom - actual.top - wanted.bottom + wanted.top) > TOLERANCE
          : false;
      const isNarrowed = Math.abs(widthOf(actual) - widthOf(wanted)) > TOLERANCE;
      const outer = this.parents.get(above);
      if ((isResized || isNarrowed) && outer && this.#within.has(this.#signatureOf(outer.element))) return true;
    }
    return false;
  }

  #signatureOf(element: PageElement): number {
    return this.bench.pairing.contentsOf(element).signature;
  }
}

/** The sides of one margin or padding are one gap. */
function chargeCulprits(bench: Bench, offsets: Offset[]): void {
  const all = offsets.flatMap(({ block, culprits }) =>
    culprits.flatMap(withLikeSides).map((culprit) => ({ ...culprit, block })),
  );
  const familyOf = ({ property }: Culprit): string =>
    property.replace(/^(margin|padding)-.*/, '$1').replace(/^(row|column)-/, '');
  for (const group of groupBy(all, (culprit) => `${culprit.element.id} ${familyOf(culprit)}`).values()) {
    const [{ element, block }] = group;
    const blames = [...groupBy(group, ({ property }) => property).values()].map(([{ property, from, to }]) => ({
      property,
      from,
      to,
    }));
    const family = familyOf(group[0]);
    const isSeveral = blames.length > 1 && family !== 'gap';
    const show = (end: 'from' | 'to'): string => {
      const valueAt = (side: string): string =>
        blames.find(({ property }) => property === `${family}-${side}`)?.[end] ??
        element.style[`${family}-${side}` as Longhand];
      return isSeveral ? collapseSides(SIDES.map(valueAt) as Sides) : group[0][end];
    };
    const [current, target] = [show('from'), show('to')];
    bench.ledger.charge('layout', element, bench.width, boxProminence(element), {
      severity: 'major',
      role: roleOfBox(element, bench.actual),
      property: isSeveral || family === 'gap' ? family : group[0].property,
      current,
      target,
      identity: `${current}~${target}`,
      stated: { source: bench.sourceOf(block.element) },
      blames,
      // A variable for spacing has other users, for which it may be right.
      isWrongToken: true,
    });
  }
}

/** A side that shows no difference here, such as the padding beside a short line, is as wrong as one that does. */
function withLikeSides(culprit: Culprit): Culprit[] {
  const { element, model, property, from } = culprit;
  const family = /^(margin|padding)-/.exec(property)?.[1];
  const longhands = (
    family ? SIDES.map((side) => `${family}-${side}`) : property.endsWith('gap') ? ['row-gap', 'column-gap'] : []
  ) as Longhand[];
  const isAlike = (other: Longhand): boolean =>
    other !== property && from !== '0px' && element.style[other] === from && model?.style[other] === culprit.to;
  return [culprit, ...longhands.filter(isAlike).map((other) => ({ ...culprit, property: other }))];
}

function chargeOffset(bench: Bench, { block, property, current, target }: Offset): void {
  const { pairing, wanted } = bench;
  const { holder } = pairAt(block, 'top').actual;
  const { count } = pairing.contentsOf(block.element);
  const element = block.pair
    ? holder
    : (closest(holder, (above) => pairing.contentsOf(above).count >= count) ?? holder);
  const fault = structuralFault(bench, block.element, {
    severity: 'major',
    role: block.pair ? roleOf(block.pair.wanted, wanted) : roleOfBox(block.element, wanted),
    property,
    current,
    target,
    blames: [{ property, from: element.style[property] }],
  });
  bench.ledger.charge('layout', element, bench.width, boxProminence(element), fault);
}
