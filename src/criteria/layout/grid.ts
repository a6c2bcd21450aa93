import { splitLayers } from '../../values/css.js';
import { citing, found, MET } from '../finding.js';
import type { Rule } from '../rule.js';

/** Do equal columns fit the design's grid? Five don't fit twelve. */
export const gridColumns: Rule = {
  id: 'grid-columns',
  criterion: 'layout',
  weight: 0.5,
  *judge({ design, appearances }) {
    const stated = design.layout.gridColumns;
    for (const appearance of stated ? appearances : []) {
      const { display, 'grid-template-columns': template } = appearance.element.style;
      const columns = display.includes('grid') ? equalColumnsOf(template) : 0;
      if (!stated || columns < 2) continue;
      const fault = {
        severity: 'minor',
        property: 'grid-template-columns',
        current: `${columns} columns`,
        target: `a divisor of ${stated.value}`,
        stated: citing(stated),
        blames: [{ property: 'grid-template-columns', from: template }],
      } as const;
      yield found(appearance, String(columns), 1, Number(stated.value) % columns === 0 ? MET : { credit: 0, fault });
    }
  },
};

function equalColumnsOf(template: string): number {
  const tracks = splitLayers(template)[0] ?? [];
  const repeated = tracks.length === 1 ? /^repeat\((\d+),.*fr\)+$/.exec(template) : null;
  if (repeated) return Number(repeated[1]);
  return tracks.every((track) => track === tracks[0] && track.includes('fr')) ? tracks.length : 0;
}
