import type { Comparison } from '../../criteria/compare/comparison.js';
import { type Fault, withoutChanges } from '../../criteria/finding.js';
import { closest, subtreeOf } from '../../criteria/scene/elements.js';
import { isInPalette } from '../../criteria/scene/palette.js';
import { findCanvas } from '../../criteria/scene/theme.js';
import type { PageElement } from '../../model/capture.js';
import type { State } from '../../model/design.js';
import type { ComputedStyle, Longhand } from '../../model/style.js';
import { formatColor } from '../../values/color.js';
import type { Bench } from './bench.js';
import { roleOf } from './names.js';
import { type Part, partOf } from './parts.js';
import {
  BACKGROUND,
  EDGE_COLOR,
  EDGE_WIDTH,
  GRADIENT,
  OF_BOX,
  OF_ICON,
  OF_TEXT,
  type Property,
  TEXT_COLOR,
} from './properties.js';

/** A plain contradiction in one of these blocks, as it does where a DESIGN.md states the value. */
const ROLES_THAT_BLOCK = /^(canvas|h[1-6]|button|input|card|nav|footer)$/;
const PROPERTIES_THAT_BLOCK = /^(color|background-color|font-family|font-size|font-weight|border-radius)$/;
const OF_STATES = [TEXT_COLOR, BACKGROUND, EDGE_COLOR];

interface Deviation {
  property: Property;
  part: Part;
  comparison: Comparison;
  isSure: boolean;
  role?: string;
  state?: State;
}

/** Holds the colours, type and shape of each part to those of its counterpart. */
export function compareStyles(bench: Bench): void {
  const comparer = new StyleComparer(bench);
  const { wanted, pairing } = bench;
  comparer.compareCanvas();
  // What is missing earns nothing, so that no page gains by leaving out what it gets wrong.
  for (const part of pairing.unpaired([...wanted.parts, ...wanted.panels])) comparer.forfeit(part);
  for (const pair of pairing.pairs) comparer.compareParts(pair.wanted, pair.actual, pair.isSure);
  comparer.charge();
}

function propertiesOf({ kind, element }: Part): Property[] {
  if (kind === 'text') return OF_TEXT;
  if (kind === 'ornament' && element.text > 0) return [TEXT_COLOR];
  return kind === 'field' && element.text > 0 ? [...OF_TEXT, ...OF_BOX] : OF_BOX;
}

class StyleComparer {
  #deviations: Deviation[] = [];
  /** The values that are right somewhere on the page, with the elements that have them. */
  #sound = new Map<string, PageElement[]>();

  constructor(private readonly bench: Bench) {}

  forfeit(part: Part): void {
    if (this.bench.isExcused(part)) return;
    for (const { name, rule, read } of propertiesOf(part)) {
      const value = read(part.element.style);
      if (value !== 'none') this.bench.ledger.weigh(rule, `${name} ${value}`, part.prominence, 0);
    }
  }

  compareCanvas(): void {
    const { wanted, actual } = this.bench;
    const [due, found] = actual.root.parent ? [] : [wanted, actual].map(({ view, blank }) => findCanvas(view, blank));
    if (!due || !found) return;
    const part = { ...partOf('panel', due.element), prominence: 1200 };
    const styleOf = ({ element, color }: typeof due): ComputedStyle =>
      color ? { ...element.style, 'background-color': formatColor(color) } : element.style;
    // On the browser's white, a transparent canvas is as good as a white one, so the colours are those that show.
    for (const property of due.color && found.color ? [BACKGROUND] : [GRADIENT])
      this.#compare(property, part, styleOf(due), found.element, styleOf(found), { isSure: true, role: 'canvas' });
  }

  compareParts(wanted: Part, actual: Part, isSure: boolean): void {
    const [due, found] = [wanted.element, actual.element];
    const isStandIn = wanted.kind !== actual.kind && [wanted.kind, actual.kind].includes('picture');
    const shared = isStandIn ? [] : propertiesOf(wanted).filter((property) => propertiesOf(actual).includes(property));
    for (const property of shared) {
      // A line that only one of them has is one gap, that of its colour.
      if (property === EDGE_WIDTH && [due, found].some(({ style }) => EDGE_COLOR.read(style) === 'none')) continue;
      this.#compare(property, wanted, due.style, found, found.style, { isSure });
    }
    if (wanted.kind === 'text' && actual.kind === 'text') this.#compareLetters(wanted, actual, isSure);
    if (due.svg && found.svg) this.#compareIcons(wanted, found);
    for (const state of ['hover', 'focus', 'active'] as const) this.#compareState(wanted, found, state, shared, isSure);
  }

  charge(): void {
    const { bench } = this;
    const origins = new Map<string, Set<PageElement>>();
    for (const { property, part, comparison, isSure, state, role: known } of this.#deviations) {
      const { element, fit, current, target, blames } = comparison;
      const role = known ?? this.#roleOf(part, element);
      const key = `${property.name} ${property.read(element.style)}`;
      const sound = state ? [] : (this.#sound.get(key) ?? []);
      const originOf = (heir: PageElement): PageElement =>
        closest(
          heir,
          ({ parent }) => !parent || property.read(parent.style) !== property.read(heir.style),
        ) as PageElement;
      const isInherited = OF_TEXT.includes(property) && sound.length > 0 && originOf(element) !== element;
      if (isInherited && !origins.has(key)) origins.set(key, new Set(sound.map(originOf)));
      // To change the value where it comes from would spoil the text that rightly inherits it.
      const needsOwnRule = isInherited && origins.get(key)?.has(originOf(element));

      const blocks = isSure && ROLES_THAT_BLOCK.test(role) && PROPERTIES_THAT_BLOCK.test(property.name);
      const token =
        property.rule === 'color' && isInPalette(bench.standards.palette, target)
          ? bench.standards.palette(target)?.stated.name
          : undefined;
      const fault: Fault = {
        severity: fit === 'near' ? 'minor' : blocks ? 'blocker' : 'major',
        role,
        property: property.name,
        state,
        current,
        target,
        identity: `${current}~${target}`,
        stated: { name: token, source: bench.sourceOf(part.element) },
        blames: needsOwnRule ? withoutChanges(blames) : blames,
        isWrongToken: sound.length > 0 || comparison.isToken,
        note: needsOwnRule ? `it inherits this; give it a ${property.name} of its own` : undefined,
      };
      bench.ledger.charge(property.rule, element, bench.width, part.prominence, fault);
      if (property.takesRoom || property === EDGE_COLOR) bench.disturbed.add(part.element);
    }
  }

  /** A mock-up is often all divs, and then the page's markup says better what a thing is. */
  #roleOf(wanted: Part, actual: PageElement): string {
    const role = roleOf(wanted, this.bench.wanted);
    return /^(text|block)$/.test(role) ? roleOf(partOf(wanted.kind, actual), this.bench.actual) : role;
  }

  #compare(
    property: Property,
    part: Part,
    due: ComputedStyle,
    element: PageElement,
    style: ComputedStyle,
    facts: Pick<Deviation, 'isSure' | 'role' | 'state'>,
  ): void {
    const { ledger, standards, width } = this.bench;
    const [value, actual] = [property.read(due), property.read(style)];
    if (value === 'none' && actual === 'none') return;
    const isSame = value === actual || isScaledAlike(property, due, style);
    const stated = isSame ? undefined : { value, certain: true, source: this.bench.sourceOf(part.element) };
    const comparison = stated && property.compare({ element, style, width }, [stated], standards);
    if (comparison && comparison.fit !== 'exact') {
      this.#deviations.push({ property, part, comparison: withTargets(comparison, due), ...facts });
      return;
    }
    ledger.weigh(property.rule, `${property.name} ${value}`, part.prominence, 1);
    const key = `${property.name} ${actual}`;
    if (!facts.state) this.#sound.get(key)?.push(element) ?? this.#sound.set(key, [element]);
  }

  #compareLetters(wanted: Part, actual: Part, isSure: boolean): void {
    const due = this.bench.wanted.reading.copy.get(wanted.element.id);
    const found = this.bench.actual.reading.copy.get(actual.element.id);
    if (!due || !found) return;
    const shown = (copy: string, transform: string): string => (transform === 'uppercase' ? copy.toUpperCase() : copy);
    const showsAlike =
      isSure && shown(wanted.copy, due['text-transform']) === shown(actual.copy, found['text-transform']);
    for (const name of ['font-style', 'text-transform'] as const) {
      const [from, to] = [found[name], due[name]];
      if (from === to || (name === 'text-transform' && showsAlike && [from, to].includes('uppercase'))) continue;
      const stated = { value: to, certain: true, source: this.bench.sourceOf(wanted.element) };
      const blames = [{ property: name, from, to }];
      this.#deviations.push({
        property: { name, rule: 'type', takesRoom: true, read: () => from, compare: () => undefined },
        part: wanted,
        comparison: {
          element: actual.element,
          property: name,
          fit: 'off',
          current: from,
          target: to,
          stated,
          blames,
          isToken: false,
        },
        isSure,
      });
    }
  }

  #compareIcons(wanted: Part, actual: PageElement): void {
    const [due, found] = [wanted.element, actual].map((svg) =>
      subtreeOf(svg).find(({ tag, painted }) => painted && /^(path|circle|rect|line|poly|ellipse)/.test(tag)),
    );
    for (const property of OF_ICON)
      if (due && found) this.#compare(property, wanted, due.style, found, found.style, { isSure: false });
  }

  /** A mock-up that gives an element no state says nothing of it. */
  #compareState(wanted: Part, actual: PageElement, state: State, shared: Property[], isSure: boolean): void {
    const due = this.bench.wanted.reading.capture.states?.get(wanted.element.id);
    const { states } = this.bench.actual.reading.capture;
    const inState = due?.[state];
    if (!due || !inState || !states) return;
    // Where a wrapper has the state, the element's own can't tell what it then looks like.
    const found =
      states.get(actual.id)?.[state] ??
      (closest(actual, ({ id }) => states.get(id)?.[state] !== undefined) && wanted.kind === 'text'
        ? undefined
        : actual.style);
    const before = state === 'active' ? (due.hover ?? due.resting) : due.resting;
    for (const property of OF_STATES.filter((candidate) => shared.includes(candidate))) {
      if (found && property.read(inState) !== property.read(before))
        this.#compare(property, wanted, inState, actual, found, { isSure, state });
    }
  }
}

/** A line height in pixels or a tracking in ems is not wrong because the size is. */
function isScaledAlike({ name }: Property, due: ComputedStyle, style: ComputedStyle): boolean {
  if (name === 'line-height') return due[name] === style[name];
  const inEms = (given: ComputedStyle): number =>
    Number.parseFloat(given['letter-spacing']) / Number.parseFloat(given['font-size']);
  return name === 'letter-spacing' && Math.abs(inEms(due) - inEms(style)) < 0.001;
}

/** A longhand that a comparison has no value for gets the reference's. */
function withTargets(comparison: Comparison, due: ComputedStyle): Comparison {
  if (!/^(border-width|text-decoration-line)$/.test(comparison.property)) return comparison;
  const blames = comparison.blames.map((blame) => ({ ...blame, to: due[blame.property as Longhand] }));
  return { ...comparison, blames: blames.filter(({ from, to }) => from !== to) };
}
