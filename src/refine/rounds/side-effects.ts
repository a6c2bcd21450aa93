import { groupBy } from '../../model/collections.js';
import type { Legibility, Piece } from '../../model/inventory.js';
import type { Change } from '../../model/result.js';
import { plain } from '../../report/text.js';
import { paintOver, parseColor } from '../../values/color.js';
import { wcagContrast } from '../../values/culori.js';
import type { Check } from '../assertion.js';
import { inTheme, isBreakage, isUnchanged, mayMove } from './harm.js';

/** Text that was too faint already may lose this share of its contrast, as when it gets the nearest token. */
const TOLERATED_LOSS = 0.1;
const UNREADABLE = 2;
const SLACK = 2;

export interface Fading {
  /** In words that follow "it". */
  what: string;
  /** The changes of value that did it. */
  causes: Change[];
}

/** Each text that an edit has made harder to read, the faintest first. */
export function fadedTexts(before: Check, after: Check): Fading[] {
  return samePieces(before, after)
    .flatMap(([was, is]) =>
      (is.legibility ?? []).flatMap((now) => {
        const then = was.legibility?.find(({ theme }) => theme === now.theme);
        return then && hasFaded(then, now) ? { text: plain(is.text ?? '', 40), then, now } : [];
      }),
    )
    .sort((a, b) => a.now.ratio - b.now.ratio)
    .map(({ text, then, now }) => {
      const [from, to] = [then, now].map(({ ratio }) => `${Math.floor(ratio * 10) / 10}:1`);
      const how = from === to ? `too small for its contrast of ${to}` : `its contrast went from ${from} to ${to}`;
      return { what: `made "${text}" harder to read${inTheme(now.theme)} (${how})`, causes: changesBetween(then, now) };
    });
}

function hasFaded(then: Legibility, now: Legibility): boolean {
  if (now.ratio >= now.least) return false;
  // The gate demands these colours, so an undo would only keep the page from passing.
  if (then.hasOwnColors === false && now.hasOwnColors && now.ratio >= UNREADABLE) return false;
  return then.ratio >= then.least || now.ratio < then.ratio * (1 - TOLERATED_LOSS);
}

function changesBetween(then: Legibility, now: Legibility): Change[] {
  const isOfSize = now.least > then.least;
  return (['color', 'background-color', 'font-size', 'font-weight'] as const)
    .filter((property) => (property === 'color' ? !isGroundsDoing(then, now) : property.endsWith('color') || isOfSize))
    .map((property): Change => ({ property, from: then.values[property], to: now.values[property] }))
    .concat({ property: 'background-color', from: then.beneath ?? '', to: now.beneath ?? '' })
    .filter(({ from, to }) => from !== to);
}

/** Whether the text's new colour would have read as well as the old one on the old background. */
function isGroundsDoing(then: Legibility, now: Legibility): boolean {
  const [ink, ground] = [parseColor(now.values.color), parseColor(then.values['background-color'])];
  if (!ink || !ground || then.beneath) return false;
  return wcagContrast(paintOver(ink, ground), ground) >= Math.max(then.ratio, now.least);
}

/**
 * How a fix for overflow has changed a width at which the page was sound, in words that follow "it". An edit that also
 * closes gaps of type or spacing may move anything.
 */
export function soundWidthMoved(before: Check, after: Check): string | undefined {
  const { gaps, widths, critic } = before.result;
  const touched = gaps.filter((old) => !after.result.gaps.some((now) => isUnchanged(old, now)));
  const isForOverflow = touched.some(isBreakage) && touched.every((gap) => isBreakage(gap) || !mayMove(gap));
  if (!isForOverflow || critic?.status === 'objected') return undefined;

  const pairs = samePieces(before, after);
  // Copy that changes by itself moves its neighbours.
  if (pairs.length !== before.inventory?.pieces.length) return undefined;
  for (const width of widths.filter((one) => !gaps.some((gap) => isBreakage(gap) && gap.widths.includes(one)))) {
    const [moved] = pairs.find(([was, is]) => hasMoved(was.boxes?.[width], is.boxes?.[width])) ?? [];
    const name = moved?.text ? `"${plain(moved.text, 40)}"` : `<${plain(moved?.tag ?? '', 20)}>`;
    if (moved) return `moved or resized ${name} at ${width}px, where the layout was not broken`;
  }
  return undefined;
}

function hasMoved(was: number[] | undefined, is: number[] | undefined): boolean {
  return was?.some((measure, index) => Math.abs(measure - (is?.[index] ?? measure)) > SLACK) ?? false;
}

/** The pieces that both checks have, paired by their words and their order. */
function samePieces(before: Check, after: Check): [Piece, Piece][] {
  const byWords = ({ inventory }: Check): Map<string, Piece[]> =>
    groupBy(inventory?.pieces ?? [], ({ text, kind }) => text ?? `<${kind}>`);
  const now = byWords(after);
  return [...byWords(before)].flatMap(([words, pieces]) => {
    const twins = now.get(words) ?? [];
    return twins.length === pieces.length
      ? pieces.map((piece, index): [Piece, Piece] => [piece, twins[index] ?? piece])
      : [];
  });
}
