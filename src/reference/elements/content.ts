import { closest } from '../../criteria/scene/elements.js';
import type { Box, PageElement } from '../../model/capture.js';
import { groupBy, sumBy } from '../../model/collections.js';
import type { Severity } from '../../model/result.js';
import { heightOf, overlaps, union, widthOf } from '../../values/box.js';
import { type Bench, structuralFault } from './bench.js';
import { captionOf, quoted, roleOf, roleOfBox } from './names.js';
import type { Pair } from './pairing.js';
import type { Drawing, Part } from './parts.js';

const LONGEST_OUTLINE = 1500;
const ESSENTIAL = /^(h[1-6]|button|input|nav|footer|section|form)$/;
const TRIFLING = /^(icon|ornament|line|shape)$/;

/** Neighbouring parts that have no counterpart, and the outermost element that holds the first and no more. */
interface Block {
  element: PageElement;
  parts: [Part, ...Part[]];
  /** The last pair before it. */
  after?: Pair;
}

/** What is missing, extra, worded otherwise or in the wrong container. Returns the pairs that have strayed. */
export function compareContent(bench: Bench): Set<Pair> {
  const { wanted, actual, pairing, ledger, isExcused } = bench;
  for (const part of wanted.parts) {
    if (!pairing.pairOf(part) && isExcused(part)) continue;
    const credit = Number(pairing.pairOf(part) !== undefined);
    for (const rule of ['missing', 'order', 'nesting', 'extra', 'copy'] as const)
      ledger.weigh(rule, String(part.element.siblingGroup), part.prominence, credit);
  }
  for (const block of blocksOf(bench, wanted)) if (!block.parts.every(isExcused)) chargeMissing(bench, block);
  for (const block of blocksOf(bench, actual)) chargeExtra(bench, block);
  chargeLonePanels(bench);
  for (const pair of pairing.pairs) chargeCopy(bench, pair);
  return chargeStrays(bench);
}

function blocksOf({ pairing, disturbed }: Bench, { parts, root }: Drawing): Block[] {
  // On an empty page everything is missing, and it is named section by section.
  const isFrame = ({ tag, textWithin, children }: PageElement): boolean =>
    /^(body|main)$/.test(tag) ||
    (textWithin > root.textWithin * 0.6 && children.some((child) => heightOf(child.box) > 200));
  const isEmptied = (element?: PageElement): element is PageElement =>
    element !== undefined && element !== root && pairing.contentsOf(element).count === 0 && !isFrame(element);

  const blocks: Block[] = [];
  let after: Pair | undefined;
  for (const part of parts) {
    const pair = pairing.pairOf(part);
    after = pair ?? after;
    if (pair) continue;
    const element = closest(part.holder, (inner) => inner === root || !isEmptied(inner.parent)) ?? root;
    if (element.parent) disturbed.add(element.parent);
    const last = blocks.at(-1);
    const isLoose =
      last?.element === last?.parts[0].holder && element === part.holder && last?.element.parent === element.parent;
    if (last && (last.element === element || (isLoose && last.after === after))) last.parts.push(part);
    else blocks.push({ element, parts: [part], after });
  }
  return blocks;
}

function nameOf({ element, parts }: Block, drawing: Drawing): { role: string; title: string; severity: Severity } {
  const roles = parts.map((part) => roleOf(part, drawing));
  const isPanel = parts.length === 1 && element !== parts[0].holder && roles[0] === 'text';
  const role =
    parts.length === 1 && !isPanel
      ? (roles[0] as string)
      : element === parts[0].holder
        ? 'block'
        : roleOfBox(element, drawing);
  const lead = parts.find((_, index) => /^h\d/.test(roles[index] ?? '')) ?? parts.find(({ copy }) => copy) ?? parts[0];
  const extent = union(parts.map(({ box }) => box));
  const isSmall = Math.min(widthOf(extent), heightOf(extent)) <= 48 || parts.every(({ kind }) => kind === 'ornament');
  const isTrifling = isSmall && roles.every((name) => TRIFLING.test(name));
  const isEssential = [role, ...roles].some((name) => ESSENTIAL.test(name));
  return {
    role,
    title: lead.copy ? quoted(lead.copy) : `${Math.round(widthOf(extent))}×${Math.round(heightOf(extent))}px`,
    severity: isTrifling ? 'minor' : isEssential ? 'blocker' : 'major',
  };
}

function chargeMissing(bench: Bench, block: Block): void {
  const { wanted, actual, ledger, width } = bench;
  const { element, parts, after } = block;
  const { role, title, severity } = nameOf(block, wanted);
  const outline = parts
    .slice(0, 100)
    .map((part) => captionOf(part, wanted, 160))
    .join(', ');
  const place = after ? `after ${captionOf(after.wanted, wanted)}` : 'in the order of the reference';
  const note = `add ${place}: ${outline.length > LONGEST_OUTLINE ? `${outline.slice(0, LONGEST_OUTLINE)}…` : outline}`;
  const fault = structuralFault(bench, element, { severity, role, current: 'missing', target: title, note });
  const body = actual.root.children.find(({ tag, pseudo }) => tag === 'body' && !pseudo);
  ledger.charge('missing', after?.actual.holder ?? body ?? actual.root, width, 0, fault);
}

function chargeExtra({ actual, ledger, width }: Bench, block: Block): void {
  const { role, title, severity } = nameOf(block, actual);
  ledger.charge(
    'extra',
    block.element,
    width,
    sumBy(block.parts, ({ prominence }) => prominence),
    {
      severity: severity === 'minor' ? severity : 'major',
      role,
      property: '',
      current: title,
      target: 'not in the reference',
      identity: 'extra',
      blames: [],
    },
  );
}

/** The content is on both pages, but only one has a card or band around it. */
function chargeLonePanels(bench: Bench): void {
  const { wanted, actual, pairing, ledger, width, disturbed } = bench;
  const loneIn = ({ panels }: Drawing): Part[] =>
    pairing.unpaired(panels).filter(({ element }) => pairing.contentsOf(element).count > 0);
  for (const panel of loneIn(actual)) {
    disturbed.add(panel.element);
    chargeExtra(bench, { element: panel.element, parts: [panel] });
  }
  const lone = new Set(loneIn(wanted).map(({ element }) => element));
  if (lone.size === 0) return;
  for (const [element, [first]] of groupBy(pairing.pairs, (pair) =>
    closest(pair.wanted.holder, (above) => lone.has(above)),
  )) {
    if (!element) continue;
    disturbed.add(element);
    const target = `a fill or frame around ${captionOf(first.wanted, wanted)}`;
    const fault = structuralFault(bench, element, {
      severity: 'major',
      role: roleOfBox(element, wanted),
      current: 'missing',
      target,
    });
    ledger.charge('missing', first.actual.holder, width, 0, fault);
  }
}

function chargeCopy(bench: Bench, { wanted, actual }: Pair): void {
  if (wanted.key === actual.key || wanted.kind !== actual.kind || wanted.kind === 'picture') return;
  bench.disturbed.add(wanted.holder);
  const role = roleOf(wanted, bench.wanted);
  const severity = ESSENTIAL.test(role) ? 'major' : 'minor';
  const fault = structuralFault(bench, wanted.holder, {
    severity,
    role,
    current: quoted(actual.copy, 160),
    target: quoted(wanted.copy, 160),
  });
  bench.ledger.charge('copy', actual.holder, bench.width, wanted.prominence, fault);
}

/** Nesting is what a person sees: a part that still lies on its card is in it, wherever the markup has it. */
function chargeStrays(bench: Bench): Set<Pair> {
  const { pairing, ledger, width, disturbed } = bench;
  const panels = pairing.pairs.filter(({ wanted, actual }) => wanted.kind === 'panel' && actual.kind === 'panel');
  const panelOf = new Map(
    panels.flatMap((pair) => [pair.wanted, pair.actual].map(({ element }) => [element, pair] as const)),
  );
  const around = ({ holder }: Part): Pair | undefined =>
    panelOf.get(closest(holder, (above) => panelOf.has(above)) as PageElement);
  const liesOn = (inner: Box, outer?: Box): boolean => outer !== undefined && overlaps(inner, outer, 1);

  const strays = new Set<Pair>();
  for (const pair of pairing.pairs) {
    if (pair.wanted.kind === 'panel' || !pair.isSure) continue;
    const [due, found] = [around(pair.wanted), around(pair.actual)];
    if (due === found) continue;
    const hasLeft = due && liesOn(pair.wanted.box, due.wanted.box) && !liesOn(pair.actual.box, due.actual.box);
    const hasEntered = found && liesOn(pair.actual.box, found.actual.box) && !liesOn(pair.wanted.box, found.wanted.box);
    const panel = hasLeft ? due : hasEntered ? found : undefined;
    if (!panel) continue;
    strays.add(pair);
    for (const element of [panel.wanted.element, pair.wanted.holder, pair.actual.holder]) disturbed.add(element);
    const role = roleOf(panel.wanted, bench.wanted);
    const [current, target] = (hasLeft ? ['outside', 'inside'] : ['inside', 'outside']) as [string, string];
    const fault = {
      severity: 'major',
      role,
      current: `${captionOf(pair.wanted, bench.wanted)} ${current}`,
      target,
    } as const;
    ledger.charge(
      'nesting',
      pair.actual.holder,
      width,
      pair.wanted.prominence,
      structuralFault(bench, panel.wanted.element, fault),
    );
  }
  return strays;
}
