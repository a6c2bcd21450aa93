import { anyWord, wholeName, words } from './pattern.js';

const FORBIDS = `never (do|must|should)\\s{1,4}not (don|mustn|shouldn)['’]?ts? avoid(s|ed|ing)? forbid(den)? ban(ned|s)? prohibit~ disallow~
  (stay|keep)_away_from steer_clear_of nunca jam[aá]is jamás evit[ae]r?e? évite[rz] prohibid~ proibid~ interdit~ vietat~
  (no|não|non|mai)_(usar|uses?|usare|utili[zc]~) n['’]utilise~_pas ne_pas nie(mals)? vermeide~ verboten nooit vermijd~ aldrig nigdy nikdy asla
  никогда ніколи избега~ уника~ запрещ~ заборон~ не_(использ|использова|використову)~ jangan hindari không_(sử_dụng|dùng) tránh
  禁止(使用|出现|(?=.{0,8}[#a-z])) 禁用(?=.{0,4}纯) 严禁 不要 不使用 不用 避免 杜绝 拒绝 勿 ห้าม تجنب
  لا_تستخدم אין_להשתמש nepouž[ií]v~ älä_käytä nu_folosi~ ne_használj~ (μην|ποτέ)_χρησιμοποι[α-ώ]{0,6}`;
const RETIRES = `replac(es|ed|ing|e) supersed(es|ing) retired? deprecated removed dropped formerly previously no_longer
  (migrated|changed|moved|switched|darkened|lightened)_from reemplaza~ sustituye substitui remplace ersetzt заменя~ 取代 替代 废弃 弃用`;
// After a noun, "no" is Portuguese for "in the".
const NO = String.raw`(?<![a-zà-ú]{2}(?<!\b(?:and|with|has|have|is|are|but|so|uses?|pero|absolutely))\x20)no`;
const CONTRASTS = `not ${NO} nor neither without nothing instead_of in_place_of rather_than unlike was old legacy former previous en_(vez|lugar)_de em_vez_de
  au_lieu_de antes anterior nada_de ni nem não sin sem sans(?=.#) pas aucune? nicht kein~ ohne statt anstatt früher vorher geen niente senza
  žádn~ bez вместо замість не без никак~ был[ои]? ранее bukan 而非 而不是 不是 非纯 旧 原(?=.?#) 기존`;

/** Words that rule out the value after them. The first group holds those that leave no doubt. */
export const NEGATION = new RegExp(`(${anyWord(`${FORBIDS} ${RETIRES}`)}|[❌🚫⛔✗✘])|${anyWord(CONTRASTS)}`, 'giu');

const RETIRED = `deprecated retired removed forbidden banned prohibited obsolete replaced dropped no_longer_used not_(allowed|used) never_used
  never_appears? do(es)?_not_appear not_part_of (must|should)_(not|never)_(be_used|appear) do_not_use off_limits prohibid[oa]s? proibid[oa]s? obsolet[oa]s? interdite?s? verboten veraltet
  (wird_|werden_)?nicht_(mehr_)?(verwende[nt]|benutz(en|t)) vietat[oa] запрещ[её]н~ устарел~ не_использ~ kullanma(yın)? yasak dilarang
  استفاده_نکنید (का_)?(उपयोग|प्रयोग)_न_करें`;
const RETIRED_UNSPACED =
  '使わない|使いません|使用しない|使用しません|使わず|[をは]避け|禁止|廃止|非推奨|금지|폐기|(?:사용하|쓰)지 ?[않말]|已废弃|已弃用|不再使用';

/** Words that rule out the value before them, as Japanese and Korean do, or a remark such as "(retired)". */
export const NEGATION_AFTER = new RegExp(
  String.raw`^[\s)]*(?:(?:(?:is|are|was|were|has been|now|est[aáé]?n?|es|é|ist|[(:—–-])\s*){0,3}${anyWord(
    `${RETIRED} the_(old|previous|former) ng`,
  )}|禁用\s*$|[^。、,.;:(#]{0,14}?(?:ではなく|대신|아닌|${RETIRED_UNSPACED}))`,
  'i',
);

/** A table cell that says no more than that its row is out of use. "Removed lines" is a use. */
export const RETIRED_STATUS = new RegExp(
  String.raw`^\P{L}*(?:${anyWord(`${RETIRED} (never|don['’]t)_use`)}|(?:使用|사용 ?)?(?:${RETIRED_UNSPACED}))\s*(?:$|[.:(—–-]|,\s*use\b|(?:in|on) v?\d|(?:by|since) )`,
  'iu',
);

/** The value before these words is named for what is wrong with it. */
export const FAULT_AFTER =
  /^[\s)]*(?:fail(?:s|ed)\b|measured (?:only )?[1-3]\.|(?:is|was|are|were|looks?|feels?|felt) too\b)/i;

/** The value after these words is a sample, or something to compare with. */
export const PASSING =
  /(\b(eg|for example|than)|contrast (on|against|with)|:1 (on|against)|例えば|例如)[\s,:]*(pure \w+[\s(]*)?$/i;

/** A title, column or label over what is ruled out. One that also names the allowed, as "Do's and Don'ts" does, is not. */
export const RULES_OUT =
  words(`don_?ts? do_not not_to_(do|use) never avoid forbidden ban(ned|s) prohibited anti_?(patterns?|references?|goals?) deprecated retired
  removed obsolete legacy rejected wrong bad old(?!.(gold|rose|lace|brass|paper|ivory|style)) before previous evita(re?)? no_(hacer|usar)
  não_(fazer|usar|faça) nunca prohibi[dc]~ proibi[dç]~ antigu?[oa]s? éviter interdits? ancien(ne)?s? nicht_(verwenden|tun|erlaubt) vermeiden verboten? nedělat запре[щт]~ нельзя
  избега~ устаревш~ 禁止 禁忌 非推奨 廃止 避ける やらない 避免 不要 废弃 反模式 旧(?![纸紙铜金木]) 금지 피해야 하지_말`);
export const ALSO_ALLOWS =
  /(?<![a-z])((?<!not-to-)dos?(?!-not)|do-s|after|new|good)(?![a-z])|推奨(?<!非推奨)|推荐|권장/;

/** "Never hard-code these" is about how values are kept, and "The Never-Black Rule" only names a rule. */
export const ABOUT_UPKEEP = words('rule hard_?cod~ change modify edit deviate invent override');

/** As a label, these name the colour of a state in the product. */
export const PRODUCT_STATE = wholeName(
  'bad rejected wrong (bad|rejected|wrong|removed|banned|before)-(?!colou?r|font|value|hex|type).+',
);

/** A title over the past. */
export const HISTORY = words(
  'change_?log (revision|version|change)_history 変更履歴 更新履歴 更新日志 变更记录 변경_이력',
);

/** A comment that starts a sample of what not to write, and one that ends it. */
export const BAD_SAMPLE =
  /^\s*(?:\/[/*]|\{\/\*|<!--|#\s)\s*(?:[❌🚫✗✘]|(?:bad|wrong|incorrect|avoid|never|don['’]t|before)\b\s*(?:$|[:*—–-]))/iu;

/** Where a ban stops and what is wanted begins. */
export const TURN = new RegExp(
  `[;。!?→✅✓]|\\.\\s|\\s(?:[—–]|--?|->)\\s|—|${anyWord(
    'always instead(?!.of) but prefer only because so since in_favou?r_of sino siempre sempre sondern stattdessen mais а 而是 改用 改为',
  )}`,
  'i',
);
export const USE = words('use[sd]? using usa~ utili[zsc]~ verwende~ использу~ 使用 用');

/** Words that show that a value is not itself what is ruled out: "don't skip the #fafafa ring". */
export const INDIRECT =
  words(`skip forget ignore mix omit remove exceed change alter than below above under over on against with
  from to beyond outside besides except other overuse lighten darken combine pair override swap substitute`);

/** The same, after the value: "use nothing but #fafafa", "don't mix #fafafa and #fff". */
export const INDIRECT_AFTER = /^[^。.,、;]{0,16}?(以外|之外|[多乱濫滥]用|使いすぎ|남용|混[在用ぜ]|변경|이?외[에의]|섞)/;

/** A line that tells the reader what to do. */
export const INSTRUCTION = new RegExp(
  `^\\W*${anyWord('do always use keep reserve prefer ensure no only')}|${anyWord(`${FORBIDS} must`)}`,
  'i',
);
export const RULES_TITLE = words(
  'dos? don_?ts? rules? guardrails? anti_?patterns? bans reglas regras règles regeln правила 禁止 推奨 原则 규칙',
);
