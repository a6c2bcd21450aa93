import { isData, type Statement } from '../statement.js';
import { ABOUT_UPKEEP, ALSO_ALLOWS, PRODUCT_STATE, RETIRED_STATUS, RULES_OUT } from '../words/negation.js';
import { countWords, remembering, slug } from '../words/pattern.js';

const BAN_KEY = /^(avoid|never|forbidden|donts?)([-_]?(colou?rs|fonts))?$/i;
const REMARK = /\(|\s[—–-]\s|[:,;]\s/;

/** A remark counts only if it is a verdict: "Palette (deprecated)", but not "Palette (never add to it)". */
const rulesOut = remembering((name) => {
  const [head = '', ...remarks] = name.replace(/['’]/g, '').split(REMARK);
  const said = slug(
    [head, ...remarks.filter((remark) => countWords(remark) <= (/^do not use/i.test(remark) ? 3 : 1))].join(' '),
  );
  const isShort = countWords(head) <= (/^\W*(things|what)\b/i.test(head) ? 10 : 5);
  if (!isShort || ALSO_ALLOWS.test(slug(name)) || ABOUT_UPKEEP.test(said)) return false;
  return /[❌🚫]/u.test(name) || RULES_OUT.test(said);
});

const hasRetiredStatus = remembering((cells) =>
  cells.split(';').some((cell) => RETIRED_STATUS.test(cell.replace(/[*`]/g, '').trim())),
);

/** True under a "Don't" or "Deprecated" title, column or label. */
export function isRuledOut(statement: Statement): boolean {
  const { path, label, column = '', note = '', mark } = statement;
  const byLabel = isData(statement) ? BAN_KEY.test(label) : rulesOut(label) && !PRODUCT_STATE.test(slug(label));
  if (mark === 'current') return false;
  return mark === 'retired' || byLabel || hasRetiredStatus(note) || [...path, column].some(rulesOut);
}
