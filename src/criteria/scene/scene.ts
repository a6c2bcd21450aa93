import type { Capture, PageElement, View } from '../../model/capture.js';
import { groupBy } from '../../model/collections.js';
import type { Design, Token, TokenGroup } from '../../model/design.js';
import { type Color, parseColor } from '../../values/color.js';
import { toPixels } from '../../values/length.js';
import type { Standards } from '../compare/comparison.js';
import { type Instance, recognise } from '../identity/instances.js';
import { type Appearance, collectAppearances } from './appearances.js';
import { headingLevelOf } from './elements.js';
import { nearFluidToken } from './fluid.js';
import { displayColor, paletteOf } from './palette.js';
import { staleFiles, withoutFiles } from './stale-files.js';
import {
  type Canvas,
  findCanvas,
  inTheme,
  themeLeftOpen,
  themeShown,
  withoutColors,
  withoutOtherLook,
} from './theme.js';

/** A capture beside its design, with what several rules need worked out once. */
export interface Scene extends Standards {
  /** In the theme that the page shows. */
  design: Design;
  capture: Capture;
  widest: View;
  canvas?: Canvas;
  /** The theme that the page shows, if the design has no colours for it. */
  openTheme?: string;
  /** The token stylesheets that the page is not held to. */
  stale: string[];
  appearances: Appearance[];
  instances: Instance[];
  /** Components that must be on the page. */
  required: string[];
}

export function stageScene(asRead: Design, capture: Capture, required: string[] = []): Scene {
  const stale = staleFiles(asRead, capture);
  const fullDesign = withoutFiles(asRead, stale);
  const widest = capture.views.at(-1) as View;
  const blank = parseColor(capture.blankColor) as Color;
  const canvas = findCanvas(widest, blank);
  const openTheme = themeLeftOpen(fullDesign, capture, canvas?.ground);
  const theme = (!openTheme && capture.theme) || themeShown(fullDesign, canvas?.ground);
  const themed = inTheme(openTheme ? withoutColors(fullDesign) : fullDesign, theme);
  const shown = capture.theme || capture.followsColorScheme ? withoutOtherLook(themed, theme) : themed;
  // A light page may have a dark band, in the dark theme's colours.
  const ofAnyTheme = fullDesign.tokens
    .filter(({ group, theme }) => group === 'color' && theme)
    .map(({ value }) => displayColor(value));
  const design = { ...shown, mentions: [...shown.mentions, ...ofAnyTheme] };
  const byGroup = groupBy(design.tokens.filter(({ medium }) => !medium).map(asStep), ({ group }) => group);
  const tokens = (group: TokenGroup): Token[] => byGroup.get(group) ?? [];

  const standards: Standards = {
    tokens,
    isWhole: (group) => design.scales[group] !== 'partial',
    palette: paletteOf(tokens('color')),
    blank,
    rootFontSize: remSizeOf(design, capture),
  };
  const isNearFluid = nearFluidToken(design.tokens, capture, standards);
  const hasSizesByWidth = design.textStyles.some(({ style }) => style['font-size']?.some(({ widths }) => widths));
  const isJudgedByWidth = (element: PageElement): boolean =>
    isNearFluid(element) || (hasSizesByWidth && headingLevelOf(element) !== undefined);
  const appearances = collectAppearances(capture.views, isJudgedByWidth);
  const instances = recognise(appearances, design, capture, standards);
  return { ...standards, design, capture, widest, canvas, openTheme, stale, appearances, instances, required };
}

/** A scale holds at every width. "Sizes from 12 to 70px" says where it ends, not that all between is on it. */
function asStep({ widths: _, ...token }: Token): Token {
  const [low = 0, high = 0] = token.range?.map((end) => toPixels(end)) ?? [];
  const isSpan = (token.group === 'fontSize' || token.group === 'spacing') && high > low * 2;
  const isOpenEnded = token.range?.some((end) => /^(0|999)[a-z]*$/.test(end));
  return isOpenEnded || (isSpan && !(token.subject && low >= 20)) ? { ...token, range: undefined } : token;
}

/**
 * With `font-size: 62.5%` the page's rem is 10px. A design means that rem if the page has its variables, or if its
 * smallest text would be large at the usual 16px.
 */
function remSizeOf({ tokens }: Design, { rootFontSize, variables }: Capture): number {
  const inRems = tokens.filter(({ value }) => /^[\d.]+rem$/.test(value));
  const sizes = inRems.filter(({ group }) => group === 'fontSize').map(({ value }) => Number.parseFloat(value));
  const isOnSameRoot =
    inRems.some(({ variable, value }) => variable && toPixels(variables[variable] ?? '') === toPixels(value)) ||
    (sizes.length > 0 && Math.min(...sizes) >= 1.1);
  return rootFontSize >= 12 || isOnSameRoot ? rootFontSize : 16;
}
