import type { Block, MatchedLevel, MatchedStyles, RuleMatch } from '../capture/matched.js';
import type { SheetPosition } from '../model/capture.js';

export interface Declaration {
  name: string;
  value: string;
  important: boolean;
  origin: 'stylesheet' | 'style attribute' | 'attribute' | 'browser';
  /** The selector of its rule, after those of the rules that it is nested in. */
  selector: string;
  /** Which selectors of its own rule match. */
  matching?: number[];
  layer: string;
  position?: SheetPosition;
  /** How many ancestors up the element that it applies to is. */
  depth: number;
}

/** The longhands of each shorthand. */
export type Shorthands = Map<string, string[]>;

/** Tailwind registers its own custom properties as not inherited. */
const INHERITED = /^(--(?!tw-)|color$|font-|line-height|letter-spacing|white-space|overflow-wrap|fill$|stroke$)/;

/** The declarations that apply to an element and to each of its ancestors. */
export class Cascade {
  #levels: MatchedLevel[];
  #attributes: Block | undefined;
  #declarations: Declaration[][] = [];
  /** 1 for a pseudo-element, whose element is its first ancestor. */
  #elementLevel: number;

  constructor(
    matched: MatchedStyles,
    private readonly shorthands: Shorthands,
    pseudo?: string,
  ) {
    const ofPseudo = pseudo
      ? [{ matchedCSSRules: matched.pseudoElements?.find(({ pseudoType }) => `::${pseudoType}` === pseudo)?.matches }]
      : [];
    this.#levels = [...ofPseudo, matched, ...(matched.inherited ?? [])];
    this.#attributes = matched.attributesStyle;
    this.#elementLevel = ofPseudo.length;
  }

  /** The declaration that gives `property` its value, through inheritance, for the element `depth` ancestors up. */
  winner(property: string, depth = 0): Declaration | undefined {
    const names = namesFor(property);
    const setsIt = ({ name }: Declaration): boolean => this.#setsAny(name, names);
    for (let level = depth + (depth > 0 ? this.#elementLevel : 0); level < this.#levels.length; level++) {
      const strongest = strongestOf(this.#declarationsAt(level).filter(setsIt));
      const isPassedDown = strongest
        ? /^inherit$/i.test(strongest.value) || isUnset(strongest, property)
        : INHERITED.test(property);
      if (!isPassedDown) return strongest;
    }
    return undefined;
  }

  /** The page's own declaration for the element that only the winner beats. */
  runnerUp(property: string): Declaration | undefined {
    const winner = this.winner(property);
    const rivals = this.#declarationsAt(0).filter((one) => one !== winner && this.sets(one.name, property));
    return strongestOf(rivals.filter(({ origin }) => origin !== 'browser'));
  }

  /** Whether a declaration of `name` sets the longhand `property`. */
  sets(name: string, property: string): boolean {
    return this.#setsAny(name, namesFor(property));
  }

  /** Whether the page gives the element `depth` ancestors up this property, a shorthand of it or one of its longhands. */
  declares(property: string, depth: number): boolean {
    const names = [property, ...(this.shorthands.get(property) ?? [])].flatMap(namesFor);
    const levels = depth > 0 ? [depth + this.#elementLevel] : [0, this.#elementLevel];
    return levels.some((level) =>
      this.#declarationsAt(level).some(({ name, origin }) => origin !== 'browser' && this.#setsAny(name, names)),
    );
  }

  hasUtilities(): boolean {
    return this.#declarationsAt(0).some(({ layer }) => layer === 'utilities');
  }

  /** Where a missing declaration belongs: in the element's own rule or, if `mayInherit`, that of an ancestor. */
  ownRule(mayInherit = false): SheetPosition | undefined {
    return (mayInherit ? this.#levels : this.#levels.slice(0, 1)).map(particularRule).find(Boolean);
  }

  #setsAny(name: string, longhands: string[]): boolean {
    return longhands.includes(name) || (this.shorthands.get(name)?.some((one) => longhands.includes(one)) ?? false);
  }

  #declarationsAt(level: number): Declaration[] {
    const { inlineStyle, matchedCSSRules = [] } = this.#levels[level] ?? {};
    const depth = Math.max(0, level - this.#elementLevel);
    const fromRules = (isAuthors: boolean): Declaration[] =>
      matchedCSSRules
        .filter(({ rule }) => (rule.origin !== 'user-agent') === isAuthors)
        .flatMap((match) => declarationsOf(match.rule.style, isAuthors ? 'stylesheet' : 'browser', depth, match));
    this.#declarations[level] ??= [
      ...fromRules(false),
      ...declarationsOf(level === this.#elementLevel ? this.#attributes : undefined, 'attribute', depth),
      ...fromRules(true),
      ...declarationsOf(inlineStyle, 'style attribute', depth),
    ];
    return this.#declarations[level];
  }
}

/** The strongest rule that is about this element in particular, if possible one that applies at every width. */
function particularRule({ matchedCSSRules = [] }: MatchedLevel): SheetPosition | undefined {
  const particular = matchedCSSRules.filter(
    ({ rule }) =>
      rule.origin === 'regular' &&
      rule.selectorList.selectors.length <= 3 &&
      !rule.selectorList.text.startsWith('*') &&
      !rule.layers?.some(({ text }) => text === 'utilities'),
  );
  const { rule } = particular.findLast((match) => !match.rule.media?.length) ?? particular.at(-1) ?? {};
  const range = rule?.selectorList.selectors[0]?.range;
  return range && rule.style.styleSheetId
    ? { sheet: rule.style.styleSheetId, line: range.startLine, column: range.startColumn }
    : undefined;
}

function isUnset({ value }: Declaration, property: string): boolean {
  return (
    INHERITED.test(property) && (/^unset$/i.test(value) || (property === 'color' && /^currentcolor$/i.test(value)))
  );
}

/** `!important` turns the order of layers round, and a style attribute beats them all. */
function strongestOf(declarations: Declaration[]): Declaration | undefined {
  const important = declarations.filter((declaration) => declaration.important && declaration.origin !== 'browser');
  const last = important.at(-1);
  if (!last || last.origin === 'style attribute') return last ?? declarations.at(-1);
  return important.findLast(({ layer }) => layer === important[0]?.layer);
}

function declarationsOf(
  block: Block | undefined,
  origin: Declaration['origin'],
  depth: number,
  { rule, matchingSelectors }: Partial<RuleMatch> = {},
): Declaration[] {
  const live = block?.cssProperties.filter(({ disabled, parsedOk }) => !disabled && parsedOk !== false) ?? [];
  // After the declarations as written, the protocol lists the longhands that they come to.
  const written = live.some(({ range }) => range) ? live.filter(({ range }) => range) : live;
  return written.map(({ name, value, important, range }) => ({
    name: name.startsWith('--') ? name : name.toLowerCase(),
    value: value.replace(/\s*!\s*important\s*$/i, '').trim(),
    important: important ?? false,
    origin,
    selector: [...(rule?.nestingSelectors ?? []).toReversed(), rule?.selectorList.text ?? ''].join(' '),
    matching: matchingSelectors,
    layer: rule?.layers?.map(({ text }) => text).join(' in ') ?? '',
    position:
      range && block?.styleSheetId
        ? { sheet: block.styleSheetId, line: range.startLine, column: range.startColumn }
        : undefined,
    depth,
  }));
}

const LOGICAL_SIDES = { top: 'block-start', bottom: 'block-end', left: 'inline-start', right: 'inline-end' };
const LOGICAL_CORNERS = {
  'top-left': 'start-start',
  'top-right': 'start-end',
  'bottom-left': 'end-start',
  'bottom-right': 'end-end',
};
const LOGICAL_SIZES = { width: 'inline-size', height: 'block-size' };

/** The property, and its logical twin in a left-to-right page. */
function namesFor(property: string): string[] {
  if (property.startsWith('--')) return [property];
  if (property === 'white-space') return [property, 'text-wrap-mode'];
  const table = property.endsWith('radius')
    ? LOGICAL_CORNERS
    : /^(min-|max-)?(width|height)$/.test(property)
      ? LOGICAL_SIZES
      : LOGICAL_SIDES;
  return [
    property,
    ...Object.entries(table).flatMap(([physical, logical]) =>
      property.includes(physical) ? property.replace(physical, logical) : [],
    ),
  ];
}
