import { formatColor } from '../../values/color.js';
import { compareColor } from '../compare/color.js';
import { contradiction } from '../compare/comparison.js';
import { found } from '../finding.js';
import type { Rule } from '../rule.js';
import { findCanvas } from '../scene/theme.js';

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
      const used = { longhands: ['background-color' as const], css: formatColor(shown.color) };
      const comparison = compareColor(
        { element, style: element.style, width: view.width },
        'background-color',
        used,
        allowed,
        scene,
      );
      if (!comparison) continue;
      const verdict = { credit: comparison.fit === 'off' ? 0 : 1, fault: contradiction(comparison, 'canvas') };
      yield found({ element, widths: [view.width] }, used.css, 1, verdict);
    }
  },
};
