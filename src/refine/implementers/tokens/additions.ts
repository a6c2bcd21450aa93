import type { Declaration, Node, Rule } from 'postcss';
import { ancestorsOf, isAtRule, offsetOf, type Slot } from '../../../locate/styles/style-file.js';
import type { State } from '../../../model/design.js';
import { collapseSides, type Sides } from '../../../values/css.js';
import { toPixels } from '../../../values/length.js';
import { fittingTracks, yielding } from './overflow.js';
import { sidesOf } from './sides.js';
import type { Aim, WidthRange } from './site.js';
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
  const indent = lineStartOf(text, rule);
  return [{ start: end, end, text: `${indent}${selectors.join(', ')} {${body.join('')}${rule.raws.after ?? ''}}` }];
}

/** Puts a rule for some widths after the one for all, laid out like it. `slot` is the declaration that it overrides. */
export function addMediaRule(text: string, rule: Rule, { min, max }: WidthRange, aims: Aim[], slot?: Slot): Splice[] {
  const end = rule.source?.end?.offset;
  const important = slot?.node.type === 'decl' && slot.node.important ? ' !important' : '';
  const valueFor = (aim: Aim): string => {
    const written = slot?.name === aim.property ? slot.value : '';
    return aim.property === 'grid-template-columns' ? fittingTracks(written) : (yielding(written, aim) ?? aim.to);
  };
  const useful = aims.filter((aim) => ![slot?.value, ''].includes(valueFor(aim)));
  if (end === undefined || useful.length === 0) return [];
  const query = [min && `(min-width: ${min}px)`, max && `(max-width: ${max}px)`].filter(Boolean).join(' and ');
  const indent = lineStartOf(text, rule);
  const inner = rule.first?.raws.before?.match(/\r?\n[ \t]*$/)?.[0];
  const step = inner?.slice(indent.length) || '  ';
  const [outerSpace, innerSpace, closing] = inner ? [indent + step, indent + step + step, indent] : [' ', ' ', ' '];
  const body = declarationsFor(useful, valueFor).map((one) => `${innerSpace}${one}${important};`);
  const added = `${indent}@media ${query} {${outerSpace}${rule.selectors.join(', ')} {${body.join('')}${outerSpace}}${closing}}`;
  return text.startsWith(added, end) ? [] : [{ start: end, end, text: added }];
}

/** Whether a media query around the node keeps it to these widths already. */
export function isConfinedTo(node: Node, { min, max = 0 }: WidthRange): boolean {
  const limitOf = (query: string): number =>
    toPixels(query.match(/^[^,]*(?:max-width:|width\s*<=?)\s*([\d.]+\w+)[^,]*$/)?.[1] ?? '') ?? Infinity;
  return !min && ancestorsOf(node).some((block) => isAtRule(block, /^media$/) && limitOf(block.params) <= max);
}

function lineStartOf(text: string, rule: Rule): string {
  return text.slice(0, offsetOf(rule)).match(/\r?\n[ \t]*$/)?.[0] ?? (text.includes('\r\n') ? '\r\n' : '\n');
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
