import { memoize, memoizeWeakly } from '../../model/collections.js';
import { parseColor } from '../../values/color.js';
import type { InScript } from '../place.js';
import { compareValues } from '../styles/agreement.js';
import { spellsOut } from '../variables.js';
import { htmlTagOf, isComputed, type StyleEntry } from './outline.js';
import { cssOfNumber, keysFor, propertiesOfKey } from './style-keys.js';
import { type Mention, narrow, outlineOf, type Template } from './templates.js';

type Written = StyleEntry & Mention;

export interface EntryMention extends Mention, StyleEntry {
  /** `literal` has the very value. `name` has a word or a count that a library makes a value of. */
  fit: 'literal' | 'name' | 'computed';
}

const NAME = /^-?[a-z\d][\w.-]*$/i;
const WITH_UNIT = /^-?[\d.]+(px|r?em|v[wh]|m?s)$/;
const THEME_GROUPS: [property: RegExp, key: RegExp][] = [
  [/radius/, /radi(us|i)/i],
  [/padding|margin|gap/, /spac|padding|margin|gap/i],
  [/font-size/, /fontSize|font-size/i],
  [/font-family/, /font/i],
  [/font-weight/, /weight/i],
  [/line-height/, /line-?height/i],
  [/letter-spacing/, /letter-?spacing/i],
  [/shadow/, /shadow/i],
];

const entriesIn = memoizeWeakly((template: Template): Written[] =>
  outlineOf(template).entries.map((entry) => ({ ...entry, template })),
);

/** The style entries of a project. A file is parsed only once its text shows that it may hold what is asked for. */
export class EntryIndex {
  #byProperty = new Map<string, Written[]>();
  #inThemes = memoize(() =>
    this.#in(/theme|tokens|palette|createSystem|colou?rs/i).filter(({ holder }) => holder === 'theme'),
  );
  #constants = memoize((name: string) =>
    this.#in(new RegExp(`\\b${name}\\b`)).filter(
      ({ key, holder }) => key === name && /^(constant|object)$/.test(holder),
    ),
  );

  constructor(private readonly templates: Template[]) {}

  /** The entries that could have produced the declaration, on any element. */
  candidatesFor(lead: InScript): EntryMention[] {
    return this.#setting(lead).flatMap((entry) => {
      const fit = fitOf(entry, lead);
      return fit ? { ...entry, fit } : [];
    });
  }

  /** Where a theme spells the value out, or a constant that the entry `user` names. */
  definitionsFor({ blame }: InScript, user?: EntryMention): Written[] {
    const named: string[] = user?.template.text.slice(user.start, user.end).match(/\w+/g) ?? [];
    const group = parseColor(blame.from) ? /./ : THEME_GROUPS.find(([property]) => property.test(blame.property))?.[1];
    const inThemes = this.#inThemes(undefined).filter(({ path, key }) => group?.test([...path, key].join()));
    const all = [...inThemes, ...named.slice(-1).flatMap(this.#constants)];
    const holders = all.filter((entry) => spellsOut(cssOf(entry, blame.property), blame));
    return narrow(holders, ({ key }) => named.includes(key));
  }

  #setting({ declaration, blame, ...lead }: InScript): Written[] {
    const names = `${declaration.name}-${blame.property}`;
    const known = this.#byProperty.get(names);
    if (known) return known;
    const setsIt = memoize((property: string) => property === declaration.name || lead.setsIt(property));
    const keys = keysFor(names, setsIt).map((key) => key.replace(/\W/g, '.'));
    const entries = this.#in(new RegExp(`(?<![a-z])(${keys.join('|')})(?![a-z])`)).filter((entry) => {
      const isProp = entry.holder === 'prop' && !htmlTagOf(entry);
      return entry.holder !== 'theme' && entry.holder !== 'constant' && propertiesOfKey(entry.key, isProp).some(setsIt);
    });
    this.#byProperty.set(names, entries);
    return entries;
  }

  #in(sign: RegExp): Written[] {
    return this.templates.filter(({ text }) => sign.test(text)).flatMap(entriesIn);
  }
}

export function cssOf({ value }: StyleEntry, property: string): string {
  return typeof value === 'number' ? cssOfNumber(property, value) : value;
}

function fitOf(entry: StyleEntry, { declaration, blame }: InScript): EntryMention['fit'] | undefined {
  const css = cssOf(entry, blame.property);
  const isDeclared =
    compareValues(css, declaration.value, true) === 'same' && compareValues(declaration.value, css, true) === 'same';
  if (isDeclared || spellsOut(css, blame)) return 'literal';
  if (isComputed(entry)) return 'computed';
  const word = String(entry.value);
  return NAME.test(word) && !WITH_UNIT.test(word) ? 'name' : undefined;
}
