import type { ComponentKind, State } from '../../model/design.js';
import { isData, type Statement } from '../statement.js';
import { cuesOf, isWeak } from '../words/cues.js';
import { ANY_STATE, kindOf, OTHER_STATE, PART, stateOf, subjectOf, VARIANT } from '../words/names.js';
import { countWords, slug } from '../words/pattern.js';

/** The component that a statement is about. */
export interface Owner {
  name: string;
  kind: ComponentKind;
  state?: State;
  /** The statement is about a piece of it, or about a state that can't be checked. */
  isAside: boolean;
}

const owners = new WeakMap<Statement, Owner | undefined>();

export function ownerOf(statement: Statement): Owner | undefined {
  if (!owners.has(statement)) owners.set(statement, findOwner(statement));
  return owners.get(statement);
}

function findOwner(statement: Statement): Owner | undefined {
  const { path, label, origin } = statement;
  if (label.startsWith('--')) return undefined;
  const section = path.findIndex((name) => cuesOf(name).includes('components'));
  if (origin === 'code' && /^[.a-z[]/.test(path.at(-1) ?? '') && /^[a-z-]+$/.test(label) && cuesOf(label).length > 0)
    return ofSelector(path.at(-1) ?? '', section >= 0);
  if (isData(statement)) return section >= 0 ? ofKeys(path.slice(section + 1), label) : undefined;

  // Without a "Components" title, a title such as "Buttons" will do, unless it is in a section on colours or type.
  const start = section >= 0 ? section + 1 : path.findIndex((name) => isControl(kindOf(name)) && countWords(name) <= 3);
  const isOtherTopic = section < 0 && path.slice(0, start + 1).some((name) => cuesOf(name).length > 0);
  return start < 0 || isOtherTopic ? undefined : ofTitles(path.slice(start), statement);
}

function isControl(kind: ComponentKind | undefined): boolean {
  return kind === 'button' || kind === 'card' || kind === 'input' || kind === 'badge';
}

/** Under "Buttons", the brackets of "Pill (Navigation)" say where that button is used. */
function kindUnder(outer: ComponentKind | undefined, title: string): ComponentKind | undefined {
  const kind = kindOf(title);
  const isPlace = isControl(outer) && (kind === 'nav' || kind === 'footer');
  return kindOf(isPlace ? title.replace(/\(.*/, '') : title) ?? outer;
}

function withoutState(name: string): string {
  return slug(
    slug(name)
      .replace(ANY_STATE, '')
      .replace(/-(default|rest|base|states?)$/, ''),
  );
}

/** `button-primary-hover`, or `button: { primary: { hover: … } }` */
function ofKeys(keys: string[], label: string): Owner | undefined {
  const written =
    keys.filter((key) => subjectOf(key) || stateOf(key) || kindOf(key)).join(' ') ||
    (keys.length === 0 ? label : keys.join(' '));
  const name = withoutState(written.replace(/\b(variants|typography)\b/gi, ''));
  const isPiece = keys.length > 0 && subjectOf(label) !== '' && !/^(typography|transition)$/i.test(label);
  // `tab-active` is the selected tab, which is a variant, while a button's "active" is its pressed state.
  const isSelected = stateOf(written) === 'active' && kindOf(name) !== 'button' && !/press/i.test(written);
  if (isSelected) return { name: slug(written), kind: 'other', isAside: isPiece };
  const state = stateOf(label) ?? stateOf(written);
  return name ? { name, kind: kindOf(name) ?? 'other', state, isAside: isPiece || OTHER_STATE.test(name) } : undefined;
}

function ofSelector(selector: string, inSection: boolean): Owner | undefined {
  const [first = ''] = selector.split(',');
  const name = slug(first.replace(/:.*/, ''));
  const kind = kindOf(name);
  if (!/^[.[]|^(button|input|nav|footer)\b/.test(first) || (!inSection && !isControl(kind))) return undefined;
  const isPiece =
    /[\s>+~]|::|__/.test(first.trim()) ||
    PART.test(name) ||
    OTHER_STATE.test(first) ||
    /(card|tile)-(?!primary|default)/.test(name);
  return {
    name,
    kind: isPiece ? 'other' : (kind ?? 'other'),
    state: stateOf(first.replace(/^[^:]*/, '')),
    isAside: isPiece,
  };
}

/** "Buttons" > "Primary" > "Background", or "Buttons" > "**Primary**: …" */
function ofTitles(titles: string[], { label, column = '', text }: Statement): Owner | undefined {
  const named = (name: string): boolean =>
    subjectOf(name) !== '' && !cuesOf(name).some((cue) => cue === 'motion' && !stateOf(name));
  const isTransposed = !named(label) && named(column) && cuesOf(column).length === 0;
  const own = isTransposed ? column : label;
  const isProperty = cuesOf(own).some((cue) => !isWeak(cue) || /^(text|font|shape)$/.test(cue));
  const listed = titles.length === 1 ? kindOf(titles[0] ?? '') : undefined;
  // What is listed under "Buttons" is a kind of button. What is listed under "Card" is mostly its contents.
  const isListed =
    isControl(listed) && !PART.test(own) && (listed === 'button' || listed === 'badge' || VARIANT.test(own));
  const isOutlined =
    listed === 'button' &&
    /outline/i.test(own) &&
    !stateOf(own) &&
    (column !== '' || /border|stroke|bg|background|text/i.test(text));
  // The "Badge" under "Pricing card" is that card's own.
  const isOfCard = kindOf(titles.at(-1) ?? '') === 'card' && kindOf(own) !== 'card' && countWords(own) === 1;
  const isNamedControl = isControl(kindOf(own)) && !isOfCard && !/^(label|placeholder|helper)/i.test(own);
  const isVariant = isOutlined || (named(own) && !isProperty && (isNamedControl || titles.length === 0 || isListed));
  const names = [...titles.filter(named), ...(isVariant ? [own] : [])];
  const written = names.at(-1);
  if (!written) return undefined;

  const sectionKind = names.reduce(kindUnder, undefined);
  const inherits = isControl(sectionKind) || kindOf(written) !== undefined;
  const kind = (inherits && sectionKind) || 'other';
  const variant = withoutState(written.replace(/^[\d.\s]+/, '').split(/[(&/:,—]/)[0] ?? '').replace(
    /(button|card|input|badge|link|tag|chip)s$/,
    '$1',
  );
  const name =
    kind === 'other' || (kindOf(variant) === kind && !/^cta|-cta$/.test(variant)) ? variant : `${kind}-${variant}`;
  const isAside =
    (named(own) && !isVariant && !/^shapes?$/i.test(own) && !/^(text|font)\b/i.test(own)) ||
    [...titles, label, column].some((one) => OTHER_STATE.test(one));
  const state = stateOf(column) ?? stateOf(label) ?? stateOf(titles.at(-1) ?? '');
  return variant ? { name, kind, state, isAside } : undefined;
}
