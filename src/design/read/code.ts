import type { Location } from '../../model/location.js';
import type { Statement } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { isKnownFamily } from '../words/fonts.js';
import { BAD_SAMPLE } from '../words/negation.js';
import { countWords } from '../words/pattern.js';
import { readLine } from './line.js';
import { Outline } from './outline.js';
import { readRules } from './stylesheet.js';
import { readTree } from './tree.js';

const NO_DESIGN = /^(mermaid|plantuml|dot|sh|bash|shell|console|sql|diff|svg|http)$/;
const RARELY_DESIGN = /^(xml|python|py|go|rust|c|cpp|java)$/;
const COMMENT = /^\s*(\/[/*]|\{\/\*|<!--|#\s)/;

/** A fenced block: CSS, YAML or JSON where it parses as that, and else lines of names and values. */
export function readCode(written: string, language: string, path: string[], source: Location): Statement[] {
  const name = language.toLowerCase();
  if (NO_DESIGN.test(name) || (RARELY_DESIGN.test(name) && !path.flatMap(cuesOf).includes('color'))) return [];
  const code = withoutBadSamples(written);
  const looksLikeCss = /^(p?css|scss|less|postcss)$/.test(name) || (name === '' && /;\s*(\/\*.*)?$/m.test(code));
  const parsed = looksLikeCss
    ? readRules(code, source)
    : /^(ya?ml|jsonc?)$/.test(name)
      ? readTree(code, 'code', source).statements
      : undefined;
  if (parsed?.length) return parsed.map((statement) => ({ ...statement, path: [...path, ...statement.path] }));
  return readIndented(code, path, source, /^(html|[jt]sx|vue|svelte)$/.test(name));
}

/** Blanks the lines from a comment such as `// ❌ Wrong` to the next comment. */
function withoutBadSamples(code: string): string {
  let isBad = false;
  return code.replace(/.+/g, (line) => {
    if (COMMENT.test(line)) isBad = BAD_SAMPLE.test(line);
    return isBad ? '' : line;
  });
}

/** `Spacing` or `// Font sizes`, alone on a line. */
function isTitle(text: string): boolean {
  return (
    /^[/*#\s]*\p{L}[\p{L} ]{1,30}[*/]*$/u.test(text) &&
    countWords(text) <= 3 &&
    cuesOf(text).length > 0 &&
    !isKnownFamily(text)
  );
}

function readIndented(code: string, path: string[], source: Location, isMarkup: boolean): Statement[] {
  const outline = new Outline();
  const lines = code.replace(/,\n(?=\s+["'A-Z][^:\n]*$)/gm, ',\r').split('\n');
  let line = source.line;
  return lines.flatMap((written): Statement[] => {
    const place = { ...source, line };
    line += written.split('\r').length;
    const indent = Math.min(written.search(/\S|$/), 40);
    const text = written
      .replace(/^\s*(?:(?:export|const|let|val|var|static|final)\s+|[-*]\s)*/, '')
      .replace(/^["']([^"']+)["'](?=:)/, '$1')
      .replaceAll('\r', '\n');
    if (!text) return [];
    if (!isMarkup && isTitle(text)) {
      // Its entries may be no further in than it is.
      outline.enter(text.replace(/[^\p{L} ]/gu, ''), indent - 0.5);
      return [];
    }
    const above = [...path, ...outline.above(indent)];
    const opened = /^([^:={]{1,40})(?:[:=]\s*[{[]?|\{)\s*$/.exec(text)?.[1];
    if (opened) outline.enter(opened, indent);
    if (isMarkup) return [{ path: above, label: '', text: text.slice(0, 1500), origin: 'prose', source: place }];
    return opened ? [] : readLine(text, { path: above, source: place });
  });
}
