import type { Design } from '../model/design.js';
import { alphaOf, type Color, deltaE, parseColor } from '../values/color.js';
import type { Reading, Statement } from './statement.js';

const COLOR = /#(?:[0-9a-f]{6}|[0-9a-f]{3})\b|\b(?:rgb|hsl|oklch)\([^()]*\)/gi;
/** Fewer colours than this are no palette to compare. */
const LEAST_COLORS = 5;
const LEAST_SHARE = 1 / 3;
const SAME = 2;
const DOUBT = 'so one of the two may be out of date.';

/** Warns of a token stylesheet whose palette has little in common with the document's. */
export function withDoubt(reading: Reading, document: Statement[]): Reading {
  const source = reading.statements[0]?.source;
  if (!source?.file.endsWith('.css')) return reading;
  const [own, stated] = [colorsIn(reading.statements), colorsIn(document)];
  const fewest = Math.min(own.length, stated.length);
  const shared = stated.filter((color) => own.some((other) => deltaE(color, other) <= SAME));
  if (fewest < LEAST_COLORS || shared.length >= fewest * LEAST_SHARE) return reading;
  const message = `This file has ${shared.length} of the document's ${stated.length} colours, ${DOUBT}`;
  return { ...reading, warnings: [...reading.warnings, { message, source }] };
}

/** The token stylesheets that disagree with their document. Only the page can tell which of the two is current. */
export function filesInDoubt({ warnings }: Design): string[] {
  return warnings.flatMap(({ message, source }) => (source && message.endsWith(DOUBT) ? source.file : []));
}

function colorsIn(statements: Statement[]): Color[] {
  const written = new Set(statements.flatMap(({ text }) => text.toLowerCase().match(COLOR) ?? []));
  return [...written].flatMap((css) => parseColor(css) ?? []).filter((color) => alphaOf(color) === 1);
}
