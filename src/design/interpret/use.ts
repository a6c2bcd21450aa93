import { toPixels } from '../../values/length.js';
import { type Cue, isWeak } from '../words/cues.js';
import type { Context } from './context.js';
import type { Fact, Use } from './fact.js';
import type { Literal } from './literals.js';
import type { Neighbours } from './neighbours.js';
import { type Property, propertyBy } from './property.js';

const SLASH = /^\s*\/\s*$/;
const FOR_TEXT = /^\s+for (?:\w+ )?(?:text|head(?:ing|line)s)\b/;
const IS_A_DISTANCE = /^\s+(?:apart|between (?:para|sect|block|item))/;
const IS_A_LINE = /^\s+(?:\w+\s)?(?:lines?(?!.height)|rules?|borders?|dividers?|strokes?)\b/;

/** What a value is for: by its form, else by the word beside it, its column, its label, its clause or its section. */
export function useOf(
  literal: Literal,
  { tight, loose }: Neighbours,
  context: Context,
  { before, after }: { before: string; after: string },
  previous?: Fact,
): Use | undefined {
  const { kind, value } = literal;
  const { own, outer, topic } = context;
  if (kind === 'family') return { property: 'font-family', explicit: true };
  if (kind === 'shadow') return { property: 'box-shadow', explicit: true };
  if (kind === 'easing') {
    const isMeant = topic.isMotion || value.includes('(') || value.includes('-') || previous?.property === 'duration';
    return isMeant ? { property: 'easing', explicit: true } : undefined;
  }
  if (isLineHeightAfterSlash(literal, before, previous)) return { property: 'line-height', explicit: true };
  if (isSizeBeforeWeight(literal, after) || (!previous && isSizeBeforeLineHeight(literal, after, own)))
    return { property: 'font-size', explicit: true };
  if (tight.length === 0 && isSizeAfterFamily(literal, before, previous))
    return { property: 'font-size', explicit: true };
  if (
    kind === 'number' &&
    previous?.property === 'font-size' &&
    /^\s*(\/\s*)?$/.test(before) &&
    /^[3-9]00$/.test(value)
  )
    return { property: 'font-weight', explicit: true };

  if (kind === 'keyword' && /^(white|black)$/.test(value) && FOR_TEXT.test(after))
    return { property: 'color', explicit: false };
  if (kind === 'length' && topic.isType && IS_A_DISTANCE.test(after)) return { property: 'spacing', explicit: false };
  if (kind === 'length' && tight.length === 0 && IS_A_LINE.test(after))
    return { property: 'border-width', explicit: false };

  const by = (cues: Cue[], isBare = topic.isBare): Property | undefined =>
    cues.map((cue) => propertyBy(cue, literal, isBare === topic.isBare ? topic : { ...topic, isBare })).find(Boolean);
  const named =
    by(tight, topic.isBare || tight.some((cue) => !isWeak(cue))) ??
    by(own.filter((cue) => !isWeak(cue) || kind !== 'length'));
  if (named) return { property: named, explicit: true };
  if (kind === 'keyword' || (kind === 'percent' && !topic.isBare)) return undefined;
  if (kind === 'weight')
    return topic.isType && /^[\s,/(]*$/.test(before) && (previous || topic.isBare)
      ? { property: 'font-weight', explicit: true }
      : undefined;

  const near =
    by(loose, topic.isBare && loose.length === 0) ?? (kind === 'color' ? undefined : by(ownOrTitle(context)));
  const property = near ?? (kind === 'color' ? 'palette' : by(outer));
  return property && { property, explicit: kind !== 'color' && near !== undefined && loose.length === 0 };
}

/** Under "Line height", the label "Body" only says whose line height it is. */
function ownOrTitle({ own, title }: Context): Cue[] {
  const strong = title.filter((cue) => !isWeak(cue));
  const onlyNamesOwner = own.length > 0 && !own.includes('size') && !own.includes('font');
  return onlyNamesOwner && strong.length === 1 && !title.includes('typography') ? [...strong, ...own] : own;
}

/** `Lora 15px` */
function isSizeAfterFamily({ kind, value }: Literal, before: string, previous: Fact | undefined): boolean {
  const pixels = kind === 'length' && previous?.property === 'font-family' && !before.trim() ? toPixels(value) : 0;
  return pixels !== undefined && pixels >= 8 && pixels <= 200;
}

/** `14/600`, but not a step of the scale `64/96/100`. */
function isSizeBeforeWeight({ kind, value }: Literal, after: string): boolean {
  return (
    /^(number|length)$/.test(kind) && /^(9|[1-7]\d)(\.5)?(px)?$/.test(value) && /^\/[3-9]00(?![\w/%.]\w|\w)/.test(after)
  );
}

/** Under "px / line height", the first half of `22px / 1.25` is the size. */
function isSizeBeforeLineHeight({ kind }: Literal, after: string, own: Cue[]): boolean {
  return kind === 'length' && own.includes('lineHeight') && /^\s*\/\s*[0-2](\.\d+)?(?![\d.a-z])/.test(after);
}

/** `18px / 1.6` and `16/24`, but not the scale `12/14/16`. */
function isLineHeightAfterSlash({ kind, value }: Literal, before: string, previous: Fact | undefined): boolean {
  if (previous?.property !== 'font-size' || !SLASH.test(before)) return false;
  if (kind === 'number' && Number(value) >= 0.7 && Number(value) <= 3) return true;

  const { text, label, column } = previous.statement;
  const isScale = /\/\s*\d\d\w*\s*\/\s*\d\d(?!\d)/.test(text) || /(\/\s*[\d.]+[a-z]*\s*){4}/.test(text);
  const listsSizes =
    /size|scale/i.test(`${label} ${column}`.replace(/size.*(line|lh|lead)/i, '')) && kind === 'length' && !column;
  const ratio = (toPixels(kind === 'number' ? `${value}px` : value) ?? 0) / (toPixels(previous.stated.value) ?? 1);
  return !isScale && !listsSizes && ratio > 1 && ratio <= 2;
}
