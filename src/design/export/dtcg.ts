import type { Design, Token, TokenGroup } from '../../model/design.js';
import { alphaOf, formatColor, parseColor } from '../../values/color.js';
import { formatHex, oklch, rgb } from '../../values/culori.js';
import { toBezier } from '../../values/easing.js';
import { parseFamilies } from '../../values/font.js';
import { toPixels } from '../../values/length.js';
import { parseShadow } from '../../values/shadow.js';
import { toMilliseconds } from '../../values/time.js';
import { EXTENSION, GENERATED } from './marks.js';
import { uniquelyNamed } from './names.js';

interface Typed {
  $type: string;
  $value: unknown;
  /** The format can't hold the value itself, such as a `clamp()`, so `$value` is the nearest one. */
  isNearest?: boolean;
}

const DESKTOP = { viewportWidth: 1280 };

/** The tokens in the Design Tokens format 2025.10, by group. Each theme is a group of its own around those. */
export function toDesignTokens(design: Design): object {
  const tokens = uniquelyNamed(design.tokens);
  const groupsOf = (theme?: string): object => {
    const groups: Partial<Record<TokenGroup, Record<string, object>>> = {};
    for (const token of tokens.filter((one) => one.theme === theme)) {
      groups[token.group] = Object.assign(groups[token.group] ?? {}, { [token.name]: toToken(token) });
    }
    return groups;
  };
  const themes = design.themes.map((theme) => [theme, { $extensions: { [EXTENSION]: { theme } }, ...groupsOf(theme) }]);
  return {
    $schema: 'https://www.designtokens.org/schemas/2025.10/format.json',
    $description: `${GENERATED}, format 1.`,
    ...groupsOf(),
    ...Object.fromEntries(themes),
  };
}

function toToken(token: Token): object {
  const { isNearest, ...typed } = toTyped(token);
  const ours = { ...(isNearest && { css: token.value }), ...(!token.certain && { certain: false }) };
  return {
    ...typed,
    ...(token.description && { $description: token.description }),
    ...(Object.keys(ours).length > 0 && { $extensions: { [EXTENSION]: ours } }),
  };
}

function toTyped({ group, value }: Token): Typed {
  if (group === 'color') return { $type: 'color', $value: toColor(value), isNearest: !/^#(\w{3}){1,2}$/.test(value) };
  if (group === 'fontFamily') return { $type: 'fontFamily', $value: parseFamilies(value) };
  if (group === 'fontWeight') return { $type: 'fontWeight', $value: Number(value) };
  if (group === 'duration') return { $type: 'duration', $value: { value: toMilliseconds(value) ?? 0, unit: 'ms' } };
  if (group === 'shadow') return { $type: 'shadow', $value: toShadow(value), isNearest: true };
  if (group === 'easing') {
    return { $type: 'cubicBezier', $value: toBezier(value) ?? [0, 0, 1, 1], isNearest: !value.startsWith('cubic') };
  }
  if (group === 'lineHeight' && !/[a-z]$|\)$/.test(value.replace('normal', ''))) {
    return { $type: 'number', $value: Number(value) || 1.2, isNearest: value === 'normal' };
  }
  const [, number, unit] = /^(-?[\d.]+)(px|rem)$/.exec(value) ?? [];
  if (unit) return { $type: 'dimension', $value: { value: Number(number), unit } };
  return {
    $type: 'dimension',
    $value: pixels(toPixels(value, DESKTOP) ?? (value.endsWith('%') ? 9999 : 0)),
    isNearest: true,
  };
}

function pixels(value: number): object {
  return { value: round(value), unit: 'px' };
}

function round(number = 0): number {
  return Number(number.toFixed(4));
}

function toColor(css: string): object {
  const color = parseColor(css) ?? { mode: 'rgb', r: 0, g: 0, b: 0 };
  const [{ r, g, b }, { l, c, h }] = [rgb(color), oklch(color)];
  const isSrgb = color.mode !== 'oklch' && /^(#|rgba|transparent)/.test(formatColor(color));
  return {
    colorSpace: isSrgb ? 'srgb' : 'oklch',
    components: (isSrgb ? [r, g, b].map((channel) => Math.min(1, Math.max(0, channel))) : [l, c, h]).map(round),
    ...(alphaOf(color) < 1 && { alpha: round(alphaOf(color)) }),
    hex: formatHex(color),
  };
}

function toShadow(css: string): object[] {
  return (parseShadow(css) ?? []).map(({ inset, color, lengths: [x = 0, y = 0, blur = 0, spread = 0] }) => ({
    color: toColor(color ? formatColor(color) : 'black'),
    offsetX: pixels(x),
    offsetY: pixels(y),
    blur: pixels(blur),
    spread: pixels(spread),
    ...(inset && { inset }),
  }));
}
