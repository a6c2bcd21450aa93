import { isComputed, type StyleEntry } from '../../../../locate/markup/outline.js';
import type { Token, TokenGroup } from '../../../../model/design.js';
import { toPixels } from '../../../../values/length.js';
import { isNearMiss } from '../doubts.js';
import { kindOf, sameValue } from '../kinds.js';
import type { Aim } from '../site.js';

/** How a script names a value of its theme: as a string, a number or an expression. */
export type ThemeName = { string: string } | { number: number } | { code: string };

/** Where an entry stands: the text of its top-level statement up to it. */
export interface Place {
  entry: StyleEntry;
  before: string;
}

type Namer = (aim: Aim, place: Place, tokens: Token[]) => ThemeName | undefined;

const GROUPS: [RegExp, TokenGroup][] = [
  [/radius$/, 'radius'],
  [/^(padding|margin)|gap$/, 'spacing'],
  [/^font-size$/, 'fontSize'],
  [/^font-weight$/, 'fontWeight'],
  [/^font-family$/, 'fontFamily'],
  [/^line-height$/, 'lineHeight'],
  [/^letter-spacing$/, 'letterSpacing'],
];
const TAKES_THEME = /\(\s*(\{[^{}()]*\btheme\b[^{}():]*\}|theme)[^()]*\)\s*=>|\btheme\s*=>|\btheme\s*=\s*useTheme\b/;
const MANTINE_VARIABLES: Record<string, string> = {
  colors: 'color',
  fontSizes: 'font-size',
  lineHeights: 'line-height',
};

/** By the names in `LIBRARIES`. */
const NAMERS: Record<string, Namer> = {
  MUI(aim, place, tokens) {
    const { holder, key: property, form } = place.entry;
    const isInSystem = isInSystemOf(place.entry);
    const key = statedShadeOf(keyOf(aim, tokens), aim, tokens);
    const multipleOf = (unit: string): number | undefined => {
      const base = tokens.find((token) => token.key === unit)?.value ?? '';
      const count = (toPixels(aim.to) ?? Number.NaN) / (toPixels(base) ?? Number.NaN);
      return Number.isInteger(count * 2) ? count : undefined;
    };
    const steps = groupOf(aim) === 'spacing' ? multipleOf('spacing') : undefined;
    if (isInSystem) {
      const number = steps ?? (property === 'borderRadius' ? multipleOf('shape.borderRadius') : undefined);
      const takesPath =
        /^(color|bgcolor|backgroundColor|border(Top|Right|Bottom|Left)?Color|font(Size|Weight|Family)|lineHeight)$/.test(
          property,
        );
      const string = takesPath ? key?.match(/^(?:palette|typography)\.(.+)/)?.[1] : undefined;
      return number !== undefined ? { number } : string ? { string } : undefined;
    }
    // A bare number is a length in an object, and not in a template.
    const unit = form === 'text' && key === 'shape.borderRadius' ? " + 'px'" : '';
    const code = steps === undefined ? key && `${pathTo('theme', key)}${unit}` : `theme.spacing(${steps})`;
    if (!code || /^components\./.test(key ?? '')) return undefined;
    if (form === 'text') return holder === 'styled' ? { code: `({ theme }) => ${code}` } : undefined;
    return TAKES_THEME.test(place.before) ? { code } : undefined;
  },
  Mantine(aim, { entry }, tokens) {
    const [, group, name] = keyOf(aim, tokens)?.match(/^(colors|spacing|radius|fontSizes|lineHeights)\.(.+)/) ?? [];
    if (!group || !name) return undefined;
    const variable = `var(--mantine-${MANTINE_VARIABLES[group] ?? group}-${name.replace('.', '-')})`;
    return { string: entry.holder === 'prop' && isInSystemOf(entry) ? name : variable };
  },
  'Chakra UI'(aim, { entry }, tokens) {
    const name = isInSystemOf(entry) && keyOf(aim, tokens)?.match(/^(?!textStyles)\w+\.(.+)/)?.[1];
    return name ? { string: name } : undefined;
  },
  'Ant Design'(aim, { entry, before }, tokens) {
    const key = keyOf(aim, tokens);
    const hasToken = /\{[^{}]*\btoken\b[^{}:]*\}\s*(=\s*(theme\.)?useToken\(|\)\s*=>)/.test(before);
    return hasToken && entry.form === 'script' && key?.startsWith('token.') ? { code: key } : undefined;
  },
};

/** The name that the library's theme has for the aim's target, in the form that this entry takes. */
export function themeNameFor(
  library: string | undefined,
  aim: Aim,
  place: Place,
  tokens: Token[],
): ThemeName | undefined {
  return library && !isComputed(place.entry) ? NAMERS[library]?.(aim, place, tokens) : undefined;
}

/** Whether a library reads the value, and may take a number for so many steps. */
export function isInSystemOf({ holder, tag }: StyleEntry): boolean {
  return holder === 'sx' || (holder === 'prop' && /^[A-Z]|\./.test(tag?.name ?? ''));
}

function groupOf(aim: Aim): TokenGroup | undefined {
  return kindOf(aim) === 'color' ? 'color' : GROUPS.find(([pattern]) => pattern.test(aim.property))?.[1];
}

/** The path of the aim's own token or, unless it is a colour, of any that has its value. */
function keyOf(aim: Aim, tokens: Token[]): string | undefined {
  const group = groupOf(aim);
  const fitting = tokens.filter((one) => one.key && one.group === group && sameValue(kindOf(aim), one.value, aim.to));
  return (
    fitting.find(({ name }) => name === aim.token) ?? fitting.find(({ subject }) => !subject && group !== 'color')
  )?.key;
}

/** MUI works out a `light` and a `dark` shade of each colour. One of those is chosen only for a near miss. */
function statedShadeOf(key: string | undefined, aim: Aim, tokens: Token[]): string | undefined {
  const main = key?.replace(/^(palette\.\w+)\.(light|dark)$/, '$1.main');
  const isStated = (path: string | undefined): boolean => tokens.some((one) => one.key === path && !one.supplied);
  return !isStated(key) && isStated(main) && !isNearMiss(aim) ? main : key;
}

function pathTo(object: string, key: string): string {
  return (
    object +
    key
      .split('.')
      .map((name) => (/^[a-z_]\w*$/i.test(name) ? `.${name}` : `[${/^\d+$/.test(name) ? name : JSON.stringify(name)}]`))
      .join('')
  );
}
