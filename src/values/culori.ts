import { createRequire } from 'node:module';

// Its CommonJS build is one file. Its 150 modules take several times as long to load, in every test worker.
export const {
  clampChroma,
  converter,
  differenceCiede2000,
  formatCss,
  formatHex,
  formatRgb,
  hsl,
  interpolate,
  interpolateWithPremultipliedAlpha,
  lab65,
  oklab,
  oklch,
  parse,
  rgb,
  wcagContrast,
}: typeof import('culori') = createRequire(import.meta.url)('culori');
