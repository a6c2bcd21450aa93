import type { Allowed, Design, Part, Stated, Style, Token, TokenGroup } from '../model/design.js';
import type { Location } from '../model/location.js';
import { parseColor } from '../values/color.js';
import { formatHex } from '../values/culori.js';
import { counted, formatLocation, type Palette, plain, someOf } from './text.js';

/** A name, what the design says of it, and where. */
type Row = [name: string, said: string, source?: Location];

const TITLES: Record<TokenGroup, string> = {
  color: 'Colors',
  fontFamily: 'Font families',
  fontSize: 'Font sizes',
  fontWeight: 'Font weights',
  lineHeight: 'Line heights',
  letterSpacing: 'Letter spacing',
  spacing: 'Spacing',
  radius: 'Radii',
  shadow: 'Shadows',
  duration: 'Durations',
  easing: 'Easings',
  breakpoint: 'Breakpoints',
};

/** All that was understood of a design, then its warnings, then the rules that can't be enforced. */
export function formatDesign(design: Design, palette: Palette): string {
  const { bold, dim, yellow } = palette;
  const show = (allowed: Allowed): string =>
    [...new Set(allowed.map((one) => formatStated(one, palette)))].join(' or ');
  const mainFile = design.tokens[0]?.source.file;
  const place = (source?: Location): string =>
    source?.file === mainFile ? `line ${source?.line}` : source ? formatLocation(source) : '';

  const table = ([title, rows]: [string, Row[]]): string[] => {
    const widest = (cell: (row: Row) => string): number =>
      rows.reduce((most, row) => Math.max(most, cell(row).length), 0);
    const [placeWidth, nameWidth] = [widest((row) => place(row[2])), widest(([name]) => plain(name, 32))];
    const lines = rows.map(
      ([name, said, source]) =>
        `  ${dim(place(source).padEnd(placeWidth))}  ${plain(name, 32).padEnd(nameWidth)}  ${said}`,
    );
    return rows.length > 0 ? [[bold(title), ...lines].join('\n')] : [];
  };
  const list = (title: string, lines: string[]): string[] => (lines.length > 0 ? [[title, ...lines].join('\n  ')] : []);

  const guesses = design.tokens.filter(({ certain }) => !certain).length;
  const summary = [
    `${bold(plain(design.name))}: ${counted(design.tokens.length, 'token')} from ${plain(mainFile ?? 'its text')}`,
    design.themes.length > 0 ? `Themes: ${plain(design.themes.join(', '))}` : '',
    dim('A value outside a whole scale is a major gap. Outside a partial list, it is minor and costs no score.'),
    guesses > 0 ? dim('A value marked ? was guessed from prose, and never blocks.') : '',
  ];
  return [
    summary.filter(Boolean).join('\n'),
    ...[...tokenTables(design, show), ...ruleTables(design, show)].flatMap(table),
    ...list(yellow(bold('Warnings')), design.warnings.map(formatWarning)),
    ...list(
      bold("Rules that can't be enforced"),
      design.unenforced.map(({ text, source }) => `${dim(place(source))}  ${plain(text)}`),
    ),
  ].join('\n\n');
}

export function formatWarning({ message, source }: Design['warnings'][number]): string {
  return (source ? `${formatLocation(source)}: ` : '') + plain(message, 400);
}

function formatStated({ value, range, theme, widths, certain }: Stated, palette: Palette): string {
  const text = plain(range ? formatRange(range) : value, 120);
  const screens = widths && (widths[0] > 0 ? `from ${widths[0]}px wide` : `up to ${widths[1]}px wide`);
  const conditions = [theme, screens].filter(Boolean).join(', ');
  return swatch(value, palette) + text + (certain ? '' : ' ?') + (conditions && palette.dim(` (${plain(conditions)})`));
}

function formatRange([low, high]: [string, string]): string {
  if (/^999\D*$/.test(high)) return `at least ${low}`;
  return /^0[a-z]*$/.test(low) ? `at most ${high}` : `${low} to ${high}`;
}

function swatch(value: string, { isColorSupported }: Palette): string {
  const color = isColorSupported && parseColor(value);
  const channels = color && color.alpha !== 0 ? formatHex(color).match(/\w\w/g) : undefined;
  return channels ? `\x1b[48;2;${channels.map((pair) => Number.parseInt(pair, 16)).join(';')}m  \x1b[49m ` : '';
}

type Show = (allowed: Allowed) => string;

/** Tokens of one name share a row, and so do the many text styles that have one family, weight or tracking. */
function tokenTables({ tokens, scales, library }: Design, show: Show): [string, Row[]][] {
  return Object.entries(TITLES).map(([group, title]) => {
    const byValue = /^(fontFamily|fontWeight|lineHeight|letterSpacing)$/.test(group);
    const rows = new Map<string, Token[]>();
    for (const token of tokens.filter((one) => one.group === group)) {
      const key = byValue
        ? `${show([token])} ${token.medium}`
        : `${token.name} ${token.source.file}:${token.source.line}`;
      if (!rows.get(key)?.push(token)) rows.set(key, [token]);
    }
    const toRow = (same: Token[]): Row => {
      const more = byValue && same.length > 1 ? ` +${same.length - 1}` : '';
      return [`${same[0]?.name}${more}`, `${show(same)}${formatSubject(same, library)}`, same[0]?.source];
    };
    return [
      `${title} (${scales[group as TokenGroup] === 'whole' ? 'a whole scale' : 'a partial list'})`,
      [...rows.values()].map(toRow),
    ];
  });
}

/** Nothing for a step of the scale. */
function formatSubject(same: Token[], library: Design['library']): string {
  const { medium, supplied, state } = same[0] ?? {};
  if (medium) return `  for ${medium}, not checked`;
  const subjects = same.every(({ subject }) => subject)
    ? someOf([...new Set(same.flatMap(({ subject }) => subject ?? []))])
    : '';
  return [
    subjects && `  for ${subjects}`,
    state && `  on ${state}`,
    supplied && `  from the ${library ? 'library' : 'stylesheet'}`,
  ]
    .filter(Boolean)
    .join('');
}

function ruleTables(design: Design, show: Show): [string, Row[]][] {
  const { roles, textStyles, components, parts, effectBans, layout, motion, responsive, accessibility, forbidden } =
    design;
  const rows = (named: Record<string, Stated | Allowed | undefined>): Row[] =>
    Object.entries(named).flatMap(([name, one]) => (one ? [[name, show([one].flat()), [one].flat()[0]?.source]] : []));
  const style = (properties: Style): string =>
    Object.entries(properties)
      .map(([property, allowed]) => `${property} ${show(allowed)}`)
      .join('; ');

  const rules = rows({
    'type ratio': design.typeRatio,
    'base unit': layout.baseUnit,
    'container width': layout.containerWidth,
    'grid columns': layout.gridColumns,
    'transition duration': motion.transition?.duration,
    'transition easing': motion.transition?.easing,
    'link duration': motion.linkTransition?.duration,
    'link easing': motion.linkTransition?.easing,
    animates: motion.animates,
    stagger: motion.stagger,
    'reduced motion': motion.reducedMotion,
    contrast: accessibility.contrast,
    'accepted below it': accessibility.contrastExceptions,
    'focus ring': accessibility.focusRing,
    'touch target': accessibility.targetSize,
  });
  const columns = responsive.columns.map(
    ({ below, columns: count, ...rest }): Row => [
      `below ${below}px`,
      show([{ ...rest, value: `at most ${counted(count, 'column')}` }]),
      rest.source,
    ],
  );
  const look = ({ name, selector = name, resting, states, source }: Part): Row[] => [
    [selector === name ? name : `${name} (${selector})`, style(resting), source],
    ...Object.entries(states).map(
      ([state, own]): Row => [`${name}:${state}`, style(own), Object.values(own)[0]?.[0]?.source],
    ),
  ];
  const effects = effectBans.map(
    ({ value, only, hasExceptions, source }): Row => [
      only ? `on ${only}` : 'anywhere',
      `any ${value}${hasExceptions ? ', with exceptions' : ''}`,
      source,
    ],
  );
  return [
    ['Color roles', rows(roles)],
    [
      'Text roles',
      textStyles.flatMap(({ name, role, parts: uses, style: own, source }): Row[] =>
        role || uses
          ? [
              [
                !role || name === role ? name : `${name} (${role})`,
                `${style(own)}${uses ? `  for ${uses.join(', ')}` : ''}`,
                source,
              ],
            ]
          : [],
      ),
    ],
    ['Components', components.flatMap(look)],
    ['Parts', parts.flatMap(look)],
    ['Layout, motion and accessibility', [...rules, ...columns]],
    [
      'Forbidden',
      [...forbidden.map((ban): Row => [ban.only ? `as ${ban.only}` : 'anywhere', show([ban]), ban.source]), ...effects],
    ],
  ];
}
