import type { Declaration } from 'postcss';
import { offsetOf } from '../../../locate/styles/style-file.js';
import { sidesOf } from './sides.js';
import type { Aim } from './site.js';
import { layersOf, type Splice } from './words.js';

/** Whether the aims are about all that a declaration sets. */
export function isWhollyAtFault(name: string, value: string, aims: Aim[]): boolean {
  const isAimedAt = (longhand: string): boolean => aims.some(({ property }) => property === longhand);
  const isOneWord = layersOf(value, (css) => css).flat().length === 1;
  if (name === 'background') return isOneWord && isAimedAt('background-color');
  return sidesOf(name)?.every(isAimedAt) ?? (isAimedAt(name) && (isOneWord || name === 'font-family'));
}

/** Takes a declaration out, with its rule or its `style` attribute if it was all that they held. */
export function removeDeclaration(text: string, declaration: Declaration, aims: Aim[]): Splice[] {
  const { parent, prop, value } = declaration;
  if (!parent || !isWhollyAtFault(prop, value, aims)) return [];
  const isAlone = parent.nodes.length === 1;
  const node = isAlone && parent.type === 'rule' ? parent : declaration;
  const [start, end = start] = [offsetOf(node), node.source?.end?.offset];
  const attribute = isAlone ? text.slice(0, start).match(/\s+style=["']\s*$/)?.[0] : undefined;
  const closing = text.slice(end).match(/^\s*["']/)?.[0];
  if (attribute && closing) return [{ start: start - attribute.length, end: end + closing.length, text: '' }];
  return [removeWithSpace(text, start, end)];
}

/** The space before it goes too or, where it comes first, the space after it. */
export function removeWithSpace(text: string, start: number, end: number): Splice {
  const before = text.slice(Math.max(0, start - 200), start).match(/\s*$/)?.[0].length ?? 0;
  const after = before > 0 ? 0 : (text.slice(end, end + 200).match(/^\s*/)?.[0].length ?? 0);
  return { start: start - before, end: end + after, text: '' };
}
