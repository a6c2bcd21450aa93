import type { PageElement } from '../../model/capture.js';
import type { Allowed } from '../../model/design.js';
import { deltaE, formatColor, parseColor } from '../../values/color.js';
import { oklch, wcagContrast } from '../../values/culori.js';
import { compareBackground, compareTextColor } from '../compare/color.js';
import { type Comparer, type Comparison, contradiction } from '../compare/comparison.js';
import { type Finding, found, remark } from '../finding.js';
import { titlesIn } from '../identity/titles.js';
import type { Rule } from '../rule.js';
import type { Appearance } from '../scene/appearances.js';
import { bodyText } from '../scene/body-text.js';
import { closest, headingLevelOf, wordsIn } from '../scene/elements.js';
import { isInPalette, ROLE_TOLERANCE } from '../scene/palette.js';
import type { Scene } from '../scene/scene.js';
import { backdropOf, paintOf, visibleColor } from '../scene/surfaces.js';

interface Role {
  name: string;
  allowed: Allowed | undefined;
  players: Appearance[];
  compare: Comparer;
  /** Whether the colour is that of the words in the element, wherever they lie. */
  isLabel?: true;
  /** Whether this element may have another token's colour. */
  mayVary(element: PageElement, someAreRight: boolean): boolean;
}

/** Do body text, headings, links and filled buttons have the colours that the design gives them? */
export const roleColors: Rule = {
  id: 'role-color',
  criterion: 'colors',
  weight: 2,
  *judge(scene) {
    for (const role of [body(scene), headings(scene), links(scene), filledButtons(scene)])
      yield* judgeRole(role, scene);
  },
};

function* judgeRole({ name, allowed, players, compare, isLabel, mayVary }: Role, scene: Scene): Generator<Finding> {
  if (!allowed?.length) return;
  const compared = players.flatMap(
    ({ element: player, width, widths }): { comparison: Comparison; widths: number[] }[] => {
      const element = isLabel ? wordsIn(player) : player;
      if (!element || !visibleColor(element.style['-webkit-text-fill-color'])) return [];
      const comparison = compare({ element, style: element.style, width }, allowed, scene);
      return comparison ? [{ comparison, widths }] : [];
    },
  );
  const someAreRight = compared.some(({ comparison }) => comparison.fit !== 'off');

  for (const { comparison, widths } of compared) {
    const { element, fit, current } = comparison;
    const isOtherToken = (scene.palette(current)?.distance ?? Number.POSITIVE_INFINITY) <= ROLE_TOLERANCE;
    // Where the role was only guessed, the page knows better which token has it.
    if (fit !== 'exact' && isOtherToken && (!comparison.stated.certain || mayVary(element, someAreRight))) continue;
    if (fit === 'off' && isOtherToken && wouldVanish(comparison, scene)) continue;
    // On a dark band the role's colour would be unreadable, so it is no target there.
    if (fit === 'off' && isLabel && !isOnCanvas(element, scene)) continue;
    const fault = contradiction(comparison, name);
    if (fault?.severity === 'minor') yield remark({ element, widths }, fault);
    else yield found({ element, widths }, name, 1 / compared.length, { credit: fault ? 0 : 1, fault });
  }
}

/** A design with light and dark grounds has a text colour for each, and this one is for the other. */
function wouldVanish({ element, property, target }: Comparison, { blank, palette }: Scene): boolean {
  const [ink, backdrop] = [parseColor(target), backdropOf(element, blank)];
  if (property !== 'color' || !ink || !backdrop) return false;
  return isInPalette(palette, formatColor(backdrop)) && wcagContrast(ink, backdrop) < 2;
}

/** Whether it lies on the canvas, or on a surface much like it. */
function isOnCanvas(element: PageElement, { canvas, blank }: Scene): boolean {
  const backdrop = backdropOf(element, blank);
  return backdrop !== undefined && canvas?.color !== undefined && deltaE(backdrop, canvas.color) < 15;
}

function body({ design, appearances, capture }: Scene): Role {
  const players = bodyText(appearances, 'color', capture.wholePage);
  return { name: 'body', allowed: design.roles.text, players, compare: compareTextColor, mayVary: () => false };
}

/** A design with no colour for headings lets them have any token. */
function headings(scene: Scene): Role {
  const { design } = scene;
  const hasOwnColor = Boolean(design.roles.heading?.length);
  return {
    name: 'heading',
    allowed: hasOwnColor ? design.roles.heading : design.roles.text,
    players: titlesIn(scene)
      .filter(({ level, isTypical }) => isTypical && (hasOwnColor || level <= 2))
      .flatMap(({ appearance }) => appearance.all),
    compare: compareTextColor,
    isLabel: true,
    mayVary: (_, someAreRight) => !hasOwnColor || someAreRight,
  };
}

/** Links outside a sentence, as in menus and lists, are often set in a grey of the text. */
function links({ design, instances }: Scene): Role {
  const isInSentence = (element: PageElement): boolean =>
    (closest(element, ({ link }) => link === true)?.parent?.text ?? 0) > 0;
  const isGrey = ({ style }: PageElement): boolean => (oklch(style.color)?.c ?? 0) < 0.06;
  return {
    name: 'link',
    allowed: design.roles.link,
    players: instances
      .filter(
        ({ kind, appearance }) =>
          kind === 'link' && !closest(wordsIn(appearance.element), (above) => headingLevelOf(above) !== undefined),
      )
      .flatMap(({ appearance }) => appearance.all),
    compare: compareTextColor,
    isLabel: true,
    mayVary: (element, someAreRight) => someAreRight || (isGrey(element) && !isInSentence(element)),
  };
}

/** Where the design describes no button, its primary colour is still what a coloured one should have. */
function filledButtons({ design, instances }: Scene): Role {
  const isColoured = ({ element }: Appearance): boolean =>
    (oklch(paintOf(element.style).background)?.c ?? 0) >= 0.06 && !element.disabled;
  const buttons = instances.filter(
    ({ kind, variant, appearance }) => kind === 'button' && !variant && wordsIn(appearance.element),
  );
  return {
    name: 'button',
    allowed: design.roles.primary,
    players: buttons.flatMap(({ appearance }) => appearance.all).filter(isColoured),
    compare: compareBackground,
    mayVary: () => true,
  };
}
