import { distance } from 'fastest-levenshtein';
import type { Box } from '../../model/capture.js';
import type { Longhand } from '../../model/style.js';
import { heightOf, widthOf } from '../../values/box.js';
import type { Part } from './parts.js';

const OF_TEXT: Longhand[] = ['font-size', 'font-weight', 'font-family', 'color'];
const OF_BOX: Longhand[] = ['background-color', 'background-image', 'border-bottom-width', 'border-top-left-radius'];
const TELLING_LETTERS = 48;

// Each measure runs from 0 for the same to 1 for nothing alike.

export function copyApart(a: Part, b: Part): number {
  if (a.key === b.key) return 0;
  const [first, second] = [a.key.slice(0, TELLING_LETTERS), b.key.slice(0, TELLING_LETTERS)];
  return distance(first, second) / Math.max(first.length, second.length);
}

export function lookApart(a: Part, b: Part): number {
  const properties = a.kind === 'text' ? OF_TEXT : OF_BOX;
  return (
    properties.filter((property) => a.element.style[property] !== b.element.style[property]).length / properties.length
  );
}

export function sizeApart(a: Box, b: Box): number {
  const apart = (first: number, second: number): number => Math.abs(first - second) / Math.max(first, second, 1);
  return Math.max(apart(widthOf(a), widthOf(b)), apart(heightOf(a), heightOf(b)));
}

/** `shift` is how much lower the surroundings of `b` lie. */
export function placeApart(a: Box, b: Box, shift: number): number {
  const across = Math.min(Math.abs(a.left - b.left), Math.abs(a.left + a.right - b.left - b.right) / 2);
  const pixels = Math.hypot(across, b.top - shift - a.top);
  return pixels / (pixels + 120);
}
