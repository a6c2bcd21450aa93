import type { Capture, View } from '../model/capture.js';
import { type Finding, found } from './finding.js';
import { isFormControl, isMedia } from './scene/elements.js';
import { isFilled, isOutlined } from './scene/surfaces.js';

/** A page with no text, picture or control has no fault to find, and must not pass for that. */
export function blankPage({ views, wholePage }: Capture): Finding | undefined {
  const element = views[0]?.root;
  if (!element || views.some((view) => showsContent(view, wholePage))) return undefined;
  const note = 'no text, picture or control is visible';
  return found({ element, widths: views.map(({ width }) => width) }, 'blank', 1, {
    credit: 0,
    fault: {
      severity: 'blocker',
      role: 'page',
      property: '',
      current: 'blank',
      target: 'visible content',
      blames: [],
      note,
    },
  });
}

export function showsContent({ elements }: View, wholePage = true): boolean {
  return elements.some(
    (element) =>
      element.painted &&
      (element.text > 0 ||
        isMedia(element) ||
        isFormControl(element) ||
        (!wholePage && (isFilled(element) || isOutlined(element)))),
  );
}
