import { parseExpression } from '@babel/parser';
import { Evaluator } from '../read/script/evaluate.js';

const OPERATION =
  /[*/^]|[\d)a-z%] ?\+|[\d)a-z%] - |[\d)]-[\d(]|^-?\(|^--\d|^(round|roundTo|floor|ceil|abs|sqrt|pow)\(|^(min|max)\([\d\s.,]+\)$/;
const UNIT = /(?<=\d)(?:px|r?em|m?s|%)(?![a-z])/g;
const BETWEEN_VALUES = /(?<=[\w%)])\s+(?=[\w(.]|-[\d.])/;
const FUNCTIONS = {
  ...Object.fromEntries(
    (['round', 'floor', 'ceil', 'abs', 'sqrt', 'pow', 'min', 'max'] as const).map((name) => [name, Math[name]]),
  ),
  roundTo: (value: number, digits = 0) => Number(Number(value).toFixed(Math.min(20, Math.max(0, digits)))),
};

/** `4px * 6`, `roundTo(16 * 1.25^2)` and `8 * 2 4`, as Tokens Studio lets them be written. Any other text stays. */
export function workedOut(text: string): string {
  if (text.length > 500 || !/\d/.test(text) || /^(calc|clamp)\(|#/.test(text) || !OPERATION.test(text)) return text;
  const parts = text.split(BETWEEN_VALUES).map(resultOf);
  return parts.every((part) => part !== undefined) ? parts.join(' ') : text;
}

function resultOf(sum: string): string | undefined {
  const [unit = '', other] = new Set(sum.match(UNIT));
  if (other) return `calc(${sum})`;
  const text = sum.replace(UNIT, '').replaceAll('^', '**').replaceAll('--', '- -');
  try {
    const scope = new Map(Object.entries(FUNCTIONS).map(([name, value]) => [name, () => value]));
    const result = new Evaluator({ name: '', text }).evaluate(parseExpression(text), scope);
    return typeof result === 'number' && Number.isFinite(result) ? Number(result.toFixed(4)) + unit : undefined;
  } catch {
    return undefined;
  }
}
