import { closest } from '../../criteria/scene/elements.js';
import type { PageElement } from '../../model/capture.js';
import { groupBy, memoize } from '../../model/collections.js';
import { assign } from './assign.js';
import { copyApart, lookApart, placeApart, sizeApart } from './likeness.js';
import { roleOf } from './names.js';
import type { Drawing, Part } from './parts.js';

const LOOSE_LIMIT = 0.58;

export interface Pair {
  wanted: Part;
  actual: Part;
  /** The copy agrees, so the two are surely the same thing. */
  isSure: boolean;
}

/** The paired parts within an element. Elements of the two pages with one signature hold the same content. */
interface Contents {
  signature: number;
  count: number;
  isSure: boolean;
}

/** Where a part stands among those that are paired already. */
interface Whereabouts {
  home: number;
  after: number;
  top: number;
}

type Reach = 'neighbour' | 'home' | 'anywhere';

const NOTHING: Contents = { signature: 0, count: 0, isSure: false };

/**
 * Which part of the page stands for which of the reference. Copy that occurs once on each side anchors the
 * rest, which leaves small assignment problems between the anchors.
 */
export class Pairing {
  readonly pairs: Pair[] = [];
  #pairOf = new Map<Part, Pair>();
  #marks = new Map<Pair, number>();
  #contents = new Map<PageElement, Contents>();
  #shared = new Set<number>();

  /** `known` has the pairs of wider screens, by element id. It is added to. */
  constructor(
    readonly wanted: Drawing,
    readonly actual: Drawing,
    known = new Map<number, number>(),
  ) {
    const byId = new Map(actual.parts.map((part) => [part.element.id, part]));
    for (const part of wanted.parts) {
      const other = byId.get(known.get(part.element.id) ?? -1);
      if (other && !this.pairOf(other)) this.join(part, other);
    }
    this.#anchor();
    for (const reach of ['neighbour', 'home', 'anywhere'] as const) this.#solve(reach, true);
    for (const reach of ['neighbour', 'home'] as const) this.#solve(reach, false);
    this.#tally();
    for (const pair of this.pairs) known.set(pair.wanted.element.id, pair.actual.element.id);
  }

  pairOf(part: Part): Pair | undefined {
    return this.#pairOf.get(part);
  }

  contentsOf(element: PageElement): Contents {
    return this.#contents.get(element) ?? NOTHING;
  }

  /** Whether an element of the other page holds the same content. */
  hasTwin(element: PageElement): boolean {
    return this.#shared.has(this.contentsOf(element).signature);
  }

  unpaired(parts: Part[]): Part[] {
    return parts.filter((part) => !this.#pairOf.has(part));
  }

  join(wanted: Part, actual: Part, isSure = wanted.key !== '' && wanted.key === actual.key): void {
    const pair = { wanted, actual, isSure };
    this.#marks.set(pair, scramble(this.pairs.push(pair)));
    this.#pairOf.set(wanted, pair).set(actual, pair);
  }

  #anchor(): void {
    const byCopy = ({ parts }: Drawing): Map<string, [Part, ...Part[]]> =>
      groupBy(this.unpaired(parts).filter(isTelling), ({ kind, key }) => `${kind} ${key}`);
    const actual = byCopy(this.actual);
    for (const [key, [part, twin]] of byCopy(this.wanted)) {
      const [other, otherTwin] = actual.get(key) ?? [];
      if (other && !twin && !otherTwin) this.join(part, other);
    }
  }

  #solve(reach: Reach, needsSameCopy: boolean): void {
    const isOpen = (part: Part): boolean =>
      !needsSameCopy || (reach === 'anywhere' ? isTelling(part) : part.key !== '');
    const [wanted = [], actual = []] = [this.wanted, this.actual].map(({ parts }) =>
      this.unpaired(parts).filter(isOpen),
    );
    if (wanted.length === 0 || actual.length === 0) return;
    this.#tally();
    const places = new Map([...this.#locate(this.wanted, reach), ...this.#locate(this.actual, reach)]);
    const placeOf = (part: Part): Whereabouts => places.get(part) as Whereabouts;
    const groupOf = (part: Part): string =>
      `${placeOf(part).home} ${placeOf(part).after} ${needsSameCopy ? part.key : ''}`;
    const [wantedRole, actualRole] = [
      memoize((part: Part) => roleOf(part, this.wanted)),
      memoize((part: Part) => roleOf(part, this.actual)),
    ];
    const costOf = (a: Part, b: Part): number => {
      if (a.kind !== b.kind && !(isDrawn(a) && isDrawn(b))) return 1;
      const isPlaced = a.kind !== 'ornament' && b.kind !== 'ornament';
      return (
        0.3 * (a.kind === 'text' ? copyApart(a, b) : isPlaced ? sizeApart(a.box, b.box) : 0.3) +
        0.3 * placeApart(a.box, b.box, placeOf(b).top - placeOf(a).top) +
        0.2 * lookApart(a, b) +
        0.15 * Number(wantedRole(a) !== actualRole(b))
      );
    };
    const candidates = groupBy(actual, groupOf);
    for (const [group, parts] of groupBy(wanted, groupOf))
      for (const [a, b] of assign(parts, candidates.get(group) ?? [], costOf, needsSameCopy ? 1 : LOOSE_LIMIT))
        this.join(a, b);
  }

  *#locate({ parts, root }: Drawing, reach: Reach): Generator<[Part, Whereabouts]> {
    let last: { mark: number; bottom: number } | undefined;
    for (const part of parts) {
      const pair = this.pairOf(part);
      if (pair) last = { mark: this.#marks.get(pair) ?? 0, bottom: part.box.bottom };
      if (pair) continue;
      const home = (reach !== 'anywhere' && closest(part.holder, (element) => this.hasTwin(element))) || root;
      const neighbour = reach === 'neighbour' ? last : undefined;
      const { signature } = this.contentsOf(home);
      yield [part, { home: signature, after: neighbour?.mark ?? 0, top: neighbour?.bottom ?? home.box.top }];
    }
  }

  #tally(): void {
    this.#contents.clear();
    const add = (element: PageElement, more: Contents): void => {
      const { signature, count, isSure } = this.contentsOf(element);
      this.#contents.set(element, {
        signature: signature + more.signature,
        count: count + more.count,
        isSure: isSure || more.isSure,
      });
    };
    for (const [{ wanted, actual, isSure }, signature] of this.#marks)
      for (const { holder } of [wanted, actual]) add(holder, { signature, count: 1, isSure });
    const [wanted, actual] = [this.wanted, this.actual].map(({ view }) => {
      const signatures = new Set<number>();
      for (const element of view.elements.toReversed()) {
        const contents = this.#contents.get(element);
        if (contents) signatures.add(contents.signature);
        if (contents && element.parent) add(element.parent, contents);
      }
      return signatures;
    });
    this.#shared = new Set([...(wanted ?? [])].filter((signature) => actual?.has(signature)));
  }
}

/** A number or a sign may turn up anywhere by chance. */
function isTelling({ key }: Part): boolean {
  return /\p{L}.*\p{L}/u.test(key);
}

/** A placeholder box stands for a photo, and a pseudo-element for a dot or an icon. */
function isDrawn({ kind, element }: Part): boolean {
  return kind === 'text' ? element.writing !== 'words' : kind !== 'field';
}

/** Sums of these differ for different sets of pairs, as sums of 1, 2, 3 would not. */
function scramble(count: number): number {
  const mixed = Math.imul(count ^ (count >>> 3), 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) + 1;
}
