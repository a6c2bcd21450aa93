import { anyWord, words } from './pattern.js';

const FORBIDS = `never (do|must|should)_not (don|mustn|shouldn)['’]?ts? avoid(s|ed|ing)? forbid(den)? ban(ned|s)? prohibit~ disallow~
  nunca jam[aá]is jamás evit[ae]r? évite[rz] prohibid~ proibid~ interdit~ (no|não|non)_(usar|uses?|usare|utili[zc]~) ne_pas nie(mals)?
  vermeide~ verboten никогда избега~ запрещ~ не_использ~ jangan hindari không_dùng tránh
  禁止(?=.{0,8}[#a-z]) 禁用(?=.{0,4}纯) 严禁 不要 不使用 不用 避免 杜绝 勿`;
const RETIRES = `replac(es|ed|ing|e) supersed(es|ing) retired? deprecated removed dropped formerly previously no_longer
  (migrated|changed|moved|switched|darkened|lightened)_from reemplaza~ sustituye substitui remplace ersetzt заменя~ 取代 替代 废弃 弃用`;
const CONTRASTS = `not no nor without instead_of rather_than unlike was old legacy former previous en_(vez|lugar)_de em_vez_de au_lieu_de
  não sin sem sans(?=.#) pas nicht kein~ statt anstatt вместо не bukan 而非 而不是 不是 旧 原(?=.?#) 기존`;

/** Words that rule out the value after them. The first group holds those that leave no doubt. */
export const NEGATION = new RegExp(`(${anyWord(`${FORBIDS} ${RETIRES}`)}|[❌🚫⛔✗✘])|${anyWord(CONTRASTS)}`, 'giu');

/** Words that rule out the value before them, as Japanese and Korean do, or a remark such as "(retired)". */
export const NEGATION_AFTER = new RegExp(
  `^[\\s)]*(?:(?:(?:is|are|was|were|has been|now|[(:—–-])\\s*){1,3}${anyWord(
    'deprecated retired removed forbidden banned prohibited obsolete replaced dropped no_longer_used not_(allowed|used) never_used',
  )}|[^。、,.;:(#]{0,14}?(?:ではなく|使わない|使用しない|使わず|を避け|は避け|禁止|廃止|금지|대신|아닌|(사용하|쓰)지 ?[않말]|已废弃|已弃用))`,
  'i',
);

/** A title, column or label over what is ruled out. One that also names the allowed, as "Do's and Don'ts" does, is not. */
export const RULES_OUT =
  words(`don_?ts? do_not never avoid forbidden ban(ned|s) prohibited anti_?patterns? deprecated retired removed
  obsolete legacy rejected wrong bad old before previous evitar prohibid~ proibid~ éviter interdits? vermeiden verboten запрещ~ нельзя
  禁止 非推奨 廃止 避免 不要 废弃 旧 금지`);
export const ALSO_ALLOWS = /(?<![a-z])(dos?(?!-not)|do-s|after|new|good)(?![a-z])|推奨(?<!非推奨)|推荐|권장/;

/** Where a ban stops and what is wanted begins. */
export const TURN = new RegExp(
  `[;。!?→✅✓]|\\.\\s|\\s(?:[—–]|--?|->)\\s|—|${anyWord(
    'always instead but prefer only because so since in_favou?r_of sino siempre sempre sondern stattdessen mais а 而是 改用 改为',
  )}`,
  'i',
);
export const USE = words('use[sd]? using usa~ utili[zsc]~ verwende~ использу~ 使用 用');

/** Words that show that a value is not itself what is ruled out: "don't skip the #fafafa ring". */
export const INDIRECT =
  words(`skip forget ignore mix omit remove exceed change alter than below above under over on against with
  from to beyond outside besides except other overuse lighten darken combine pair`);

/** A line that tells the reader what to do. */
export const INSTRUCTION = new RegExp(
  `^\\W*${anyWord('do always use keep reserve prefer ensure no only')}|${anyWord(`${FORBIDS} must`)}`,
  'i',
);
export const RULES_TITLE = words(
  'dos? don_?ts? rules? guardrails? anti_?patterns? bans reglas regras règles regeln правила 禁止 推奨 原则 규칙',
);
