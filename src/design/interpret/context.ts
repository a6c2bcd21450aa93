import { isData, type Statement, unmarked } from '../statement.js';
import { type Cue, cuesOf, isWeak } from '../words/cues.js';
import { kindOf } from '../words/names.js';
import { countWords } from '../words/pattern.js';
import { groupOfVariable } from './naming.js';
import { isTypeCue, type Topic } from './property.js';

/** What the names around a statement say of all its values. */
export interface Context {
  /** The cues of its column and label. */
  own: Cue[];
  /** The cues of the titles and keys above it, the nearest first. */
  outer: Cue[];
  /** Those of the nearest one alone. */
  title: Cue[];
  topic: Topic;
  isColor: boolean;
}

const NAMESPACES = { fontFamily: 'font', fontWeight: 'weight', letterSpacing: 'tracking' } as Record<string, Cue>;
const SHORT_NAMESPACES: [RegExp, Cue][] = [
  [/^--(r|br|rad)(-|\d|$)/, 'radius'],
  [/^--(s|sp)-?(\d|x*[sl]$|sm|md|lg)/, 'spacing'],
  [/^--(t|fz|step)-/, 'fontSize'],
];
const GROUP_KEYS = /^(colors|rounded|spacing|typography)$/i;

const SCALE_KEYS =
  /^(rounded|radius|spacing|fontFamily|fontSize|fontWeight|lineHeight|letterSpacing|duration|breakpoint)$/i;

export function contextOf(statement: Statement): Context {
  const { path, label, column = '', text } = statement;
  const outer = path.toReversed().flatMap((name): Cue[] => {
    const cues = cuesOf(name);
    return cues.length === 0 && kindOf(name) && kindOf(name) !== 'other' && !path.some((one) => GROUP_KEYS.test(one))
      ? ['components']
      : cues;
  });
  const own = [
    ...groupCue(statement),
    ...[...cuesOf(column), ...cuesOf(label)].sort((a, b) => Number(isWeak(a)) - Number(isWeak(b))),
  ];
  const topics = (cues: Cue[]): Cue[] => cues.filter((cue) => !['size', 'width', 'other', 'text'].includes(cue));
  const [first] = topics(outer);
  const all = [...own, ...outer];
  const isTypeSection = first !== undefined && (isTypeCue(first) || cuesOf(path.at(-1) ?? '').includes('typography'));
  return {
    own,
    outer,
    title: cuesOf(path.at(-1) ?? ''),
    isColor:
      all.some((cue) => /^(color|background|border|text)$/.test(cue)) &&
      !own.some((cue) => /^(spacing|radius|padding|fontSize|weight)$/.test(cue)),
    topic: {
      isType:
        isTypeSection || (own.some(isTypeCue) && first !== 'color') || (first === undefined && outer.includes('text')),
      isMotion: all.some((cue) => cue === 'motion' || cue === 'duration' || cue === 'easing'),
      isResponsive: all.some((cue) => cue === 'responsive' || cue === 'breakpoint'),
      isData: isData(statement),
      isBare: isBare(unmarked(text)) && statement.origin !== 'prose',
    },
  };
}

/** The group that data files a value under outranks the words in its name: `spacing.icon` is a spacing. */
function groupCue({ path, label, origin, text }: Statement): Cue[] {
  const [top = ''] = path;
  if (origin !== 'labelled' && SCALE_KEYS.test(top)) return cuesOf(top);
  if (/^--(base-)?size-\d+$/.test(label)) return ['spacing'];
  const short = SHORT_NAMESPACES.find(([pattern]) => pattern.test(label));
  if (short && /^\W*(clamp|[\d.]+(px|r?em))/.test(text)) return [short[1]];
  if (label.startsWith('--') && /^[\d.]+m?s\b/.test(text) && cuesOf(label).length === 0) return ['duration'];
  const group = /--.+--/.test(label) ? undefined : groupOfVariable(label);
  if (!group || (group === 'fontFamily' && /^\W*[\d#]/.test(text))) return [];
  if (
    group === 'fontSize' &&
    /^--text-(shadow|underline|indent|stroke|decoration)|line-?height|leading|letter|tracking|weight/i.test(label)
  )
    return [];
  return [NAMESPACES[group] ?? (group as Cue)];
}

function isBare(text: string): boolean {
  const values =
    (/^\s*\((\d[^:]*)\)\s*(?::|$)/.exec(text)?.[1] ?? text)
      .replace(/\([^)]*\)/g, '')
      .replace(/\s+/g, ' ')
      .split(/[.。] /)[0] ?? '';
  const others = countWords(values.replace(/[\d.]+[a-z%]*/g, ' '));
  const numbers = values.match(/\d+(\.\d+)?/g)?.length ?? 0;
  const isList = /\d\w* ?[/,·] ?\w* ?\d/.test(values) && others <= numbers;
  return others === 0 || isList || /^ ?\d+ ?\/ ?\d/.test(values);
}
