import { parseColor } from '../../values/color.js';
import { oklab } from '../../values/culori.js';
import type { Property } from '../interpret/property.js';
import { keysOf, SPREAD, Unknown, type Values } from '../read/values.js';
import { slug } from '../words/pattern.js';
import { type Entry, has, type Library, overrides, scale } from './library.js';

const PRESETS = 'blue|purple|cyan|green|magenta|pink|red|orange|yellow|volcano|geekblue|gold|lime';
const TOKENS: [RegExp, Property][] = [
  [new RegExp(`^(color|controlItemBg|controlOutline$)|^(${PRESETS})\\d*$`), 'palette'],
  [/^fontFamily/, 'font-family'],
  [/^fontSize/, 'font-size'],
  [/^fontWeight/, 'font-weight'],
  [/^lineHeight/, 'line-height'],
  [/^borderRadius/, 'border-radius'],
  [/^sizeUnit$/, 'unit'],
  [/^(padding|margin|controlPadding|size([A-Z]+)?$)/, 'spacing'],
  [/^boxShadow/, 'box-shadow'],
  [/^motionDuration/, 'duration'],
  [/^motionEase/, 'easing'],
  [/^screen[A-Z]+$/, 'breakpoint'],
];
/** The others are seeds, or belong to one container. `colorTextBase` is never painted as it is. */
const ROLES: Record<string, Entry['role']> = {
  colorPrimary: 'primary',
  colorText: 'text',
  colorTextHeading: 'heading',
  colorLink: 'link',
};

export const antd: Library = {
  name: 'antd',
  packages: /^antd(\/|$)/,
  fits: (theme) =>
    has(theme, 'algorithm') || keysOf(theme.token).some((key) => TOKENS.some(([pattern]) => pattern.test(key))),
  entries: (theme) => [
    ...[...scale(theme, ['token'], 'palette'), ...scale(theme, ['algorithm'], 'palette')].filter(
      ({ keys, value }) => value instanceof Unknown && (keys.length === 1 || keys[0] === 'algorithm'),
    ),
    ...keysOf(theme.token).flatMap((key) => {
      const property = key.startsWith(SPREAD) ? 'palette' : TOKENS.find(([pattern]) => pattern.test(key))?.[1];
      const [name, role] = [slug(key).replace(/^color-/, ''), ROLES[key] ?? 'none'];
      return property ? scale(theme, ['token', key], property).map((entry) => ({ ...entry, name, role })) : [];
    }),
    ...keysOf(theme.components).flatMap((name) =>
      overrides(theme, ['components', name], name).concat(
        keysOf((theme.components as Values)[name])
          .filter((key) => /^color[A-Z]/.test(key))
          .flatMap((key) => scale(theme, ['components', name, key], 'palette'))
          .map((entry) => ({ ...entry, name: slug(`${name} ${entry.name}`), subject: name, role: 'none' })),
      ),
    ),
  ],
  complete(theme, installed) {
    const found = installed<{ default: { getDesignToken?(theme: Values): Values } }>('antd/lib/theme');
    const token = found?.default.getDesignToken?.(theme);
    return token && { ...theme, token };
  },
  schemeOf({ token }) {
    const ground = parseColor(String((token as Values | undefined)?.colorBgBase));
    return ground && oklab(ground).l < 0.5 ? 'dark' : undefined;
  },
};
