import { formatPixels } from '../../values/length.js';
import { nearestLength } from '../compare/nearest.js';
import { remark } from '../finding.js';
import type { Rule } from '../rule.js';

/** `max-width: 767px` and `min-width: 768px` are the same breakpoint. */
const TOLERANCE = 1.5;

/** Do media queries change the layout where the design does? Stylesheets hold rules that nothing uses, so this costs nothing. */
export const breakpoints: Rule = {
  id: 'breakpoint',
  criterion: 'responsive',
  weight: 0,
  *judge({ tokens, capture, widest }) {
    const scale = tokens('breakpoint').map((token) => ({ ...token, range: undefined }));
    if (!capture.wholePage) return;
    for (const { kind, pixels, position } of capture.edges) {
      const nearest = kind === 'media' && pixels > 0 ? nearestLength(pixels, scale, {}) : undefined;
      if (!nearest || nearest.distance <= TOLERANCE) continue;
      const { stated } = nearest;
      const fault = {
        severity: 'minor',
        role: 'breakpoint',
        property: '',
        current: formatPixels(pixels),
        target: stated.value,
        stated,
        position,
      } as const;
      yield remark({ element: widest.root, widths: capture.views.map(({ width }) => width) }, { ...fault, blames: [] });
    }
  },
};
