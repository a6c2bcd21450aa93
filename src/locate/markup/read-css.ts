import type { Declaration, Rule } from 'postcss';
import parseTolerantly from 'postcss-safe-parser';
import { ancestorsOf, offsetOf } from '../styles/style-file.js';
import { COMPUTED, type StyleEntry, type Surroundings } from './outline.js';

const BLANK = /\$_+/g;

/** Takes the place of an expression in CSS text, and is as long. */
export const blankFor = (length: number): string => '$'.padEnd(length, '_');

/** The declarations of a `style` attribute or a tagged template, whose text starts at `at` in its file. */
export function entriesInCss(css: string, at: number, around: Surroundings): StyleEntry[] {
  const entries: StyleEntry[] = [];
  // A blank that starts a statement is a mixin, which may lack its semicolon.
  const text = css.replace(/(?<=(?:^|[;{}])\s*)\$_+(?=[ \t]*[;\r\n])/g, (blank) => ' '.repeat(blank.length));
  parseTolerantly(text, { map: false }).walkDecls((node) => {
    const value = node.raws.value?.raw ?? node.value;
    const start = at + text.indexOf(value, offsetOf(node) + node.prop.length);
    const rules = ancestorsOf(node).filter((one): one is Rule => one.type === 'rule');
    const siblings = node.parent?.nodes.filter((one): one is Declaration => one.type === 'decl') ?? [];
    entries.push({
      ...around,
      path: [...around.path, ...rules.map(({ selector }) => selector).reverse()],
      key: node.prop,
      offset: at + offsetOf(node),
      start,
      end: start + value.length,
      form: 'text',
      value: value.replace(BLANK, COMPUTED),
      siblings: siblings.map(({ prop }) => prop),
    });
  });
  return entries;
}
