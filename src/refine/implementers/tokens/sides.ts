import type { Change } from '../../../model/result.js';
import { RADII, SIDES } from '../../../model/style.js';
import { over, type Splice, type Word } from './words.js';

/** The longhands that the words of a shorthand stand for, in order. Logical ones are read left to right. */
export function sidesOf(shorthand: string): string[] | undefined {
  if (shorthand === 'border-radius') return [...RADII];
  if (/^(grid-)?gap$/.test(shorthand)) return ['row-gap', 'column-gap'];
  const [, box, axis, aspect = ''] =
    shorthand.match(/^(padding|margin|border(?=-.*(?:color|width)))(-inline|-block)?(-color|-width)?$/) ?? [];
  if (!box) return undefined;
  const edges = axis ? (axis === '-inline' ? ['left', 'right'] : ['top', 'bottom']) : SIDES;
  return edges.map((edge) => `${box}-${edge}${aspect}`);
}

/** Changes some sides of a shorthand, and adds words only where the sides no longer agree. */
export function spliceSides(
  words: Word[],
  sides: string[],
  changes: Change[],
  replacement: (word: Word, change: Change) => string | undefined,
): Splice[] {
  if (words.length === 0 || words.length > sides.length) return [];
  const wordAt = (side: number): number => (side < words.length ? side : side === 3 && words.length > 1 ? 1 : 0);
  const texts = sides.map((side, index) => {
    const word = words[wordAt(index)] as Word;
    const change = changes.find(({ property }) => property === side);
    return (change && replacement(word, change)) ?? word.text;
  });
  while (texts.length > words.length && texts.at(-1) === texts[Math.max(0, texts.length - 3)]) texts.pop();
  const added = texts.slice(words.length);
  return words.flatMap((word, index) => {
    const text = [texts[index], ...(index === words.length - 1 ? added : [])].join(' ');
    return text === word.text ? [] : over([word], text);
  });
}
