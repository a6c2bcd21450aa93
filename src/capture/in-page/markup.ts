import type { Markup } from '../../model/capture.js';
import { memoize } from '../../model/collections.js';

const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex]:not([tabindex^="-"])';
const isIconFont = memoize((families: string) => /^[^,]*(icon|symbols|awesome|glyph)/i.test(families));
const ONLY_PICTURES = /^[\s\p{Co}\p{Emoji_Presentation}\u200d]+$|^\s*\p{Extended_Pictographic}\ufe0f\s*$/u;
const SMALLEST_PICTURE = 16;
const CONSENT = /cookie|consent|gdpr/i;
const DISMISSAL =
  /^([x×✕✖]$|(ok|okay|got it|not now|no thanks|accept|allow|(i )?agree|decline|reject|close|dismiss|undo)\b)/i;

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
  if (element.matches('[inert], [aria-busy="true"]')) markup.inactive = true;
  if (element instanceof HTMLImageElement) markup.aspect = aspectOf(element);
  markup.role = element.getAttribute('role') ?? undefined;
  markup.named = element.getAttribute('data-design') ?? undefined;
  markup.classes = element.getAttribute('class')?.trim() || undefined;
  markup.slot = element.getAttribute('data-slot') ?? undefined;
  markup.variant = element.getAttribute('data-variant') ?? undefined;
  markup.size = element.getAttribute('data-size') ?? undefined;
  return markup;
}

/** A drawing keeps its shape in any box, and a tiny picture is a spacer or a placeholder. */
function aspectOf({ naturalWidth, naturalHeight, currentSrc }: HTMLImageElement): number | undefined {
  const isDrawing = /^data:image\/svg|\.svgz?([?#]|$)/i.test(currentSrc.slice(0, 2000));
  return isDrawing || Math.min(naturalWidth, naturalHeight) < SMALLEST_PICTURE
    ? undefined
    : naturalWidth / naturalHeight;
}

/** Whether it is a notice that the visitor closes, as a cookie banner is. */
export function isDismissible(element: Element): boolean {
  const labels = [...element.querySelectorAll('button, a, [role=button]')].map((control) =>
    (control.getAttribute('aria-label') ?? control.textContent ?? '').trim(),
  );
  const isAboutConsent = CONSENT.test(
    `${element.id} ${element.getAttribute('class')} ${element.textContent?.slice(0, 500)}`,
  );
  return isAboutConsent || labels.some((label) => DISMISSAL.test(label));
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
