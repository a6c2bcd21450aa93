import type { Declaration, Rule } from 'postcss';
import { offsetOf } from '../../../locate/styles/style-file.js';
import type { State } from '../../../model/design.js';
import { collapseSides, type Sides } from '../../../values/css.js';
import { sidesOf } from './sides.js';
import type { Aim } from './site.js';
import type { Splice } from './words.js';

type Write = (aim: Aim) => string;

const SHORTHANDS = ['padding', 'margin', 'border-radius', 'border-color', 'border-width'];

/** Appends declarations to a rule of `text`, laid out like its last one. */
export function addDeclarations(text: string, rule: Rule, aims: Aim[], write: Write): Splice[] {
  const own = rule.nodes.filter((node): node is Declaration => node.type === 'decl');
  const last = own.at(-1);
  const end = last?.source?.end?.offset;
  const missing = aims.filter(({ property }) => own.every(({ prop }) => prop !== property));
  if (!last || end === undefined || missing.length === 0) return [];
  const space = last.raws.before?.match(/(\r?\n)?[ \t]*$/)?.[0] ?? ' ';
  const isClosed = text[end - 1] === ';';
  const added = declarationsFor(missing, write).map((one) => (isClosed ? `${space}${one};` : `;${space}${one}`));
  return [{ start: end, end, text: added.join('') }];
}

/** Puts a rule for a state after the resting one, laid out like it. */
export function addStateRule(text: string, rule: Rule, state: State, aims: Aim[], write: Write): Splice[] {
  const end = rule.source?.end?.offset;
  const isPlain = rule.selectors.every((one) => !/^(body|html|:root|\*)$|::|:(before|after)/.test(one));
  if (end === undefined || !isPlain) return [];
  const selectors = rule.selectors.map((one) => `${one}:${state === 'focus' ? 'focus-visible' : state}`);
  const inner = rule.first?.raws.before?.match(/(\r?\n)?[ \t]*$/)?.[0] ?? ' ';
  const body = declarationsFor(aims, write).map((one) => `${inner}${one};`);
  const indent = text.slice(0, offsetOf(rule)).match(/\r?\n[ \t]*$/)?.[0] ?? (text.includes('\r\n') ? '\r\n' : '\n');
  return [{ start: end, end, text: `${indent}${selectors.join(', ')} {${body.join('')}${rule.raws.after ?? ''}}` }];
}

/** Four sides come as their shorthand. */
function declarationsFor(aims: Aim[], write: Write): string[] {
  const values = new Map(aims.toReversed().map((aim) => [aim.property, write(aim)]));
  for (const shorthand of SHORTHANDS) {
    const sides = sidesOf(shorthand) ?? [];
    if (!sides.every((side) => values.has(side))) continue;
    values.set(shorthand, collapseSides(sides.map((side) => values.get(side)) as Sides));
    for (const side of sides) values.delete(side);
  }
  return [...values].map(([property, value]) => `${property}: ${value}`).reverse();
}
