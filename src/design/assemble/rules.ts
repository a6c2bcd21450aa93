import type { Design, Forbidden } from '../../model/design.js';
import { formatColor, parseColor } from '../../values/color.js';
import type { Fact } from '../interpret/fact.js';
import { isRuledOut } from '../interpret/ruled-out.js';
import { isData, type Statement, unmarked } from '../statement.js';
import { INSTRUCTION, RULES_TITLE } from '../words/negation.js';
import { countWords, slug } from '../words/pattern.js';
import { GROUPS, valueKey } from './groups.js';

interface Bans {
  forbidden: Forbidden[];
  /** The facts that state an allowed value. */
  allowed: Fact[];
  /** Whether a colour, at any opacity, is ruled out somewhere. */
  isBanned: (color: string) => boolean;
  /** The statements whose bans are enforced. */
  enforced: Set<Statement>;
}

/** Settles what is ruled out. A ban beats a passing mention, and a stated token beats a ban on all its uses. */
export function settleBans(facts: Fact[]): Bans {
  const bans = facts.flatMap((fact) => {
    const group = GROUPS[fact.property];
    const { stance, stated } = fact;
    if (stance.is !== 'banned' || (group !== 'color' && group !== 'fontFamily') || stated.value === 'transparent')
      return [];
    const ban: Forbidden = {
      group,
      value: stated.value,
      ...(stance.only && { only: stance.only }),
      certain: stance.firm,
      source: stated.source,
      quote: stated.quote,
    };
    return [{ ban, fact }];
  });
  const banned = new Set(bans.map(({ ban }) => valueKey(ban.value)));
  const everywhere = new Set(bans.filter(({ ban }) => ban.certain && !ban.only).map(({ ban }) => valueKey(ban.value)));
  const allowed = facts.filter(({ stance, stated, statement, leads, explicit, isReference }) => {
    const key = banned.size > 0 ? valueKey(stated.value) : '';
    const isStated = stated.certain && (isData(statement) || (statement.label !== '' && (leads || explicit)));
    return stance.is === 'allowed' && (!banned.has(key) || isStated || (isReference && !everywhere.has(key)));
  });

  const tokens = new Set(banned.size > 0 ? allowed.map(({ stated }) => valueKey(stated.value)) : []);
  const kept = bans.filter(({ ban }) => !tokens.has(valueKey(ban.value)) || (ban.only && ban.certain));
  const distinct = new Map<string, Forbidden>();
  for (const { ban } of kept) {
    const key = `${valueKey(ban.value)} ${ban.only}`;
    if (!distinct.get(key)?.certain) distinct.set(key, ban);
  }
  const isBanned = (css: string): boolean => {
    const color = parseColor(css);
    return color !== undefined && banned.has(formatColor({ ...color, alpha: 1 }));
  };
  return {
    forbidden: [...distinct.values()],
    allowed,
    isBanned,
    enforced: new Set(kept.map(({ fact }) => fact.statement)),
  };
}

/** No page could obey a ban on the design's own text colour as text, so it must have a narrower scope. */
export function contradictsRole({ only, value }: Forbidden, roles: Design['roles']): boolean {
  const holders = only && roles[only === 'background' ? 'canvas' : only];
  return holders?.some((one) => one.certain && valueKey(one.value) === valueKey(value)) ?? false;
}

/** The instructions of which no check was made. */
export function collectUnenforced(
  statements: Statement[],
  isEnforced: (statement: Statement) => boolean,
): Design['unenforced'] {
  const rules = new Map<string, Design['unenforced'][number]>();
  for (const statement of statements) {
    const { path, label, source } = statement;
    if (isData(statement) || statement.column !== undefined || isEnforced(statement)) continue;
    const said = `${label ? `${label}: ` : ''}${unmarked(statement.text)}`
      .replace(/\s+/g, ' ')
      .replace(/(?<=\() | (?=[).,;])/g, '')
      .trim();
    const isRule =
      INSTRUCTION.test(said) || (RULES_TITLE.test(slug(path.at(-1) ?? '')) && !/typograph/i.test(path.at(-1) ?? ''));
    if (!isRule || countWords(said) < 3) continue;
    const text = isRuledOut(statement) && !INSTRUCTION.test(said) ? `${path.at(-1)}: ${said}` : said;
    if (!rules.has(text)) rules.set(text, { text, source });
  }
  return [...rules.values()];
}
