import type { Node } from 'postcss';
import { ancestorsOf, parseStyleFile, STYLESHEET, WITH_STYLE_BLOCKS } from '../../locate/styles/style-file.js';
import { memoizeWeakly } from '../../model/collections.js';
import { type Context, surroundings } from './excerpts.js';

/** A longer one is a list of variables, or holds many other rules. */
const LONGEST_RULE = 40;

const rulesIn = memoizeWeakly((_lines: string[]): { rules?: Node[] } => ({}));

/** The whole rule that the line is in, and the first line of each block around it. In markup, the line's surroundings. */
export const sourceRule: Context = (lines, at, file) => {
  const known = rulesIn(lines);
  known.rules ??= parseRules(file, lines);
  const rule = known.rules.findLast((one) => firstOf(one) <= at && at <= lastOf(one));
  if (!rule || lastOf(rule) - firstOf(rule) >= LONGEST_RULE) return surroundings(lines, at, file);
  const outer = ancestorsOf(rule).filter(({ type }) => type === 'rule' || type === 'atrule');
  const own = Array.from({ length: lastOf(rule) - firstOf(rule) + 1 }, (_, step) => firstOf(rule) + step);
  return [...outer.map(firstOf), ...own];
};

function parseRules(file: string, lines: string[]): Node[] {
  const rules: Node[] = [];
  if (STYLESHEET.test(file) || WITH_STYLE_BLOCKS.test(file))
    parseStyleFile(file, lines.join('\n'))?.tree.walkRules((rule) => void rules.push(rule));
  return rules;
}

const firstOf = ({ source }: Node): number => (source?.start?.line ?? 0) - 1;
const lastOf = ({ source }: Node): number => (source?.end?.line ?? 0) - 1;
