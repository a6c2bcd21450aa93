import { isOpaque } from '../criteria/colors/legibility.js';
import { pixelsOf } from '../criteria/scene/appearances.js';
import { ancestorsOf, closest, hasWords, isDisabled, isOrnament } from '../criteria/scene/elements.js';
import type { Scene } from '../criteria/scene/scene.js';
import { backdropOf, isFilled, visibleColor } from '../criteria/scene/surfaces.js';
import type { Judgement } from '../criteria/score.js';
import type { PageElement } from '../model/capture.js';
import type { Legibility } from '../model/inventory.js';
import { alphaOf, paintOver } from '../values/color.js';
import { wcagContrast } from '../values/culori.js';

const RULES_OF_OWN_COLORS = ['role-color', 'component-color'];

/** The contrast of each text, by its element's id. It is measured whether or not the design asks for any. */
export function legibilityIn(scene: Scene, judgements: Judgement[], theme?: string): Map<number, Legibility> {
  const hasOwnColors = new Map<number, boolean>();
  for (const { findings } of judgements.filter(({ rule }) => RULES_OF_OWN_COLORS.includes(rule.id))) {
    for (const { element, fault } of findings.filter((finding) => !finding.fault?.state))
      hasOwnColors.set(element.id, !fault && hasOwnColors.get(element.id) !== false);
  }

  const worst = new Map<number, Legibility>();
  for (const element of scene.capture.views.flatMap(({ elements }) => elements.filter(isMeantToBeRead))) {
    const { id, style } = element;
    const [ink, backdrop] = [visibleColor(style['-webkit-text-fill-color']), backdropOf(element, scene.blank)];
    if (!ink || !backdrop) continue;
    const ground = closest(element, isFilled);
    const ratio = wcagContrast(
      paintOver({ ...ink, alpha: alphaOf(ink) * opacityOn(ground, element) }, backdrop),
      backdrop,
    );
    const least = pixelsOf(element, 'font-size') >= (pixelsOf(element, 'font-weight') >= 700 ? 18.66 : 24) ? 3 : 4.5;
    const known = worst.get(id);
    if (known && known.ratio / known.least <= ratio / least) continue;
    const verdicts = [id, ground?.id].flatMap((one) => hasOwnColors.get(one ?? -1) ?? []);
    const values = {
      color: style.color,
      'background-color': ground?.style['background-color'] ?? '',
      'font-size': style['font-size'],
      'font-weight': style['font-weight'],
    };
    worst.set(id, {
      theme,
      ratio,
      least,
      values,
      beneath: ground && !isOpaque(ground) ? closest(ground, isOpaque)?.style['background-color'] : undefined,
      hasOwnColors: verdicts.length > 0 ? !verdicts.includes(false) : undefined,
    });
  }
  return worst;
}

function isMeantToBeRead(element: PageElement): boolean {
  const isSteady = element.style['animation-iteration-count'] !== 'infinite';
  return hasWords(element) && isSteady && !element.svg && !isDisabled(element) && !isOrnament(element);
}

/** Without the opacity that an animation or a scroll sets, which differs from one check to the next. */
function opacityOn(ground: PageElement | undefined, text: PageElement): number {
  let opacity = 1;
  for (const step of [text, ...ancestorsOf(text)]) {
    if (step === ground) break;
    if (!step.revealed && step.style['animation-name'] === 'none') opacity *= Number(step.style.opacity);
  }
  return opacity;
}
