import { groupBy } from '../../model/collections.js';
import type { PartName, TextProperty, TextStyle } from '../../model/design.js';
import type { Fact } from '../interpret/fact.js';
import { nameOf } from '../interpret/naming.js';
import { isData, type Statement, unmarked } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { REMARKS, subjectOf, textRoleOf } from '../words/names.js';
import { namesOneThing, partsNamed, TITLE_PARTS } from '../words/parts.js';
import { slug } from '../words/pattern.js';
import { allow } from './components.js';
import { ownerOf } from './owner.js';
import { bearerOf, typeParts } from './subjects.js';

const TEXT_PROPERTY = /^(font-(family|size|weight)|line-height|letter-spacing)$/;

type Row = TextStyle & { isNormative: boolean };

/** The rows of the type scale. Where front matter has one, prose adds only the roles and the uses that it lacks. */
export function collectTextStyles(facts: Fact[], statements: Statement[]): TextStyle[] {
  const uses = groupBy(statements.filter(isUseKey), ({ path }) => slug(path.at(-1) ?? ''));
  const rows = new Map<string, Row>();
  for (const fact of facts.filter(({ property, state }) => TEXT_PROPERTY.test(property) && !state)) {
    const { property, stated, statement } = fact;
    const titles = bearerOf(fact)?.parts.filter((part) => TITLE_PARTS.includes(part)) ?? [];
    const name = styleName(fact) ?? titles[0];
    if (!name) continue;
    const isNormative = statement.origin === 'front-matter';
    const key = `${isNormative} ${isRow(statement) ? statement.source.line : ''} ${name}`;
    const role = textRoleOf(name);
    const row = rows.get(key) ?? { name, ...(role && { role }), style: {}, source: stated.source, isNormative };
    const described = isData(statement) ? uses.get(name)?.[0].text : statedUse(statement);
    addParts(row, [...titles, ...typeParts(name), ...usesIn(described ?? '')]);
    const textProperty = property as TextProperty;
    row.style[textProperty] = allow(row.style[textProperty], stated);
    rows.set(key, row);
  }

  const all = [...rows.values()];
  const normative = all.filter(({ isNormative, style }) => isNormative && style['font-size']);
  const described = groupBy(
    all.filter(({ isNormative }) => !isNormative),
    ({ name }) => name.replace(/^typography-/, ''),
  );
  for (const row of normative) for (const prose of described.get(row.name) ?? []) addTo(row, prose);
  const roles = new Set(normative.map(({ role }) => role?.replace(/h\d/, 'heading')));
  const names = new Set(normative.map(({ name }) => name));
  const kept = all.filter(
    ({ isNormative, role, parts, name }) =>
      isNormative ||
      normative.length === 0 ||
      (!names.has(name) && (role ? !roles.has(role.replace(/h\d/, 'heading')) : parts !== undefined)),
  );
  return foldPartial(kept.map(({ isNormative: _, ...style }) => style));
}

function addParts(row: Row, parts: PartName[] = []): void {
  if (parts.length > 0) row.parts = [...new Set([...(row.parts ?? []), ...parts])];
}

/** Prose says what a style of the front matter is for, and may give it further sizes after the one that it repeats. */
function addTo(row: Row, prose: Row): void {
  addParts(row, prose.parts);
  for (const size of prose.style['font-size']?.slice(1) ?? [])
    row.style['font-size'] = allow(row.style['font-size'], size);
}

function isUseKey({ path, label }: Statement): boolean {
  return path[0] === 'typography' && REMARKS.test(label);
}

/** The other cells of a row, or the words that follow a list item's values. */
function statedUse({ note, text, column }: Statement): string {
  return column === undefined ? (/(?:\)\s*:|\s[—–]\s)([^.]*)/.exec(unmarked(text))?.[1] ?? '') : (note ?? '');
}

/** A use such as "sections" or "footer" says where some text of this style stands, not that all text there has it. */
function usesIn(description: string): PartName[] {
  const hero: PartName[] = /(^|[,;]\s*)(the )?hero( tagline| only)?\s*($|[,;.])/i.test(description)
    ? ['hero-title']
    : [];
  const named = partsNamed(description).filter((part) => /title|link|lead|code/.test(part));
  const lowest = /\b(?:hero|h1)\s*(?:to|through|[–-])\s*h([2-6])\b/i.exec(description)?.[1];
  return [...hero, ...named, ...(lowest ? TITLE_PARTS.slice(0, lowest === '2' ? 2 : undefined) : [])];
}

function isRow({ column, label, origin }: Statement): boolean {
  return origin !== 'front-matter' && column !== undefined && subjectOf(label) !== '';
}

/** "Section headers > Heading (h2)" may stand among the components, and is a text style all the same. */
function isSectionHeading({ path, label }: Statement): boolean {
  const [outer = '', title = ''] = path.slice(-2);
  return !subjectOf(label) && /^h\d$/.test(textRoleOf(title) ?? '') && partsNamed(outer).includes('section-title');
}

function styleName({ statement, explicit, property }: Fact): string | undefined {
  const { path, label, column = '', origin } = statement;
  const isRemark = origin === 'prose' && isRow(statement) && (explicit || !/size|family/.test(property));
  if (origin === 'labelled' && isSectionHeading(statement)) return slug(path.at(-1) ?? '');
  if ((origin === 'prose' && !isRemark) || ownerOf(statement) || path[0] === 'parts') return undefined;
  if (statement.declared?.subject) return undefined;
  if (isData(statement)) return subjectOf(nameOf(statement)) || undefined;
  const topics = path.flatMap(cuesOf);
  if (topics.includes('responsive') || /principles|quick|prompt|guide|substitut/i.test(path.join(' ')))
    return undefined;
  if (!label || path.some((title) => namesOneThing(title) && !/hero/i.test(title))) return undefined;
  const parent = path.at(-1) ?? '';
  const name = [label, column].map(subjectOf).find(Boolean) ?? (textRoleOf(parent) ? subjectOf(parent) : '');
  return /^(scale|fallbacks?)$/.test(name) ? undefined : slug(name);
}

/** "Headings: Lora" is no style of its own beside sized headings. It is what they have where they are silent. */
function foldPartial(styles: TextStyle[]): TextStyle[] {
  const family = ({ role }: TextStyle): string => role?.replace(/h\d/, 'heading') ?? '';
  const sized = styles.filter(({ style, parts }) => style['font-size'] || parts);
  const sizedRoles = new Set(sized.map(family));
  const partial = styles.filter((one) => !sized.includes(one) && (one.role || one.style['font-family']));
  const defaults = new Map<string, TextStyle['style']['font-family']>();
  for (const one of partial.filter(({ role }) => role)) {
    for (const stated of one.style['font-family'] ?? [])
      defaults.set(
        family(one),
        allow(defaults.get(family(one)), { ...stated, certain: stated.certain && family(one) === 'body' }),
      );
  }
  const complete = (one: TextStyle): TextStyle => {
    const families = defaults.get(family(one));
    return families ? { ...one, style: { 'font-family': families, ...one.style } } : one;
  };
  return [...sized.map(complete), ...partial.filter((one) => !one.role || !sizedRoles.has(family(one)))];
}
