import type { CssNode } from 'css-tree';
import { formatColor, parseColor } from '../../values/color.js';
import { parseValue, textOf } from '../../values/css.js';
import { toBezier } from '../../values/easing.js';
import { toPixels } from '../../values/length.js';
import { toMilliseconds } from '../../values/time.js';

/** Whether what is written could have been built into what the browser has. */
export type Agreement = 'same' | 'unknown' | 'different';

/** Variables, arithmetic, and functions that are not CSS's own. */
const NEEDS_EVALUATION =
  /[$@]|#\{|\w\.[\w-]+\(|(?<![\w-])(?!(var|url|calc|min|max|clamp|minmax|repeat|rgba?|hsla?|oklch|oklab|cubic-bezier|[\w-]*gradient)\()[\w-]+\(|^[^(]*\s[*+-]\s|rgba?\(\s*[#a-z]/i;
const DROPPED = /^(0|none|normal|ease|all|transparent|currentcolor|medium|initial|400)$/;

/** A minifier respells values, drops defaults and merges longhands, so each part that counts must be there. */
export function compareValues(written: string, built: string, isSameProperty: boolean): Agreement {
  if (written.replace(/\s/g, '') === built.replace(/\s/g, '')) return 'same';
  const [wanted, present] = [atomsOf(written), atomsOf(built)];
  if (!wanted || !present) return 'unknown';
  const isThere =
    wanted.length > 0 ? wanted.every((atom) => present.includes(atom)) : present.length === 0 || !isSameProperty;
  if (isThere) return 'same';
  return NEEDS_EVALUATION.test(written) ? 'unknown' : 'different';
}

/** Compares the media and container queries around two declarations. `?` stands for one that can't be read. */
export function compareConditions(written: string[], built: string[]): Agreement {
  if (written.some((condition) => /[?$@]|#\{|--|\w\(|\s[+*-]\s/.test(condition))) {
    return built.length > 0 || written.every((condition) => condition.startsWith('?')) ? 'unknown' : 'different';
  }
  return featuresOf(written) === featuresOf(built) ? 'same' : 'different';
}

function featuresOf(conditions: string[]): string {
  const features = conditions
    .flatMap((condition) => condition.toLowerCase().split(/\band\b/))
    .map((feature) =>
      feature
        .replace(/min-([\w-]+)\s*:/g, '$1>=')
        .replace(/max-([\w-]+)\s*:/g, '$1<=')
        .replace(/\bonly\b|[\s()]/g, ''),
    );
  return [...new Set(features)].sort().join();
}

function atomsOf(value: string): string[] | undefined {
  const atomsIn = (node: CssNode): string[] => {
    if (node.type === 'Operator' || node.type === 'Url') return [];
    if (node.type === 'String') return node.value.toLowerCase().split(/\s+/);
    if (node.type === 'Raw') return atomsOf(node.value) ?? [];
    const text = textOf(node, value).toLowerCase();
    if (DROPPED.test(text)) return [];
    const color = parseColor(text);
    const amount = toPixels(text) ?? toMilliseconds(text) ?? Number(text.replace(/%$/, '').replace(/^bold$/, '700'));
    if (color) return [formatColor(color)];
    if (!Number.isNaN(amount)) return [String(Number(amount.toFixed(2)))];
    if (node.type === 'Dimension') return [`${Number(node.value)}${node.unit}`];
    return toBezier(text) || node.type !== 'Function'
      ? [String(toBezier(text) ?? text)]
      : node.children.toArray().flatMap(atomsIn);
  };
  return parseValue(value)
    ?.flatMap(atomsIn)
    .filter((atom) => !DROPPED.test(atom));
}
