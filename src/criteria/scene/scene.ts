import type { Capture, View } from '../../model/capture.js';
import { groupBy } from '../../model/collections.js';
import type { Design, Token, TokenGroup } from '../../model/design.js';
import { type Color, parseColor } from '../../values/color.js';
import { toPixels } from '../../values/length.js';
import type { Setting } from '../compare/comparison.js';
import { type Instance, recognise } from '../identity/instances.js';
import { type Appearance, collectAppearances } from './appearances.js';
import { nearFluidToken } from './fluid.js';
import { paletteOf } from './palette.js';
import { type Canvas, findCanvas, inTheme, themeShown } from './theme.js';

/** A capture beside its design, with what several rules need worked out once. */
export interface Scene extends Setting {
  /** In the theme that the page shows. */
  design: Design;
  capture: Capture;
  widest: View;
  canvas?: Canvas;
  appearances: Appearance[];
  instances: Instance[];
  /** Components that must be on the page. */
  required: string[];
}

export function stageScene(fullDesign: Design, capture: Capture, required: string[] = []): Scene {
  const widest = capture.views.at(-1) as View;
  const blank = parseColor(capture.blankColor) as Color;
  const canvas = findCanvas(widest, blank);
  const design = inTheme(fullDesign, themeShown(fullDesign, canvas?.color));
  const byGroup = groupBy(design.tokens.map(withoutSpan), ({ group }) => group);
  const tokens = (group: TokenGroup): Token[] => byGroup.get(group) ?? [];

  const setting: Setting = { tokens, palette: paletteOf(tokens('color')), blank, rootFontSize: capture.rootFontSize };
  const appearances = collectAppearances(capture.views, nearFluidToken(design.tokens, capture, setting));
  const instances = recognise(appearances, design.components, setting);
  return { ...setting, design, capture, widest, canvas, appearances, instances, required };
}

/** "Sizes from 12 to 70px" says where a scale ends, not that all between is on it. */
function withoutSpan(token: Token): Token {
  const [low = 0, high = 0] = token.range?.map((end) => toPixels(end)) ?? [];
  return (token.group === 'fontSize' || token.group === 'spacing') && high > low * 2
    ? { ...token, range: undefined }
    : token;
}
