import { groupBy } from '../../model/collections.js';
import type { Property } from '../interpret/property.js';
import { at } from '../read/values.js';
import { cuesOf } from '../words/cues.js';
import { slug } from '../words/pattern.js';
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
const UNCHECKED =
  /^(opacity|boolean|asset|content|link|ratio|stroke-(style|float)|border-width|effect-float|(paragraph|word)-(spacing|indent)|text-(case|decoration|transform|content)|font-(stretch|variations?|variant))$/;

/** What the name of a `dimension` or a `number` says, where its single words would mislead. */
const MEASURES: [RegExp, string][] = [
  [/(^|-)(multiplier|factor|ratio|opacity|z-index|icon-size)(-|$)/, 'ratio'],
  // The room between two things, as in `top-to-text`.
  [/[a-z]-to-[a-z]/, 'spacing'],
  [/^((base|core|global|primitives?)-)?(sizes?|dimensions?|scale)-\d+(-\d+)?$/, 'spacing'],
];
const LEAST_PIXELS = 8;

export function propertyOf(kind: string | undefined): Property | undefined {
  return PROPERTIES.find(([pattern]) => pattern.test(slug(kind ?? '')))?.[1];
}

/** No check looks at such a value, and it would only be taken for something else. */
export function isUnchecked(kind: string | undefined): boolean {
  return UNCHECKED.test(slug(kind ?? ''));
}

export function isMeasure(kind: string | undefined): boolean {
  return kind === 'dimension' || kind === 'number';
}

/** The token's type, or what says more than that: Figma's scope, or its category in Style Dictionary 3. */
export function kindOf({ type, node, keys }: FileToken): string | undefined {
  const figma = at(node, '$extensions', 'com.figma.scopes') ?? at(node, '$extensions', 'com.figma', 'scopes');
  const scopes = [node.scopes ?? node.$scopes ?? figma ?? []].flat().map(String);
  const [scope, other] = scopes.filter((one) => one !== 'WIDTH_HEIGHT');
  if (!other && type !== 'color' && (propertyOf(scope) || isUnchecked(scope))) return scope;
  if (type) return type === 'float' ? 'number' : type;
  const [category, item = ''] = keys;
  if (category === 'size' && /^(font|text)$/.test(item) && !/height|weight|spacing/i.test(keys.join()))
    return 'fontSize';
  return category === 'time'
    ? 'duration'
    : category === 'asset' || (category === 'content' && item === 'icon')
      ? category
      : undefined;
}

/** The kind of a `dimension` or a `number`, where its name leaves no doubt. The later stages read the other names. */
export function kindOfMeasure(id: string, css: string): string | undefined {
  const named = MEASURES.find(([pattern]) => pattern.test(slug(id)))?.[1];
  const [cue] = cuesOf(id);
  if (named) return cue === 'lineHeight' ? undefined : named;
  return cue === 'spacing' && /\dv[wh]$/.test(css) ? 'spacing' : undefined;
}

/** Style Dictionary 3 gives no types. A bare size is in rem there, unless its group is plainly in pixels. */
export function sizesInRem(tokens: FileToken[]): Set<FileToken> {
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
