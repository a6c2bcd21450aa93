import type { Detector } from './breakage.js';

/** Phones lay out a page without the viewport tag at this width, and shrink it to fit. */
const DESKTOP_FALLBACK = 980;

export const viewportTag: Detector = ({ view }) => {
  const [html] = view.elements;
  if (!html?.painted || view.layoutWidth !== DESKTOP_FALLBACK || view.width >= DESKTOP_FALLBACK) return [];
  const note = 'add <meta name="viewport" content="width=device-width, initial-scale=1">';
  return [
    {
      element: html,
      fault: {
        severity: 'blocker',
        role: 'viewport',
        property: 'width',
        current: '980px',
        target: 'device-width',
        blames: [],
        note,
      },
    },
  ];
};
