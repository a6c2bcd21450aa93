import { toPixels } from '../../values/length.js';

const UNIT = /(?<=\d)(?:px|r?em)/g;
const SUM = /^[\d. ()]+(?:(?:[*/]|[+-] )[\d. ()]+)+$/;

/** The result of `4px * 6`, as token tools let a value be written. Undefined for any other text. */
export function workedOut(text: string): string | undefined {
  const [unit = '', other] = new Set(text.match(UNIT));
  const numbers = text.replace(UNIT, '');
  if (other || text.length > 200 || !SUM.test(numbers)) return undefined;
  const result = toPixels(`calc((${numbers}) * 1px)`);
  return result !== undefined && Number.isFinite(result) ? Number(result.toFixed(4)) + unit : undefined;
}
