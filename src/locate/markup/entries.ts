import { minBy } from '../../model/collections.js';
import { parseColor } from '../../values/color.js';
import type { InScript } from '../place.js';
import { isShade, multiplesOf, type Writing, writingOfValue } from '../writing.js';
import { cssOf, type EntryMention } from './entry-index.js';
import type { ElementFacts } from './facts.js';
import { htmlTagOf, isComputed } from './outline.js';
import { propertiesOfKey } from './style-keys.js';
import { byContext, narrow } from './templates.js';

/** The entries that style this element, preferring literals to names and names to expressions. Several are a tie. */
export function entriesOn(
  all: EntryMention[],
  lead: InScript,
  facts: ElementFacts,
  isOfLibrary: boolean,
): EntryMention[] {
  const levelOf = (entry: EntryMention): number => levelAmongProps(entry, facts);
  const own = all.filter((entry) => belongsTo(entry, lead, facts, isOfLibrary));
  const fit = (['literal', 'name', 'computed'] as const).find((one) => own.some((entry) => entry.fit === one));
  const surest = own.filter((entry) => entry.fit === fit);
  const nearest = minBy(
    surest.map(levelOf).filter((level) => level >= 0),
    (level) => level,
  );
  const isAllThere = (entry: EntryMention): boolean =>
    entry.siblings.every((key) => facts.props?.[nearest ?? 0]?.includes(key) || isSet(key, lead));
  const hasAllInline = ({ siblings }: EntryMention): boolean =>
    facts.style.split(';').filter((one) => one.trim()).length === siblings.length;
  const isNamed = ({ tag, base }: EntryMention): boolean => base === facts.tag || isMarked(base ?? tag?.name, facts);
  const left = narrow(surest, (entry) => levelOf(entry) === nearest, isAllThere, isNamed);
  const most = Math.max(...left.map(({ siblings }) => siblings.length));
  return narrow(
    byContext(left, facts),
    hasAllInline,
    (one) => isAllThere(one) && one.holder !== 'prop' && one.siblings.length === most,
  );
}

function belongsTo(entry: EntryMention, lead: InScript, facts: ElementFacts, isOfLibrary: boolean): boolean {
  const { fit, holder, path } = entry;
  const { origin } = lead.declaration;
  const isInline = origin.endsWith('attribute');
  if (holder === 'styled' ? isInline : holder === 'style' && !isInline) return false;
  if (path.length === 0 && (htmlTagOf(entry) ?? facts.tag) !== facts.tag) return false;
  if (holder === 'prop' && htmlTagOf(entry)) return origin === 'attribute' && fit === 'literal';
  if (holder === 'styled')
    return fit !== 'name' && !(fit === 'computed' && isOfLibrary) && isOwnBlock(entry, lead, facts, isOfLibrary);

  const level = levelAmongProps(entry, facts);
  if (level >= 0) return level <= reachOf(entry);
  if (fit !== 'literal' || (holder === 'prop' && facts.props)) return false;
  // Any object may happen to have the value, so one that is not known to be a style can't explain a served stylesheet.
  if (holder === 'object' && lead.otherwise?.source && !isOfLibrary) return false;
  // The props don't show what a function in `sx` returns, but they show that there is one.
  const isRestyled = facts.props?.some((given) => given.some((word) => /^(sx|css|styles)$/.test(word))) ?? true;
  const isCount = holder === 'sx' && typeof entry.value === 'number' && isOfLibrary;
  return isInline || (!isCount && (isRestyled || !isOfLibrary) && isOwnBlock(entry, lead, facts, isOfLibrary));
}

/**
 * How many levels below its component an entry can apply. A count such as `py: 6` must not match a 6px further down.
 */
function reachOf({ fit, path, key, value }: EntryMention): number {
  if (path.length > 0 || (fit === 'literal' && typeof value === 'string')) return Number.POSITIVE_INFINITY;
  return /^(spacing|gutter)$/.test(key) ? 1 : 0;
}

export function writingOfEntry(entry: EntryMention, { blame }: InScript): Writing | undefined {
  const { fit, holder, key, value, template, start, end } = entry;
  if (fit === 'literal') return writingOfValue(cssOf(entry, blame.property), blame);
  const code = template.text.slice(start, end);
  const written = fit === 'name' ? String(value) : code;
  if (isShade(written) && parseColor(blame.from)) return { as: 'shade', name: written };
  const counts = fit === 'name' ? [written] : (/spacing\(([^)]*)/.exec(code)?.[1]?.split(',') ?? []);
  // A word such as `dimmed` leaves the value to the library, and so does `color={status}`.
  const isWord =
    fit === 'name' ? Number.isNaN(Number(value)) : holder === 'prop' && /^(color|size|radius|shadow)/.test(key);
  if (isWord) return { as: 'default' };
  return multiplesOf(counts.map(Number), blame, 4) ?? { as: 'token' };
}

/** How many ancestors up a component was given this entry, or -1. */
function levelAmongProps(entry: EntryMention, { props = [] }: ElementFacts): number {
  const words = isComputed(entry) ? entry.siblings : [entry.key, String(entry.value)];
  return props.findIndex((given) => words.every((word) => given.includes(word)));
}

/** A block is the element's if it is made from its tag or its component, and most of it is in effect there. */
function isOwnBlock(entry: EntryMention, lead: InScript, facts: ElementFacts, isOfLibrary: boolean): boolean {
  const { base, path, siblings, fit } = entry;
  const isOfTag = base !== undefined && /^[a-z]/.test(base);
  if (path.length === 0 && isOfTag && (isOfLibrary || (fit !== 'literal' && base !== facts.tag))) return false;
  const keys = siblings.filter((key) => /^[a-z][\w-]*$/i.test(key));
  return keys.filter((key) => isSet(key, lead)).length >= keys.length * (fit === 'literal' ? 0.6 : 1);
}

function isSet(key: string, { isDeclared }: InScript): boolean {
  return propertiesOfKey(key).some(isDeclared);
}

/** `CardContent` for the class `MuiCardContent-root`. */
function isMarked(component: string | undefined, { classes }: ElementFacts): boolean {
  const letters = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');
  return (
    component !== undefined &&
    /^[A-Z]/.test(component) &&
    classes.some((name) => letters(name).includes(letters(component)))
  );
}
