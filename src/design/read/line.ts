import { type Statement, unmarked } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { isKnownFamily } from '../words/fonts.js';
import { themeOf } from '../words/names.js';
import { countWords } from '../words/pattern.js';
import { hasValue, splitLabel, splitPairs } from './label.js';

type Place = Pick<Statement, 'path' | 'source'>;

const SENTENCE_END = /(?<=[^\s.]{2}(?<!e\.g|i\.e|\bvs|approx)[.!?](?:\*\*)?\s)(?=\s*[^\sa-z\d])|(?<=。)/;
const OWN_LABEL = /^\s*(\*\*[^*]{1,40}\*\*:?|[^:.*#\d]{1,30}:)[\s(`~]*(#\w{3}|\d|(rgb|hsl|oklch))/;
/** `**Ink** (`--ink`): #111`, or the variable right after the value. */
const SECOND_NAME = /^(?:(?!--)[^.;]){0,60}?(?<!var\()(--[a-z][\w-]*)(?!.*--[a-z])/;
const LONGEST = /[\s\S]{1,1500}(?:\s|$)|[\s\S]{1,1500}/g;
const MOST_WORDS_WHEN_TERSE = 4;

/** A list item or a paragraph: its labelled values, or else its sentences. */
export function readLine(line: string, { path, source }: Place): Statement[] {
  let lineNumber = source.line;
  const at = (text: string): Place['source'] => {
    const start = lineNumber;
    lineNumber += text.split('\n').length - 1;
    return { ...source, line: start };
  };

  const chunks = line.replace(/^\s*(?:[•・●▪◦]|\[[ x]\])\s*/, '').match(LONGEST) ?? [];
  return chunks.flatMap(splitAtLabels).flatMap((text) => {
    const pairs = splitPairs(text);
    const first = splitLabel(pairs[0] ?? '');
    const parent = first && !first.text.trim() ? [first.label] : [];
    return pairs.flatMap((pair, index): Statement[] => {
      const labelled = splitLabel(pair);
      if (!labelled)
        return pair.split(SENTENCE_END).map((one, nth) => sentence(one, { path, source: at(one) }, nth > 0));
      const place = { path: index > 0 ? [...path, ...parent] : path, source: at(pair) };
      const quote = SENTENCE_END.test(pair) ? undefined : pair;
      const variable = hasValue(pair) ? SECOND_NAME.exec(pair)?.[1] : undefined;
      return [{ origin: 'labelled', ...place, ...labelled, variable, quote }, ...namesInLabel(pair, place)];
    });
  });
}

/** A sentence stays with the label before it, unless it starts with a label and a value of its own. */
function splitAtLabels(text: string): string[] {
  const pieces: string[] = [];
  for (const one of text.split(SENTENCE_END)) {
    const followsProse =
      /^[^:*]{1,30}:/.test(one) && !/[:*=]/.test(pieces.at(-1) ?? '') && !hasValue(pieces.at(-1) ?? '');
    const startsAnew = (OWN_LABEL.test(one) || followsProse) && !themeOf(one.split(':')[0] ?? '');
    pieces.push((startsAnew ? '' : (pieces.pop() ?? '')) + one);
  }
  return pieces;
}

function sentence(text: string, { path, source }: Place, isSequel: boolean): Statement {
  const isTerse = countWords(unmarked(text).replace(/[#\d][\w.]*/g, '')) <= MOST_WORDS_WHEN_TERSE && !/。/.test(text);
  return { path, label: '', text, origin: isTerse ? 'labelled' : 'prose', source, ...(isSequel && { mark: 'sequel' }) };
}

/** A label can be a value too, as in `**Fraunces** for titles` or `Inter: body text`. */
function namesInLabel(pair: string, place: Place): Statement[] {
  const name = /^(\*\*[^*]{2,40}\*\*|[^:*]{2,40}(?=:))/.exec(pair)?.[0]?.replaceAll('*', '') ?? '';
  const isKnown = isKnownFamily(name);
  const cues = cuesOf(place.path.at(-1) ?? '');
  const isListed = !/^[^\s:]*\s?[^\s:]*:/.test(pair) && cues.some((cue) => /^(typography|font|family)$/.test(cue));
  return name && (isKnown || isListed) ? [{ ...place, label: '', text: `**${name}**`, origin: 'prose' }] : [];
}
