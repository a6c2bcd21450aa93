import type { Effect, EffectBan, Token } from '../../model/design.js';
import { toPixels } from '../../values/length.js';
import { quoteOf } from '../interpret/clauses.js';
import { mediumOf } from '../interpret/conditions.js';
import type { Resolved } from '../interpret/references.js';
import { isRuledOut } from '../interpret/ruled-out.js';
import { isData, unmarked } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { subjectOf } from '../words/names.js';
import { HISTORY } from '../words/negation.js';
import { namesOneThing, partsNamed } from '../words/parts.js';
import { anyWord, wholeName, words } from '../words/pattern.js';
import { ownerOf } from './owner.js';

/** Each must be a whole item of what is ruled out: "heavy shadows" and "purple gradients" ban only some. */
const EFFECTS: [Effect, RegExp][] = [
  ['shadow', wholeName('((drop|box)_)?shadows? sombras? ombres? schatten тен(и|ей) 阴影 投影 影 シャドウ 그림자')],
  [
    'gradient',
    wholeName(
      'gradients? gradient_(backgrounds?|fills?) gradientes? degradados? dégradés? градиент~ 渐变色? グラデーション 그라[데디]..',
    ),
  ],
  ['blur', wholeName('(backdrop_|background_)?blurs? backdrop_filters? glass_?morphism frosted_glass 毛玻璃 玻璃拟态')],
  ['radius', wholeName('(border_|corner_)?radi(us|i) round(ed)?_corners rounding esquinas_redondeadas 圆角 角丸')],
];
const BAN = new RegExp(
  `(?:^|[,:(—–]|\\b(?:and|with|has|have|is|are|uses?)\\b)\\s*${anyWord(
    "no zero never avoid don['’]?t do_not without sin sem pas_d[e’'] kein~ без 不要 不使用 不用 禁止 无",
  )}`,
  'i',
);
const SQUARE =
  /\b(?:(?:square|sharp)(?:d|-edged)? (?:corners|edges)|corners (?:are|stay) (?:always )?(?:square|sharp))\b/i;
const FILLER = words('use using add adding apply any anywhere everywhere ever at_all effects? css the an? 使用', 'g');
const EVERYWHERE = words('anywhere everywhere site_?wide (whole|entire)_(site|page)');
const EXCEPTION = words(
  'except~ unless only but apart besides other_than reserved? at_rest by_default most(ly)? salvo 除 以外',
);

/** The bans that need no number: no shadows, no gradients, no blur, square corners. */
export function collectEffectBans(statements: Resolved[], tokens: Token[]): EffectBan[] {
  const written = statements.filter(
    (one) => !isData(one) && !mediumOf(one, '') && !one.path.some((name) => HISTORY.test(name)),
  );
  const bans = written.flatMap(bansIn);
  const isStated: Record<Effect, boolean> = {
    shadow: tokens.some(({ group }) => group === 'shadow'),
    radius: tokens.some(({ group, value }) => group === 'radius' && toPixels(value) !== 0),
    gradient: statements.some((one) => /gradient\(/.test(one.text) && !isRuledOut(one)),
    blur: statements.some((one) => /blur(\(|red| \d)/.test(one.text) && !isRuledOut(one)),
  };
  const distinct = new Map(bans.toReversed().map((ban) => [`${ban.value} ${ban.only}`, ban]));
  return [...distinct.values()].reverse().map((ban) => {
    const hasExceptions =
      (isStated[ban.value] && !ban.only) || bans.some((one) => one.value === ban.value && one.hasExceptions);
    return hasExceptions ? { ...ban, hasExceptions } : ban;
  });
}

function bansIn(statement: Resolved): EffectBan[] {
  const { label, path, text, column, source } = statement;
  const plain = unmarked(text);
  const holder = ownerOf(statement)?.name ?? [label, path.at(-1) ?? ''].find((name) => partsNamed(name).length > 0);
  // In a table or a list of levels, "Flat: no shadow" speaks of one level.
  const isOneLevel =
    column !== undefined ||
    /level|flat|\d/i.test(label) ||
    (subjectOf(label) !== '' &&
      cuesOf(path.at(-1) ?? '').includes('shadow') &&
      !/rule|strategy|philosophy|principle/i.test(label));
  if (isOneLevel && !holder) return [];
  if ([...path, label].some(namesOneThing) && !holder && !EVERYWHERE.test(plain)) return [];
  const isListed = isRuledOut(statement) && statement.mark !== 'sequel';
  const lead = /^(no|zero|never|don)/i.test(label) ? `${label} ` : '';

  let offset = 0;
  return `${lead}${plain}`.split(/(?<=[.;。!])/).flatMap((sentence, index): EffectBan[] => {
    const quote = quoteOf(statement, offset + 1);
    offset += sentence.length;
    const ban = BAN.exec(sentence);
    // "Buttons are flat, with no shadow" speaks of its own subject.
    const subject = sentence.slice(0, ban?.index ?? sentence.search(SQUARE)).trim();
    const ruledOut = ban ? sentence.slice(ban.index + ban[0].length) : isListed && index === 0 ? sentence : '';
    const [list = '', scope = ''] =
      ruledOut.split(/\s[—–]\s|\(|\b(?:except|unless|but)\b/)[0]?.split(/\b(?:on|for|in|behind|under)\b/) ?? [];
    const items = list
      .split(/[,/、.;。!]|\b(?:or|nor|and|no)\b/i)
      .map((item) => item.replace(FILLER, '').trim().replace(/\s+/g, '-'));
    const effects = EFFECTS.filter(([, pattern]) => items.some((item) => pattern.test(item))).map(([effect]) => effect);
    if (SQUARE.test(sentence) && !ruledOut) effects.push('radius');
    const isAboutOne =
      /\b(is|are|has|have|uses?|with)$/.test(`${subject} ${ban?.[0].replace(/\s*\S+$/, '') ?? ''}`.trim()) &&
      !/^(there|we|it|the (site|system|design|page|ui))\b/i.test(subject);
    const where =
      scope.replace(/the (site|page|ui|interface|system)|[.;]/gi, '').trim() || holder || (isAboutOne ? subject : '');
    const places = where
      ? partsNamed(where).filter((part) => part === 'card' || part === 'button' || part === 'input')
      : [undefined];
    const common = { certain: true, source, quote, ...(EXCEPTION.test(plain) && { hasExceptions: true as const }) };
    return [
      ...effects.flatMap((value) => places.map((only) => ({ value, ...common, ...(only && { only }) }))),
      ...(items.some((item) => /^gradient-text$/i.test(item))
        ? [{ value: 'gradient' as const, ...common, only: 'text' as const }]
        : []),
    ];
  });
}
