import type { Node } from '@figma/rest-api-spec';
import { roleOfName } from '../../design/words/roles.js';
import type { Draft } from '../draft/draft.js';
import { colorsIn, isColourful, namePalette, type PaintUse } from '../draft/palette.js';
import { tally } from '../draft/tally.js';
import { colorsOf, type FigmaFile, paintsOf, screensIn, sizeOf, solidOf, styleNameOf } from './layers.js';
import type { Variables } from './variables.js';

/** Where no name gives a colour the role of primary, canvas or text, its use does. */
export function paletteOf(
  layers: Node[],
  file: FigmaFile,
  variables: Variables,
  components: Draft['components'],
): Pick<Draft, 'colors' | 'darkColors'> {
  const named = { ...variables.colors };
  const darkColors = { ...variables.darkColors };
  for (const node of layers) {
    for (const kind of ['fill', 'stroke'] as const) {
      const [name, css] = [styleNameOf(node, kind, file), solidOf(node, `${kind}s`)];
      if (name && css && !Object.hasOwn(named, name)) named[name] = css;
    }
  }
  // A screen that is drawn in the dark mode shows the same variables.
  const onlyDark = new Set(Object.values(darkColors).filter((css) => !Object.values(named).includes(css)));
  const uses = layers.flatMap(paintUses).filter(({ value }) => !onlyDark.has(value));
  const screens = screensIn(file.document).flatMap((node) => paintUses(node).filter(({ as }) => as === 'surface'));
  const fills = Object.entries(components).flatMap(
    ([name, { resting }]) => (/primary/.test(name) && resting.backgroundColor) || [],
  );
  const guesses = [
    ['primary', 'primary', fills[0] ?? tally(uses.filter(({ value }) => isColourful(value)))[0]?.value],
    ['canvas', 'canvas', tally(screens)[0]?.value],
    ['text', 'ink', tally(uses.filter(({ as }) => as === 'text'))[0]?.value],
  ];
  const roles: Draft['colors'] = {};
  for (const [role, name, css] of guesses) {
    if (!name || !css || Object.keys(named).some((other) => roleOfName(other) === role)) continue;
    const source = Object.keys(darkColors).find((key) => variables.colors[key] === css);
    roles[name] = css;
    if (source) darkColors[name] = darkColors[source] ?? css;
  }
  return { colors: namePalette(uses, { ...roles, ...named }, colorsIn(components)), darkColors };
}

function paintUses(node: Node): PaintUse[] {
  const { width, height } = sizeOf(node);
  const size = node.type === 'TEXT' ? node.characters.length * 4 : Math.min(300, Math.sqrt(width * height));
  const filled = node.type === 'TEXT' ? 'text' : 'children' in node || node.type === 'RECTANGLE' ? 'surface' : 'shape';
  const usesIn = (kind: 'fills' | 'strokes', as: PaintUse['as'], weight: number): PaintUse[] =>
    paintsOf(node, kind)
      .flatMap(colorsOf)
      .flatMap((value) => (value === 'transparent' ? [] : { value, as, by: node, weight }));
  return [...usesIn('fills', filled, size), ...usesIn('strokes', 'line', size / 8)];
}
