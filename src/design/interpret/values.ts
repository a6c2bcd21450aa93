import { toWeight } from '../../values/font.js';
import { isData, unmarked } from '../statement.js';
import { type Cue, cuesOf } from '../words/cues.js';
import { GENERIC_FAMILY, isKnownFamily } from '../words/fonts.js';
import { REMARKS, subjectOf, textRoleOf } from '../words/names.js';
import { allMatches, words } from '../words/pattern.js';
import { colorOfChannels, leadingChannels, readColor } from './colors.js';
import type { Context } from './context.js';
import { type Expectation, readStack, scanFamilies } from './families.js';
import { type Literal, scanLiterals } from './literals.js';
import type { Resolved } from './references.js';

const NO_COLOR = words(
  'issues? prs? pull tickets? bugs? fix(es|ed)? closes see anchors? routes? ids? items? rules? steps? hash href fragment',
);
const NOT_PURE = /(near|off|almost|warm|soft|subtle|faint|translucent|transparent|\d%)\W$/i;
/** "Fade up 10px" is a distance, and no size. */
const TRAVELS = /\b((fade|slide|move|float)s?[ -](up|down|in)|rises?|lifts?)( by)?\s$/i;
const EXAMPLE = /\b(e\.g\.|such as|for example|something like)[^.;)]*$/i;
const ABOUT_A_FONT = /^(licen[cs]e|source|foundry|provider|url)$/i;
const HSL_CHANNELS = /(?<![\w.(])\d{1,3}(?:\.\d+)?(?:deg)? \d{1,3}(?:\.\d+)?% \d{1,3}(?:\.\d+)?%/g;

/** The values in a statement. Its context settles what their form leaves open. */
export function valuesIn(statement: Resolved, context: Context): Literal[] {
  if (isData(statement) && ABOUT_A_FONT.test(statement.label)) return [];
  const plain = unmarked(statement.text);
  const whole = statement.origin === 'prose' ? undefined : wholeValue(statement, plain.trim(), context);
  if (whole) return [{ ...whole, start: plain.search(/\S/), end: plain.trimEnd().length }];

  const scanned = scanLiterals(plain);
  const families =
    isData(statement) && !context.topic.isType
      ? []
      : scanFamilies(
          statement.text,
          scanned.some(({ kind }) => kind === 'color') && !context.own.some(isFontCue)
            ? 'none'
            : expectation(statement, context),
        );
  // "A clean serif, e.g. Charter" allows any clean serif.
  const required = families.filter(({ start }) => !EXAMPLE.test(plain.slice(Math.max(0, start - 80), start)));
  const special = [...required, ...channelsIn(plain, scanned, context)];
  const rest = scanned.filter(({ start, end }) => !special.some((one) => start < one.end && end > one.start));
  return [...special, ...rest.filter((literal) => isMeant(literal, plain, statement, context))].sort(
    (a, b) => a.start - b.start,
  );
}

/** Text that is a value only because of the name beside it: `tomato`, `Light`, a font in lower case. */
function wholeValue(
  statement: Resolved,
  text: string,
  { own, outer }: Context,
): Pick<Literal, 'kind' | 'value'> | undefined {
  const [nearest] = [...own, ...outer].filter((cue) => cue !== 'heading' && cue !== 'body');
  if (own.includes('weight') || nearest === 'weight') {
    const weight = toWeight(text);
    if (weight) return { kind: 'weight', value: String(weight) };
  }
  if (!isData(statement)) {
    if (/^hex\b/i.test(statement.column ?? '') && /^[0-9a-f]{6}$/i.test(text))
      return { kind: 'color', value: `#${text.toLowerCase()}` };
    const isColumn =
      statement.column && isFontCue(own[0]) && !subjectOf(statement.column) && !namesASort(statement.column);
    const isName =
      /^\p{L}[\p{L}\d-]*( [\p{Lu}\d][\p{L}\d-]*){0,2}$/u.test(text) && /[a-z][A-Z]|-|^The |[^ -ɏ]/.test(text);

    return isName && isColumn && !/^\p{Script=Han}{1,2}$|^(sans-serif|n-a)$/iu.test(text)
      ? { kind: 'family', value: text }
      : undefined;
  }
  const color = /^[a-z]+$/i.test(text)
    ? readColor(text)
    : /^[0-9a-f]{6}$/i.test(text) && nearest === 'color'
      ? readColor(`#${text}`)
      : undefined;
  const isFontKey =
    nearest === 'family' ||
    (nearest === 'font' && !namesASort(statement.label)) ||
    (nearest === 'typography' && /^["']?[A-Z]/.test(text));
  if (color && !isFontKey) return { kind: 'color', value: color };
  const isStack = text
    .split(/\s*,\s*/)
    .some((name) => GENERIC_FAMILY.test(name) || isKnownFamily(name.replace(/["']/g, '')));
  const isOther =
    /\d(px|r?em|%)|\/|^#|^(normal|none|inherit|italic|uppercase|true|false)$/i.test(text) ||
    /feature|kerning|synthesis|optical|variation|variant|style|transform|smooth|url|src|source|import|display$/i.test(
      statement.label.replace(/^(--font-)?display$/, ''),
    );
  const stack =
    ((isFontKey && !isOther) ||
      (isStack && !/\d(px|r?em)/.test(text)) ||
      (own[0] === 'family' && !/\dpx/.test(text))) &&
    readStack(text);
  return stack ? { kind: 'family', value: stack } : undefined;
}

function expectation({ origin, label, column }: Resolved, { own, outer, topic }: Context): Expectation {
  if (origin === 'prose') return topic.isType ? 'likely' : 'none';
  if (column && REMARKS.test(column)) return 'none';
  const name = column ?? label;
  if (own.some(isFontCue) && !/feature|loading|smooth/i.test(name) && !namesASort(name)) return 'named';
  if (column && cuesOf(column).length > 0) return 'none';
  if (label && !column && isFontCue(outer[0]) && own.every((cue) => /heading|body|text/.test(cue))) return 'named';
  const inTypeSection = outer.includes('typography') || outer.some(isFontCue);
  if (inTypeSection && !column && textRoleOf(label)) return 'named';
  return inTypeSection || own.includes('typography') ? 'likely' : 'none';
}

function channelsIn(plain: string, scanned: Literal[], { own, outer, isColor }: Context): Literal[] {
  const leading = isColor || own.length + outer.length === 0 ? leadingChannels(plain) : undefined;
  const found = leading ? [{ 0: leading, index: plain.indexOf(leading) }] : allMatches(plain, HSL_CHANNELS);
  return found.flatMap(({ 0: channels, index: start }) => {
    const value = colorOfChannels(channels);
    const isInside = scanned.some((one) => one.start < start && one.end > start);
    return value && !isInside ? [{ kind: 'color' as const, value, start, end: start + channels.length }] : [];
  });
}

/** `#412` is an issue, `#feed` an anchor, and the "White" of "White (#fafafa)" a name. */
function isMeant({ kind, value, start, end }: Literal, plain: string, statement: Resolved, context: Context): boolean {
  const [before, after] = [plain.slice(Math.max(0, start - 16), start), plain.slice(end, end + 16)];
  if (kind === 'keyword') return !/^[\s(]*(#|rgb|hsl|okl)|^\s?(at |@ ?|\/ ?)\d/.test(after) && !NOT_PURE.test(before);
  if (kind === 'length' && TRAVELS.test(before)) return false;
  if (
    kind === 'number' &&
    /(ratio|scale)[\s:~(]*$/i.test(before || statement.label) &&
    /^1\./.test(value) &&
    !/^\s*[/,]\s*\d/.test(after)
  )
    return false;
  if (kind === 'number')
    return (
      !/^(\s?(-?\s?(col|up\b|line(?!.height)|step|level|item|font famil|famil|fonts|typefaces|weights|sizes)|[–-]\d+(ch|v[wh]|%)|['"]?:\s?['"]?\d|列|栏)|[x×](?!\s?\d))/i.test(
        after,
      ) && !/(\d:|level |step |wcag |×\s?(?=$))$/i.test(before.replace(/px\s?×\s?$/, ''))
    );
  if (kind !== 'color' || !/^#\w{3,4}$/.test(value) || isData(statement) || /^#(.)\1\1$/.test(value)) return true;
  if (NO_COLOR.test(before) || /^\s*(anchor|section|route|link)/.test(after)) return false;
  const isLabelled =
    statement.origin === 'labelled' && (/^[\s(]*$/.test(plain.slice(0, start)) || statement.text[start - 1] === '`');
  const isAmbiguous = value.length === 5 || /^#(\d+|[a-f]+)$/.test(value);
  return /solid\s*$/.test(before) || (isAmbiguous ? isLabelled && context.isColor : isLabelled || context.isColor);
}

/** The "type" of "Content type", or of a key in some data, is a sort of thing. That of "Body type" is a face. */
function namesASort(name: string): boolean {
  return /(^|[\s_-])types?$/i.test(name) && !textRoleOf(name) && !/font|ui|label/i.test(name);
}

function isFontCue(cue?: Cue): boolean {
  return cue === 'family' || cue === 'font';
}
