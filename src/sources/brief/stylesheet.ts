import type { Look, TypeStyle, Variant } from '../draft/draft.js';
import { type Kit, stepNear } from './complete.js';

type Declarations = Record<string, string | number | undefined>;

/** On a phone, a fixed heading larger than this leaves too few letters to a line. */
const LARGEST_ON_PHONE = 36;

/** The stylesheet of the template pages. Every value in it is the design's. */
export function stylesheetOf(kit: Kit): string {
  const { typography, components, touchTarget } = kit;
  const [{ duration, easing } = { duration: '0s', easing: 'ease' }] = kit.transitions ?? [];
  const space = (pixels: number): string => stepNear(pixels, kit);
  const line = '1px solid var(--hairline)';
  const shrunk = (['h1', 'h2'] as const).filter(
    (tag) => !typography[tag].fluidSize && Number.parseFloat(typography[tag].fontSize) > LARGEST_ON_PHONE,
  );

  return [
    rule(':root', Object.fromEntries(Object.entries(kit.colors).map(([name, css]) => [`--${name}`, css]))),
    rule('*', { 'box-sizing': 'border-box', margin: 0 }),
    rule('body', {
      'background-color': 'var(--canvas)',
      color: 'var(--ink)',
      ...type(typography.body),
      'overflow-wrap': 'break-word',
    }),
    rule('h1', { ...type(typography.h1), 'text-wrap': 'balance' }),
    rule('h2,\n.figure', type(typography.h2)),
    rule('h3,\n.brand', type(typography.h3)),
    rule('th,\nlabel', type(typography.label)),
    rule('a,\nbutton,\ninput', {
      'min-height': touchTarget,
      'transition-property': 'background-color, border-color, color',
      'transition-duration': duration,
      'transition-timing-function': easing,
    }),
    rule('a', { display: 'inline-flex', 'align-items': 'center', color: 'var(--link)' }),
    rule('button', { border: 0, cursor: 'pointer' }),
    rule('input', { width: '100%', border: 0, ...type(typography.body) }),
    rule('label', { display: 'grid', gap: space(8), 'max-width': '28rem' }),
    rule(':focus-visible', { outline: '3px solid var(--focus)', 'outline-offset': '2px' }),
    rule('table', { width: '100%', 'border-collapse': 'collapse' }),
    rule('th,\ntd', { padding: `${space(12)} ${space(4)}`, 'border-bottom': line, 'text-align': 'start' }),
    ...Object.entries(components).flatMap(([name, variant]) => componentRules(name, variant, kit)),
    rule('.badge', { 'justify-self': 'start' }),
    rule('.muted', { color: 'var(--ink-muted)' }),
    rule('.picture', { 'aspect-ratio': '4 / 3', 'background-color': 'var(--tint)' }),
    rule('.page', { 'max-width': kit.containerWidths?.[0], 'margin-inline': 'auto', 'padding-inline': space(20) }),
    rule('header,\nfooter', { 'justify-content': 'space-between', 'padding-block': space(16) }),
    rule('footer', { 'border-top': line }),
    rule('main', {
      display: 'grid',
      'grid-template-columns': 'minmax(0, 1fr)',
      gap: space(48),
      'padding-block': space(56),
    }),
    rule('.row', { display: 'flex', 'flex-wrap': 'wrap', 'align-items': 'center', gap: space(16) }),
    rule('.row > button', { 'align-self': 'stretch' }),
    rule('.stack', {
      display: 'grid',
      'grid-template-columns': 'minmax(0, 1fr)',
      'align-content': 'start',
      gap: space(16),
    }),
    rule('.stack > section + section', { 'margin-top': space(24) }),
    rule('.stack > p + h3', { 'margin-top': space(16) }),
    rule('nav.stack', { gap: space(4) }),
    rule('.stack > p', { 'max-width': '65ch' }),
    rule('.columns,\n.sidebar', {
      display: 'grid',
      'grid-template-columns': 'repeat(3, minmax(0, 1fr))',
      gap: space(24),
    }),
    rule('.sidebar', { 'grid-template-columns': 'minmax(0, 1fr) minmax(0, 3fr)' }),
    media(`width < ${kit.oneColumnBelow}`, [
      rule('.columns,\n.sidebar', { 'grid-template-columns': 'minmax(0, 1fr)' }),
      ...shrunk.map((tag) => rule(tag, { 'font-size': `${tag === 'h1' ? LARGEST_ON_PHONE : 28}px` })),
    ]),
    media('prefers-reduced-motion: reduce', [rule('a,\nbutton,\ninput', { transition: 'none' })]),
  ].join('\n');
}

function componentRules(name: string, { resting, hover, focus, active }: Variant, kit: Kit): string[] {
  const color = (css: string | undefined, likely: RegExp): string | undefined => {
    const names = Object.keys(kit.colors).filter((key) => kit.colors[key] === css);
    return names.length > 0 ? `var(--${names.find((key) => likely.test(key)) ?? names[0]})` : css;
  };
  const declarationsOf = (look: Look): Declarations => {
    const style = kit.typography[look.typography ?? ''];
    const edge = color(look.borderColor, /hairline|ink/);
    return {
      padding: look.padding,
      border: edge && `${look.borderWidth ?? resting.borderWidth ?? '1px'} solid ${edge}`,
      'border-radius': look.rounded,
      'outline-color': color(look.outlineColor, /focus/),
      'background-color': color(look.backgroundColor, /^(primary|surface|tint)/),
      'box-shadow': look.boxShadow,
      color: color(look.textColor, /^(on-|ink)/),
      ...(style && type(style)),
    };
  };
  const states = { '': resting, ':hover': hover, ':focus-visible': focus, ':active': active };
  return Object.entries(states).flatMap(([state, look]) =>
    look ? rule(`.${name}${state}`, declarationsOf(look)) : [],
  );
}

function type({ fontFamily, fontSize, fluidSize, fontWeight, lineHeight, letterSpacing }: TypeStyle): Declarations {
  return {
    // A brand's own face is seldom installed, and the browser's last resort is Times.
    'font-family': /(serif|monospace|cursive|system-ui)$/.test(fontFamily) ? fontFamily : `${fontFamily}, sans-serif`,
    'font-size': fluidSize ?? fontSize,
    'font-weight': fontWeight,
    'line-height': lineHeight ?? 'normal',
    'letter-spacing': letterSpacing ?? 'normal',
  };
}

function rule(selector: string, declarations: Declarations): string {
  const lines = Object.entries(declarations).flatMap(([property, value]) =>
    value === undefined ? [] : `  ${property}: ${value};\n`,
  );
  return `${selector} {\n${lines.join('')}}\n`;
}

function media(query: string, rules: string[]): string {
  return `@media (${query}) {\n${rules.join('\n').replace(/^(?=.)/gm, '  ')}}\n`;
}
