import type { Forbidden } from '../../model/design.js';
import { isData, type Statement } from '../statement.js';
import {
  FAULT_AFTER,
  HISTORY,
  INDIRECT,
  INDIRECT_AFTER,
  NEGATION,
  NEGATION_AFTER,
  PASSING,
  TURN,
  USE,
} from '../words/negation.js';
import { allMatches, countWords, words } from '../words/pattern.js';
import type { Literal } from './literals.js';
import { isRuledOut } from './ruled-out.js';

/** What a text thinks of a value. A value that is only `mentioned` is neither allowed nor ruled out. */
export type Stance = { is: 'allowed' | 'mentioned' } | { is: 'banned'; firm: boolean; only?: Forbidden['only'] };

const WINDOW = 200;
const ANYWHERE = words('anywhere everywhere ever at_all any(thing)?');
const CONDITION = /^[\s)]*(at|when|if|while|with)\s(?!all\b|any\b|¤)/i;
const SCOPED = words('for on in inside as behind within unless except outside to para como en em pour für для');
const SCOPES: [Forbidden['only'], RegExp][] = [
  [
    'canvas',
    /^((page|app|site|body|main|primary) (background|canvas)|canvas|page|base|f[ou]ndos? d[ea] p[aá]gina|ページ背景|页面背景)$/,
  ],
  ['background', /^((dark |light )?(backgrounds?|bg|surfaces?|fills?)|fondos?|fundos?|фона?|背景|배경)$/],
  ['heading', /^(headings?|headlines?|titles?|heading text|títulos|見出し|标题)$/],
  ['text', /^((body |primary )?(text|copy)|type|ink|text[oe]s?|текста?|テキスト|文字|本文|正文|텍스트)$/],
];

/** The stance of a text on each of its values, in order. */
export function stancesOf(literals: Literal[], plain: string, masked: string, statement: Statement): Stance[] {
  const ruledOut = isRuledOut(statement);
  if (isData(statement)) return literals.map(() => (ruledOut ? { is: 'banned', firm: true } : { is: 'allowed' }));

  const negations = allMatches(plain, NEGATION).map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    firm: Boolean(match[1]),
  }));
  // Under "Don't", an item's later sentences give the reason, and often name what to use.
  const isReason = ruledOut && statement.mark === 'sequel';
  if (ruledOut && !isReason) negations.unshift({ start: 0, end: 0, firm: true });
  const isAsideInFull = isReason || statement.path.some((name) => HISTORY.test(name));

  return literals.map(({ start, end }): Stance => {
    const after = masked.slice(end, end + WINDOW);
    const isStruck = statement.text.slice(0, start).split('~~').length % 2 === 0;
    if (isStruck) return { is: 'banned', firm: true };
    if (INDIRECT_AFTER.test(after) && (ruledOut || NEGATION_AFTER.test(after) || negations.length > 0))
      return { is: ruledOut ? 'mentioned' : 'allowed' };
    const postfix = NEGATION_AFTER.exec(after.replace(/^[\s)]*(?:[,/、やと]|or|and)?[\s(]*¤+/, ''))?.[0];
    if (postfix !== undefined)
      return ban(
        !/ではなく|아닌|대신/.test(postfix),
        postfix.match(/テキスト|文字|本文|見出し|背景|텍스트|배경/)?.[0] ?? (/[にで]は?使/.test(postfix) ? '?' : ''),
      );
    const isAside = statement.origin === 'prose' || masked.slice(0, start).includes('¤');
    const isPassing = isAside && PASSING.test(masked.slice(Math.max(0, start - 32), start));
    const otherwise: Stance = { is: isAsideInFull || isPassing || FAULT_AFTER.test(after) ? 'mentioned' : 'allowed' };

    const negation = negations.findLast((one) => one.end <= start);
    if (!negation || start - negation.end > WINDOW) return otherwise;
    const between = masked.slice(negation.end, start);
    const isTitled = negation.end === 0;
    if (hasTurned(between, isTitled)) return otherwise;
    const lead =
      between
        .replace(/¤+/g, '¤')
        .split(/[,、]|\bor\b/)
        .at(-1) ?? '';
    if (
      INDIRECT.test(between) ||
      CONDITION.test(after) ||
      countWords(lead) > 4 ||
      (!negation.firm && countWords((between.split('¤')[0] ?? '').replace(/\b(pure|true|white|black)\b/gi, '')) > 3)
    ) {
      return negation.firm ? { is: 'mentioned' } : otherwise;
    }
    const sentence =
      masked
        .slice(Math.max(0, negation.start - WINDOW), negation.start)
        .split(/[.。]\s/)
        .at(-1) ?? '';
    return ban(negation.firm, scopeOf(after.split(TURN)[0] ?? '', between, sentence, statement.label));
  });
}

/** Whether the text has gone on from what it rules out to something else. */
function hasTurned(between: string, isTitled: boolean): boolean {
  const clause = isTitled ? between.replace(/^[^¤]{0,30}?:/, '') : between.replace(/^[^¤,]{0,12}:/, '');
  // An arrow in brackets joins the stops of a gradient.
  if (TURN.test(clause.replace(/(\([^()]*¤\s*)→/, '$1')) || /¤[\s)]*(with|by|por|par|durch)\b/.test(clause))
    return true;
  if (clause.split(')').length > clause.split('(').length || /:/.test(clause)) return true;
  const [first = '', ...rest] = clause.split(/[,、]/);
  if (rest.length === 0) return /¤/.test(first) && USE.test(first.slice(first.indexOf('¤')));
  // A comma ends the ban unless a list of values goes on.
  return (
    rest.some((item) => USE.test(item) || countWords(item) > 3) ||
    !(first.includes('¤') || /\b(or|nor)\b/.test(rest.at(-1) ?? ''))
  );
}

/** The words that limit a ban: after the value, else before it, else in the sentence or label that leads up to it. */
function scopeOf(after: string, between: string, sentence: string, label: string): string {
  const tail =
    after
      .replace(/\([^)]*\)?/g, ' ')
      .replace(/^([^,:]*?¤+|[\s)]*,[^,]{0,20}¤+)*/, '')
      .split(/[,:]/)[0] ?? '';
  const scoped = (text: string): string | undefined => {
    const preposition = SCOPED.exec(text);
    return preposition ? text.slice(preposition.index + preposition[0].length) : undefined;
  };
  if (ANYWHERE.test(tail) && scoped(tail) === undefined) return '';
  const noun = (text: string): string | undefined =>
    /\b(page background|backgrounds?|canvas|headings?|text|shadows?|borders?|buttons?|cards?)\b/i.exec(text)?.[0];
  return (
    scoped(tail) ??
    noun(tail) ??
    scoped(between) ??
    noun(between) ??
    scoped(sentence)?.split(/[,;]/)[0] ??
    noun(`${label} ${sentence}`) ??
    ''
  );
}

function ban(firm: boolean, scope: string): Stance {
  const phrase = scope
    .toLowerCase()
    .replace(/\b(the|an?|any|all|colou?rs?|el|los)\b|[^\p{L}?\s]/gu, ' ')
    .replace(/\s+/g, ' ')
    .trim();
  if (!phrase || /^(ui|interface|site|design|product|system)$/.test(phrase)) return { is: 'banned', firm };
  const only = SCOPES.find(([, pattern]) => pattern.test(phrase))?.[0];
  return only ? { is: 'banned', firm: firm && !/^(body|primary|本文|正文)/.test(phrase), only } : { is: 'mentioned' };
}
