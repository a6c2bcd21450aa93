import { groupBy } from '../../model/collections.js';
import { parseShadow } from '../../values/shadow.js';
import { declaredValues } from '../interpret/declared.js';
import { type Json, toCss } from '../read/css-value.js';
import type { Statement, Warning } from '../statement.js';
import { slug } from '../words/pattern.js';
import { isChannels } from './colors.js';
import { isMeasure, isUnchecked, kindOf, kindOfMeasure, propertyOf, sizesInRem } from './kinds.js';
import { scalesLeftPartial } from './lost.js';
import { TokenValues } from './resolve.js';
import { type FileToken, textAt } from './token.js';
import { isDimension } from './unplaced.js';

/** A token's value, or one part of a composite that no one CSS value holds. */
interface Part {
  keys: string[];
  kind?: string;
  value: Json;
}

const KEYWORD = /^(none|auto|inherit|initial|unset|normal|currentcolor|(fit|min|max)-content)$|gradient\(/i;
/** Only the page could turn these into pixels. */
const OTHER_MEASURE = /^-?[\d.]+(ch|ex|r?lh|[sdl]?v(w|h|min|max)|fr|deg|dp|sp)$/;
const SCHEME = /^(light|dark)$/i;
const WEIGHTS = new Map(
  Object.entries({
    hairline: 100,
    ultralight: 200,
    book: 400,
    roman: 400,
    demibold: 600,
    ultrabold: 800,
    heavy: 900,
    extrablack: 950,
    ultrablack: 950,
  }),
);

interface TokenStatements {
  statements: Statement[];
  /** The scales that a token is missing from. */
  settings: Statement[];
  /** The lengths that only their names can place, and that no other token passes on. */
  dimensions: Statement[];
}

export function statementsOf(tokens: FileToken[], warnings: Warning[]): TokenStatements {
  const values = new TokenValues(tokens, warnings);
  const inRem = sizesInRem(tokens);
  const groups = groupBy(tokens, ({ id }) => id.replace(/[^.]*$/, ''));
  const isAmongShades = ({ id }: FileToken): boolean => (groups.get(id.replace(/[^.]*$/, ''))?.length ?? 0) > 2;
  const ramps = new Set(tokens.filter(({ id }) => /(light|dark)e(r|st)$/i.test(id)).map(stemOf));
  const lost: Statement[] = [];
  const dimensions = new Map<Statement, FileToken>();
  const statements = tokens.flatMap((token) => {
    const keys = token.keys.filter((key) => key !== '$root').slice(token.theme ? 1 : 0);
    const worked = values.of(token);
    if (!worked) {
      const kind = kindOf(token);
      const value = typeof token.value === 'string' ? token.value : '';
      if (!isUnchecked(kind)) lost.push({ ...statementOf({ keys, kind, value }, token), column: kind });
      return [];
    }
    const { value, origin } = worked;
    const css = toCss(value);
    const stated = kindOf(token) ?? kindOf(origin) ?? (isChannels(value) ? 'color' : undefined);
    const kind = (isMeasure(stated) && kindOfMeasure(token.id, css)) || stated;
    const isShade = SCHEME.test(keys.at(-1) ?? '') ? isAmongShades(token) : ramps.has(stemOf(token));
    const parts = partsOf({ keys, kind, value: inRem.has(origin) && /^-?[\d.]+$/.test(css) ? `${css}rem` : value });
    return parts.flatMap((part) => {
      const statement = { ...statementOf(part, token), isShade };
      const message = faultOf(statement.text, part);
      if (message) {
        warnings.push({ message, source: token.source });
        lost.push({ ...statement, column: part.kind });
        return [];
      }
      if (parts.length === 1 && isDimension(statement, isMeasure(kind))) dimensions.set(statement, token);
      return [statement];
    });
  });
  return {
    statements,
    settings: scalesLeftPartial(lost, statements),
    dimensions: [...dimensions].flatMap(([statement, token]) => (values.used.has(token) ? [] : [statement])),
  };
}

/** `blue` of `blueDarker`. */
function stemOf({ id }: FileToken): string {
  return slug(id).replace(/-(light|dark)(er|est)?$/, '');
}

function partsOf(part: Part): Part[] {
  const { keys, kind, value } = part;
  if (isUnchecked(kind)) return [];
  if (typeof value !== 'object' || toCss(value) || kind === 'color' || isMeasure(kind) || propertyOf(kind))
    return [part];
  return Object.entries(value)
    .filter(([key]) => key !== 'fontStyle')
    .flatMap(([key, inner]) =>
      partsOf({ keys: [...keys, key], kind: propertyOf(key) || isUnchecked(key) ? key : undefined, value: inner }),
    );
}

function statementOf(part: Part, { note, mark, theme, source, node }: FileToken): Statement {
  const { keys, kind, value } = part;
  const property = propertyOf(kind);
  const css = toCss(value, kind ?? keys.at(-1))
    .replace(/\s+/g, ' ')
    .replace(/^\+|(?<=^-?\d+)\.0+(?!\d)/, '')
    .trim();
  const isClearShadow = property === 'box-shadow' && parseShadow(css)?.length === 0;
  const text = property === 'font-weight' ? weightOf(css) : isClearShadow ? 'none' : css.slice(0, 3000);
  const syntax = textAt(node, 'codeSyntax', 'WEB') ?? textAt(node, '$extensions', 'com.figma.codeSyntax', 'WEB');
  return {
    path: keys.slice(0, -1),
    label: keys.at(-1) ?? '',
    column: isMeasure(kind) ? undefined : kind,
    text,
    note,
    origin: 'token-file',
    mark,
    theme,
    variable: /--[\w-]+/.exec(syntax ?? '')?.[0],
    declared: property && { property },
    source,
  };
}

function faultOf(text: string, { keys, kind, value }: Part): string | undefined {
  // A whole alias, or a variable, may be defined by another file of the design, which the later stages know.
  if (/^\{\p{L}[^{}\s:,]*\}$/u.test(text)) return undefined;
  const missing = /\{([^{}]+)\}|^\$([\w-]+\.[\w.-]+)$/.exec(text);
  if (missing) return `"${missing[1] ?? missing[2]}" is referred to, but not defined.`;
  const form = propertyOf(kind) ?? (kind === 'color' ? 'palette' : isMeasure(kind) ? 'spacing' : undefined);
  const isSound = !form || text.includes('var(') || KEYWORD.test(text) || (isMeasure(kind) && OTHER_MEASURE.test(text));
  if (isSound || declaredValues(text, form).length > 0) return undefined;
  return `The value of "${keys.join('.')}" can't be read: ${(text || JSON.stringify(value)).slice(0, 80)}`;
}

/** Figma names a face, such as "Bold Italic", and DTCG has more names for weights than CSS. */
function weightOf(text: string): string {
  const name = text.replace(/\b(italic|oblique)\b/i, '').trim() || (text && 'regular');
  return WEIGHTS.get(slug(name).replaceAll('-', ''))?.toString() ?? name;
}
