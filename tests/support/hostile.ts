import type { Gap } from '../../dist/model/result.js';
import { gapOf } from './results.js';

/** Markup, Markdown, workflow commands and terminal escapes in one string. */
export const HOSTILE = '::error::<script>alert(1)</script>"\'|`[a](b){0}%0A,##[error]\n::error::\u001b[2J';
/** How it must read: a control character is a space, and all else is as it was. */
export const HOSTILE_AS_TEXT = HOSTILE.replace('\n', ' ').replace('\u001b', ' ');

export function hostileGap(): Gap {
  const occurrences = [{ selector: HOSTILE, count: 1, note: HOSTILE }];
  return gapOf({
    id: HOSTILE,
    property: 'font-family',
    current: HOSTILE,
    target: HOSTILE,
    token: HOSTILE,
    occurrences,
  });
}
