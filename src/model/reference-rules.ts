/** The rules that hold a page to a reference. Each one's id is `reference-` and its name. */
export const REFERENCE_RULES = {
  missing: { criterion: 'components', weight: 4 },
  order: { criterion: 'components', weight: 2 },
  nesting: { criterion: 'components', weight: 1 },
  extra: { criterion: 'components', weight: 2 },
  copy: { criterion: 'components', weight: 1 },
  color: { criterion: 'colors', weight: 6 },
  palette: { criterion: 'colors', weight: 3 },
  type: { criterion: 'typography', weight: 6 },
  layout: { criterion: 'layout', weight: 6 },
  shape: { criterion: 'layout', weight: 3 },
  pixels: { criterion: 'layout', weight: 6 },
  motion: { criterion: 'motion', weight: 4 },
  responsive: { criterion: 'responsive', weight: 6 },
} as const;
