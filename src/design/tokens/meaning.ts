import { groupBy } from '../../model/collections.js';
import { declaredValues } from '../interpret/declared.js';
import type { Property } from '../interpret/property.js';
import { type Json, toCss } from '../read/css-value.js';
import { at } from '../read/values.js';
import type { Statement, Warning } from '../statement.js';
import { slug } from '../words/pattern.js';
import { TokenValues } from './resolve.js';
import { type FileToken, textAt } from './token.js';

/** The types of DTCG and Tokens Studio, the parts of their text styles, and Figma's scopes, that name one property. */
const PROPERTIES: [RegExp, Property][] = [
  [/^font-famil(y|ies)$/, 'font-family'],
  [/^font-(weights?|style)$/, 'font-weight'],
  [/^font-sizes?$/, 'font-size'],
  [/^line-heights?$/, 'line-height'],
  [/^letter-spacings?$/, 'letter-spacing'],
  [/^(spacing|gap)$/, 'spacing'],
  [/^(border|corner)-radius$/, 'border-radius'],
  [/^(box-)?shadow$/, 'box-shadow'],
  [/^duration$/, 'duration'],
  [/^cubic-bezier$/, 'easing'],
];
/** What no check looks at. Such a value would only be taken for something else. */
const UNCHECKED =
  /^(opacity|boolean|asset|link|stroke-(style|float)|border-width|effect-float|(paragraph|word)-(spacing|indent)|text-(case|decoration|transform|content)|font-(stretch|variations?|variant))$/;
/** These say how a value looks, and leave what it is for to its name. */
const FORMS: Record<string, Property> = { color: 'palette', dimension: 'spacing', number: 'spacing' };
const KEYWORD = /^(none|auto|inherit|initial|unset|normal|currentcolor|(fit|min|max)-content)$|gradient\(/i;
const WEIGHTS: Record<string, string> = {
  hairline: '100',
  ultralight: '200',
  book: '400',
  roman: '400',
  demibold: '600',
  ultrabold: '800',
  heavy: '900',
  extrablack: '950',
  ultrablack: '950',
};
/** Style Dictionary 3 gives no types. A bare size is in rem there, unless its group is plainly in pixels. */
const LEAST_PIXELS = 8;

/** One statement for each token, and for each part of a composite that no one CSS value holds. */
export function statementsOf(tokens: FileToken[], warnings: Warning[]): Statement[] {
  const values = new TokenValues(tokens, warnings);
  const inRem = sizesInRem(tokens);
  return tokens.flatMap((token) => {
    const worked = values.of(token);
    if (!worked) return [];
    const { value, origin } = worked;
    const type = kindOf(token) ?? kindOf(origin);
    const isBareSize = inRem.has(origin) && /^-?[\d.]+$/.test(toCss(value));
    const keys = token.keys.filter((key) => key !== '$root').slice(token.theme ? 1 : 0);
    return partsOf(isBareSize ? `${value}rem` : value, keys, type).flatMap((part) =>
      statementOf(part, token, warnings),
    );
  });
}

interface Part {
  keys: string[];
  type?: string;
  value: Json;
}

function partsOf(value: Json, keys: string[], type: string | undefined): Part[] {
  if (UNCHECKED.test(slug(type ?? ''))) return [];
  const isSingle =
    typeof value !== 'object' || toCss(value, type ?? keys.at(-1)) || FORMS[type ?? ''] || propertyOf(type);
  if (isSingle) return [{ keys, type, value }];
  return Object.entries(value).flatMap(([key, part]) =>
    key === 'fontStyle'
      ? []
      : partsOf(part, [...keys, key], propertyOf(key) || UNCHECKED.test(slug(key)) ? key : undefined),
  );
}

function statementOf({ keys, type, value }: Part, token: FileToken, warnings: Warning[]): Statement[] {
  const { note, mark, theme, source, node } = token;
  const property = propertyOf(type);
  const css = toCss(value, type ?? keys.at(-1))
    .replace(/\s+/g, ' ')
    .trim();
  const text = property === 'font-weight' ? weightOf(css) : css;
  const missing = /\{([^{}]+)\}/.exec(text);
  const form = property ?? FORMS[type ?? ''];
  // A whole alias may still be defined by another file of the design, which the later stages know.
  const isLater = /^\{\p{L}[^{}\s:,]*\}$/u.test(text) || (!missing && text.includes('var('));
  if (
    !isLater &&
    (missing || (form && !KEYWORD.test(text) && declaredValues(text, form).length === 0 && !isOtherMeasure(text, type)))
  ) {
    const written = (text || JSON.stringify(value)).slice(0, 80);
    const message = missing
      ? `"${missing[1]}" is referred to, but not defined.`
      : `The value of "${keys.join('.')}" can't be read: ${written}`;
    warnings.push({ message, source });
    return [];
  }
  const variable = /--[\w-]+/.exec(
    textAt(node, 'codeSyntax', 'WEB') ?? textAt(node, '$extensions', 'com.figma.codeSyntax', 'WEB') ?? '',
  )?.[0];
  const declared = property && { property };
  const [path, label = ''] = [keys.slice(0, -1), keys.at(-1)];
  return [
    {
      path,
      label,
      column: type,
      text: text.slice(0, 3000),
      note,
      origin: 'token-file',
      mark,
      theme,
      variable,
      declared,
      source,
    },
  ];
}

/** Such as `65ch` or `100vh`, which only the page can turn into pixels. */
function isOtherMeasure(text: string, type: string | undefined): boolean {
  return type !== 'color' && /^-?[\d.]+(ch|ex|r?lh|[sdl]?v(w|h|min|max)|fr|deg|dp|sp)$/.test(text);
}

function propertyOf(type: string | undefined): Property | undefined {
  return PROPERTIES.find(([pattern]) => pattern.test(slug(type ?? '')))?.[1];
}

/** Figma's scopes say more than its types, and so does the place of a token in Style Dictionary 3. */
function kindOf({ type, node, keys }: FileToken): string | undefined {
  const scopes =
    node.scopes ??
    node.$scopes ??
    at(node, '$extensions', 'com.figma.scopes') ??
    at(node, '$extensions', 'com.figma', 'scopes');
  const telling =
    Array.isArray(scopes) && type !== 'color' ? scopes.map(String).filter((scope) => scope !== 'WIDTH_HEIGHT') : [];
  if (telling.length === 1 && (propertyOf(telling[0]) || UNCHECKED.test(slug(telling[0] ?? '')))) return telling[0];
  if (type) return type === 'float' ? 'number' : type;
  if (keys[0] === 'time') return 'duration';
  return keys[0] === 'size' &&
    /^(font|text)$/.test(keys[1] ?? '') &&
    !keys.some((key) => /height|weight|spacing/i.test(key))
    ? 'fontSize'
    : undefined;
}

function sizesInRem(tokens: FileToken[]): Set<FileToken> {
  const isSize = ({ keys, type, node, id }: FileToken): boolean =>
    !type &&
    'value' in node &&
    (textAt(node, 'attributes', 'category') ?? keys[0]) === 'size' &&
    !/line.?height|leading|weight|ratio|border.?width/i.test(id);
  const groups = groupBy(tokens.filter(isSize), ({ keys }) => (keys.length > 2 ? keys[1] : ''));
  return new Set(
    [...groups.values()].filter((group) => !group.some(({ value }) => Number(value) >= LEAST_PIXELS)).flat(),
  );
}

/** Figma names a face, such as "Bold Italic", and DTCG has more names for weights than CSS. */
function weightOf(text: string): string {
  const name = text.replace(/\b(italic|oblique)\b/i, '').trim() || (text && 'regular');
  const key = slug(name).replaceAll('-', '');
  return Object.hasOwn(WEIGHTS, key) ? String(WEIGHTS[key]) : name;
}
