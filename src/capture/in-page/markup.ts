import type { Markup } from '../../model/capture.js';
import { memoize } from '../../model/collections.js';

const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex]:not([tabindex^="-"])';
const isIconFont = memoize((families: string) => /^[^,]*(icon|symbols|awesome|glyph)/i.test(families));
const ONLY_PICTURES = /^[\s\p{Co}\p{Emoji_Presentation}\u200d]+$|^\s*\p{Extended_Pictographic}\ufe0f\s*$/u;

export function markupOf(element: Element): Markup {
  const markup: Markup = { tag: element.localName };
  if (element instanceof SVGElement) markup.svg = true;
  if (element instanceof HTMLInputElement) markup.type = element.type;
  if (element.matches(FOCUSABLE)) markup.focusable = true;
  if (element.matches('a[href]')) markup.link = true;
  if (element.matches(':disabled, [aria-disabled="true"]')) markup.disabled = true;
  if (element.matches('[aria-current], [aria-pressed], [aria-selected]')) markup.selectable = true;
  if (element.matches('[aria-invalid="true"], :user-invalid')) markup.invalid = true;
  if (markup.focusable && element.matches(':focus')) markup.focused = true;
  if (element.matches('[aria-hidden="true"]')) markup.ariaHidden = true;
  markup.role = element.getAttribute('role') ?? undefined;
  markup.named = element.getAttribute('data-design') ?? undefined;
  markup.classes = element.getAttribute('class')?.trim() || undefined;
  markup.slot = element.getAttribute('data-slot') ?? undefined;
  markup.variant = element.getAttribute('data-variant') ?? undefined;
  markup.size = element.getAttribute('data-size') ?? undefined;
  return markup;
}

export function writingOf(text: string, fontFamily: string): Markup['writing'] {
  if (ONLY_PICTURES.test(text) || isIconFont(fontFamily)) return 'icon';
  return /[\p{L}\p{N}]/u.test(text) ? 'words' : 'symbols';
}

/** The text that a form control shows, which is in no text node. Its length plays no part. */
export function textOfControl(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement || element instanceof HTMLTextAreaElement) return 'control';
  if (!(element instanceof HTMLInputElement)) return undefined;
  return ['checkbox', 'radio', 'range', 'color', 'image'].includes(element.type) ? '' : 'control';
}
