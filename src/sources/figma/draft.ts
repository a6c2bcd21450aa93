import type { EasingType, Node } from '@figma/rest-api-spec';
import { textRoleOf } from '../../design/words/names.js';
import { formatPixels } from '../../values/length.js';
import { formatMilliseconds } from '../../values/time.js';
import type { Draft } from '../draft/draft.js';
import { freeName, nameRadii, nameShadows, nameSpacing } from '../draft/names.js';
import { ascending, common, sift, tally, type Use } from '../draft/tally.js';
import { keyOf, nameOfStyle, typeNames } from '../draft/type.js';
import { paletteOf } from './colors.js';
import { componentsIn } from './components.js';
import {
  childrenOf,
  type FigmaFile,
  layersIn,
  paddingsOf,
  radiiOf,
  shadowOf,
  styleNameOf,
  textsIn,
  typeStyleOf,
} from './layers.js';
import type { Variables } from './variables.js';

const EASINGS: Partial<Record<EasingType, string>> = {
  LINEAR: 'linear',
  EASE_IN: 'ease-in',
  EASE_OUT: 'ease-out',
  EASE_IN_AND_OUT: 'ease-in-out',
};

/** Variables and shared styles keep their names. What they don't cover is taken from the layers. */
export function draftOfFile(file: FigmaFile, variables: Variables): Draft {
  const layers = [...layersIn(file.document)];
  const usesOf = (read: (node: Node) => (string | false | undefined)[]): Use[] =>
    layers.flatMap((node) => read(node).flatMap((value) => (value ? { value, by: node, weight: 1 } : [])));
  const lengths = (read: (node: Node) => number[]): Use[] =>
    usesOf((node) => read(node).map((pixels) => pixels > 0 && formatPixels(Math.round(pixels))));
  const orElse = (named: Record<string, string>, others: Record<string, string>): Record<string, string> =>
    Object.keys(named).length > 0 ? named : others;

  const typography = typographyOf(file);
  const components = componentsIn(layers, file, typography);
  const [columns] = tally(
    usesOf((node) =>
      ('layoutGrids' in node ? (node.layoutGrids ?? []) : []).map(
        ({ pattern, count }) => pattern === 'COLUMNS' && count >= 6 && String(count),
      ),
    ),
  );
  const durations = usesOf((node) => [
    'transitionDuration' in node && !!node.transitionDuration && formatMilliseconds(node.transitionDuration),
  ]);
  const easings = usesOf((node) => [
    'transitionEasing' in node && node.transitionEasing && EASINGS[node.transitionEasing],
  ]);
  return {
    name: file.name,
    description: 'Imported from Figma.',
    ...paletteOf(layers, file, variables, components),
    typography,
    rounded: orElse(variables.rounded, nameRadii(common(lengths(radiiOf), { most: 10 }))),
    spacing: orElse(
      variables.spacing,
      nameSpacing(
        common(
          lengths((node) => [...paddingsOf(node), ...gapOf(node)]),
          { most: 16 },
        ),
      ),
    ),
    shadows: nameShadows(
      common(
        usesOf((node) => [shadowOf(node)]),
        { most: 6 },
      ),
    ),
    components,
    gridColumns: columns && Number(columns.value),
    durations: ascending(common(durations, { most: 6 })),
    easings: common(easings, { most: 4 }),
  };
}

function gapOf(node: Node): number[] {
  if (paddingsOf(node).length === 0 || childrenOf(node).length < 2 || !('itemSpacing' in node)) return [];
  return node.primaryAxisAlignItems === 'SPACE_BETWEEN' ? [] : [node.itemSpacing ?? 0];
}

function typographyOf(file: FigmaFile): Draft['typography'] {
  const typography: Draft['typography'] = {};
  const texts = textsIn(file.document);
  for (const text of texts) {
    const name = styleNameOf(text, 'text', file);
    if (name && !text.style.isOverrideOverTextStyle && !Object.hasOwn(typography, name))
      typography[name] = typeStyleOf(text);
  }
  const hasRole = (role: RegExp): boolean => Object.keys(typography).some((name) => role.test(textRoleOf(name) ?? ''));
  const uses = texts.map((text) => {
    const style = typeStyleOf(text);
    return { value: keyOf(style), style, by: text, weight: text.characters.length };
  });
  const styles = sift(uses, {
    most: 12,
    isNeeded: (key) => !hasRole(/^h/) && isTitle(JSON.parse(key).fontSize),
  }).flatMap((one) => one.uses[0]?.style ?? []);
  const [body] = styles;
  if (body && !hasRole(/body/)) typography.body = body;
  // A design has no outline, so the largest styles are taken for its headings.
  const titles = hasRole(/^h/) ? [] : styles.filter((style) => style !== body && isTitle(style.fontSize));
  titles.sort((a, b) => Number.parseFloat(b.fontSize) - Number.parseFloat(a.fontSize));
  for (const [rank, style] of titles.entries())
    typography[freeName(typography, rank < 3 ? `h${rank + 1}` : 'title')] = style;
  for (const style of styles) nameOfStyle(style, typography, ...typeNames(style, body));
  return typography;
}

const isTitle = (fontSize: string): boolean => Number.parseFloat(fontSize) >= 20;
