import { alphaOf, type Color, formatColor } from '../../values/color.js';
import { compareColor } from '../compare/color.js';
import { type Comparison, contradiction } from '../compare/comparison.js';
import { found } from '../finding.js';
import type { Rule } from '../rule.js';
import { backdropOf, paintOf } from '../scene/surfaces.js';
import { findCanvas, mainPaneColor } from '../scene/theme.js';

/** A fill this transparent tints the canvas under it. */
const WASH = 0.15;

export const canvas: Rule = {
  id: 'canvas-color',
  criterion: 'colors',
  weight: 1,
  *judge(scene) {
    const allowed = scene.design.roles.canvas;
    if (!allowed?.length || !scene.capture.wholePage) return;
    if (!scene.canvas?.color) yield { what: 'the canvas colour', why: 'the page background is an image or a gradient' };

    for (const view of scene.capture.views) {
      const shown = findCanvas(view, scene.blank);
      if (!shown?.color) continue;
      const { element } = shown;
      const sample = { element, style: element.style, width: view.width };
      const compare = (color: Color | undefined): Comparison | undefined =>
        color &&
        compareColor(
          sample,
          'background-color',
          { longhands: ['background-color'], css: formatColor(color) },
          allowed,
          scene,
        );
      const isWash = alphaOf(paintOf(element.style).background ?? scene.blank) <= WASH;
      const others = [mainPaneColor(view, scene.blank), isWash ? backdropOf(element.parent, scene.blank) : undefined];
      const comparison = others.map(compare).find((other) => other?.fit === 'exact') ?? compare(shown.color);
      // Where the role was only guessed, the page knows better which token has it.
      if (!comparison || (comparison.fit !== 'exact' && comparison.isToken && !comparison.stated.certain)) continue;
      const verdict = { credit: comparison.fit === 'off' ? 0 : 1, fault: contradiction(comparison, 'canvas') };
      yield found({ element, widths: [view.width] }, comparison.current, 1, verdict);
    }
  },
};
