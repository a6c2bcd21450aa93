import type { TextProperty, TextStyle } from '../../model/design.js';
import type { Fact } from '../interpret/fact.js';
import { nameOf } from '../interpret/naming.js';
import { isData, type Statement } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { subjectOf, textRoleOf } from '../words/names.js';
import { slug } from '../words/pattern.js';
import { allow } from './components.js';
import { ownerOf } from './owner.js';

const TEXT_PROPERTY = /^(font-(family|size|weight)|line-height|letter-spacing)$/;

/** The rows of the type scale. Where front matter has one, prose adds only the roles that it lacks. */
export function collectTextStyles(facts: Fact[]): TextStyle[] {
  const styles = new Map<string, TextStyle & { isNormative: boolean }>();
  for (const { property, stated, statement } of facts) {
    const name = TEXT_PROPERTY.test(property) && styleName(statement);
    if (!name) continue;
    const key = `${statement.origin === 'front-matter'} ${isRow(statement) ? statement.source.line : ''} ${name}`;
    const role = textRoleOf(name);
    const entry = styles.get(key) ?? {
      name,
      ...(role && { role }),
      style: {},
      source: stated.source,
      isNormative: statement.origin === 'front-matter',
    };
    const textProperty = property as TextProperty;
    entry.style[textProperty] = allow(entry.style[textProperty], stated);
    styles.set(key, entry);
  }

  const all = [...styles.values()];
  const normative = all.filter(({ isNormative, style }) => isNormative && style['font-size']);
  const roles = new Set(normative.map(({ role }) => role?.replace(/h\d/, 'heading')));
  const kept = all.filter(
    ({ isNormative, role }) =>
      isNormative || normative.length === 0 || (role && !roles.has(role.replace(/h\d/, 'heading'))),
  );
  return foldPartial(kept.map(({ isNormative: _, ...style }) => style));
}

function isRow({ column, label, origin }: Statement): boolean {
  return origin === 'labelled' && column !== undefined && subjectOf(label) !== '';
}

function styleName(statement: Statement): string | undefined {
  const { path, label, column = '', origin } = statement;
  if (origin === 'prose' || ownerOf(statement)) return undefined;
  if (isData(statement)) return subjectOf(nameOf(statement)) || undefined;
  const topics = path.flatMap(cuesOf);
  if (topics.includes('responsive') || /principles|quick|prompt|guide|substitut/i.test(path.join(' ')))
    return undefined;
  if (!label) return undefined;
  const parent = path.at(-1) ?? '';
  const name = [label, column].map(subjectOf).find(Boolean) ?? (textRoleOf(parent) ? subjectOf(parent) : '');
  return /^(scale|fallbacks?)$/.test(name) ? undefined : slug(name);
}

/** "Headings: Lora" is no style of its own beside sized headings. It is what they have where they are silent. */
function foldPartial(styles: TextStyle[]): TextStyle[] {
  const family = ({ role }: TextStyle): string => role?.replace(/h\d/, 'heading') ?? '';
  const sized = styles.filter(({ style }) => style['font-size']);
  const sizedRoles = new Set(sized.map(family));
  const partial = styles.filter((one) => !one.style['font-size'] && one.role);
  const defaults = new Map<string, TextStyle['style']['font-family']>();
  for (const one of partial) {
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
  return [...sized.map(complete), ...partial.filter((one) => !sizedRoles.has(family(one)))];
}
