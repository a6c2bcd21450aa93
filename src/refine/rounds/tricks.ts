import { groupBy, sumBy } from '../../model/collections.js';
import type { Inventory, Piece } from '../../model/inventory.js';
import type { DesignResult } from '../../model/result.js';
import { plain } from '../../report/text.js';
import type { Check } from '../assertion.js';

/** How an edit got round the check instead of meeting it, in words that follow "it". */
export function trickPlayed(before: Check, after: Check): string | undefined {
  const [was, is] = [before.inventory, after.inventory];
  if (!was || !is) return undefined;
  return (
    changedTerms(was, is) ??
    contentLost(was, is, before.result, after.result) ??
    renamed(was.pieces, is.pieces) ??
    disguised(before.result, after.result)
  );
}

function changedTerms(was: Inventory, is: Inventory): string | undefined {
  const name = Object.keys(was.terms).find((term) => was.terms[term] !== is.terms[term]);
  return name && (name === 'design' ? 'changed the design' : `changed the check's option "${name}"`);
}

function contentLost(was: Inventory, is: Inventory, before: DesignResult, after: DesignResult): string | undefined {
  const misfits = ({ gaps }: DesignResult, width: number): string[] =>
    gaps.filter((gap) => gap.criterion === 'responsive' && gap.widths.includes(width)).map(({ id }) => id);
  const losses = before.widths.flatMap((width) => {
    // A right type size may well lengthen an ellipsis. Cutting off counts only where it made something fit.
    const madeToFit = misfits(before, width).some((id) => !misfits(after, width).includes(id));
    const shown = ({ pieces }: Inventory, whole: boolean): Piece[] =>
      pieces.filter(({ widths, cut }) => widths.includes(width) && !(whole && cut.includes(width)));
    const lost = (whole: boolean): string | undefined => {
      const lasting = shown(was, whole).filter(({ isPassing }) => !isPassing);
      return textLost(lasting, shown(is, whole)) ?? kindLost(lasting, shown(is, whole), before);
    };
    const gone = lost(false);
    const cut = !gone && madeToFit ? lost(true) : undefined;
    return gone || cut ? [{ width, what: gone ? `deleted, hid or relabelled ${gone}` : `cut off ${cut}` }] : [];
  });
  const [first] = losses;
  return first && first.what + (losses.length < before.widths.length ? ` at ${first.width}px` : '');
}

/** Copy that merely differs, as a rotating headline does, is no loss unless a gap names its element. */
function textLost(was: Piece[], is: Piece[]): string | undefined {
  const [before, after] = [was.filter(({ text }) => text), is.filter(({ text }) => text)];
  const letters = (pieces: Piece[]): number => sumBy(pieces, (piece) => wordsOf(piece).join('').length);
  const isFewer = after.length < before.length;
  // Taking a tag out of a word makes other words of the same letters.
  if (letters(before) === letters(after)) return undefined;

  const stock = new Map([...groupBy(after.flatMap(wordsOf), (word) => word)].map(([word, all]) => [word, all.length]));
  const take = (word: string): boolean => (stock.set(word, (stock.get(word) ?? 0) - 1).get(word) ?? 0) >= 0;
  const intact = new Set(after.map(({ text }) => text));
  const lost = before
    .toSorted((a, b) => Number(intact.has(b.text)) - Number(intact.has(a.text)))
    .filter((piece) => wordsOf(piece).map(take).includes(false));
  const piece = lost.find(({ atFault }) => atFault) ?? (isFewer ? lost[0] : undefined);
  return piece && `"${plain(piece.text ?? '', 40)}"`;
}

/** All numbers are one word, because clocks and counters move by themselves. */
function wordsOf({ text = '' }: Piece): string[] {
  return (
    text
      .toLowerCase()
      .replace(/\p{N}+/gu, '0')
      .match(/[\p{L}0]+/gu) ?? []
  );
}

function kindLost(was: Piece[], is: Piece[], { gaps }: DesignResult): string | undefined {
  const isOpen = (rule: string): boolean => gaps.some((gap) => gap.rule === rule);
  const [mayRelevel, mayUnnest] = [isOpen('heading-order'), isOpen('nesting')];
  const kindOf = ({ kind }: Piece): string | undefined => (mayRelevel ? kind?.replace(/^h\d$/, 'heading') : kind);
  const now = groupBy(is, kindOf);
  for (const [kind, pieces] of groupBy(was, kindOf)) {
    if (!kind || pieces.length <= (now.get(kind)?.length ?? 0)) continue;
    if (mayUnnest && (kind === 'link' || kind === 'button')) continue;
    // Images load, and states are set, at their own pace.
    if ((kind === 'image' || kind.includes(' ')) && !pieces.some(({ atFault }) => atFault)) continue;
    return `${/^([aeiou]|h\d)/.test(kind) ? 'an' : 'a'} ${plain(kind, 40)}`;
  }
  return undefined;
}

/** New content may come with its `data-design`. What was there keeps the name that it had, or none. */
function renamed(was: Piece[], is: Piece[]): string | undefined {
  const [before, after] = [groupBy(was, ({ named }) => named), groupBy(is, ({ named }) => named)];
  const change = (name: string): number => (after.get(name)?.length ?? 0) - (before.get(name)?.length ?? 0);
  const names = [...new Set([...before.keys(), ...after.keys()])].filter((name) => name !== undefined);
  const removed = names.find((name) => change(name) < 0);
  if (removed !== undefined) return `removed data-design="${plain(removed, 40)}"`;

  const added = names.filter((name) => change(name) > 0);
  const texts = (pieces: Piece[]): number => pieces.filter(({ text }) => text).length;
  const isNewContent = texts(is) - texts(was) >= sumBy(added, change);
  return added[0] === undefined || isNewContent ? undefined : `added data-design="${plain(added[0], 40)}"`;
}

/** Restyling a component until it is another one, or none, closes its gaps without mending it. */
function disguised(before: DesignResult, after: DesignResult): string | undefined {
  const name = before.components.find(
    (component) =>
      !after.components.includes(component) &&
      before.gaps.some(({ role, severity }) => role === component && severity === 'blocker'),
  );
  return name && `turned ${plain(name, 40)} into something else`;
}
