import type { Allowed, ColorRole, Design, Stated } from '../../model/design.js';
import { parseColor } from '../../values/color.js';
import { wcagContrast } from '../../values/culori.js';
import type { Fact } from '../interpret/fact.js';
import { nameOf } from '../interpret/naming.js';
import { isData, unmarked } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { GRADIENT, kindOf, stateOf } from '../words/names.js';
import { NEGATION, NEGATION_AFTER } from '../words/negation.js';
import { LESSER, LOCAL_PALETTE, ROLE_PHRASES, ROLE_SENTENCE, roleOfName } from '../words/roles.js';
import { allow } from './components.js';
import { GROUPS } from './groups.js';
import { ownerOf } from './owner.js';
import { tokenName } from './tokens.js';

const ON_ONE_GROUND = /(text|copy|background) (on|in|for|over) /i;

interface Claim {
  role: ColorRole;
  certain: boolean;
  fact: Fact;
}

/** The colours of the page, its text, headings and links. Every candidate is kept, since any one of them will do. */
export function collectRoles(facts: Fact[]): Design['roles'] {
  const colors = facts.filter(
    ({ property, state, stated, statement }) =>
      GROUPS[property] === 'color' && !state && stated.value !== 'transparent' && !ownerOf(statement),
  );
  const everyClaim = colors.flatMap(claimsOf);
  const inDocument = new Set(everyClaim.filter(({ fact }) => fact.statement.origin !== 'token-file').map(slotOf));
  // The page's own stylesheet gives no second colour to a role.
  const claims = everyClaim.filter((claim) => !claim.fact.statement.isSupplied || !inDocument.has(slotOf(claim)));
  const firm = new Set(claims.filter(({ certain }) => certain).map(({ role }) => role));
  const normative = new Set(
    claims.filter(({ certain, fact }) => certain && fact.statement.origin === 'front-matter').map(({ role }) => role),
  );
  const hasDarkCanvas = claims.some(({ role, fact }) => role === 'canvas' && /dark|night/.test(tokenName(fact)));

  for (const fact of colors.filter(({ leads }) => leads)) {
    const name = tokenName(fact);
    if (/^(surface|paper|ground|base)$/.test(name) && !firm.has('canvas'))
      claims.push({ role: 'canvas', certain: false, fact });
    if (hasDarkCanvas && /^(ink-|text-|body-)?on-(dark|light)$/.test(name) && firm.has('text'))
      claims.push({ role: 'text', certain: true, fact });
  }

  const roles: Design['roles'] = {};
  for (const { role, certain, fact } of claims.sort((a, b) => Number(b.certain) - Number(a.certain))) {
    const isOverruled = normative.has(role) && !isData(fact.statement) && !fact.isReference;
    if (isOverruled || (fact.statement.origin === 'prose' && !certain && firm.has(role))) continue;
    roles[role] = allow(roles[role], { ...fact.stated, name: tokenName(fact), certain });
  }
  return roles.text
    ? { ...roles, text: roles.text.map((one) => ({ ...one, certain: one.certain && isLegible(one, roles.canvas) })) }
    : roles;
}

function slotOf({ role, fact }: Claim): string {
  return `${role} ${fact.stated.theme === 'dark'}`;
}

/** Text that would vanish on the canvas must be meant for some other ground. */
function isLegible({ value, theme }: Stated, canvas: Allowed = []): boolean {
  const grounds = canvas.filter((one) => !one.theme || !theme || one.theme === theme);
  const contrast = (ground: Stated): number => {
    const [ink, paper] = [parseColor(value), parseColor(ground.value)];
    return ink && paper ? wcagContrast(ink, paper) : 0;
  };
  return grounds.length === 0 || grounds.some((ground) => contrast(ground) >= 3);
}

function claimsOf(fact: Fact): Claim[] {
  const { statement, stated, before, leads } = fact;
  const { path, label, note = '', text } = statement;
  const claim = (role: ColorRole | undefined, certain: boolean): Claim[] => (role ? [{ role, certain, fact }] : []);
  const declared = statement.declared?.role;
  if (declared) return declared === 'none' ? [] : claim(declared, true);
  const subject = ROLE_SENTENCE.exec(before)?.[1];
  // A sentence that gives a role one of the design's own tokens leaves no doubt.
  if (subject && !label) return claim(roleOfName(subject), fact.isReference);
  if (statement.origin === 'prose' || !label)
    return claim(/(page background|canvas)[\s(]*$/i.test(before) ? 'canvas' : undefined, false);
  if (statement.origin === 'code' && !label.startsWith('--') && /^(background(-color)?|color)$/.test(label)) {
    const selector = path.at(-1) ?? '';
    if (/^a$/.test(selector)) return claim(label === 'color' ? 'link' : undefined, true);
    if (/^(html|body)\b[^\s.]*( body)?$/.test(selector)) return claim(label === 'color' ? 'text' : 'canvas', true);
    if (!cuesOf(selector).includes('color')) return [];
  }
  const isAlternative = /^[\s)]*(or|\/)[\s(]*$/.test(before);
  if ((!leads && !isAlternative) || stateOf(label) || stateOf(statement.column ?? '')) return [];

  const parent = isData(statement) ? '' : (path.at(-1) ?? '');
  const isLocal = kindOf(parent) !== undefined || LOCAL_PALETTE.test(parent);
  const isPalette =
    isData(statement) ||
    path.length === 0 ||
    path.flatMap(cuesOf).includes('color') ||
    /token|quick|theme|foundation/i.test(path.join(' '));
  const grouped = /^(primary|default|base|main)$/i.test(label) ? roleOfName(`${parent} ${label}`) : undefined;
  const named = isLocal ? undefined : (grouped ?? roleOfName(nameOf(statement)));
  const description = `${/\((.*)/.exec(label)?.[1] ?? ''}; ${unmarked(isData(statement) ? '' : text)}; ${note}`
    .split(/[,;.。、]/)
    .filter((part) => !LESSER.test(part) && part.replace(/\(.*/, '').search(NEGATION) < 0 && !NEGATION_AFTER.test(part))
    .join(',');
  const described = isLocal ? [] : ROLE_PHRASES.filter(([, phrase]) => phrase.test(description));
  const isSure = stated.certain && isPalette && !GRADIENT.test(text);
  const isOnlyMentioned =
    named !== 'primary' && LESSER.test(`${unmarked(text)} ${note}`.split(/[,;]/)[0] ?? '') && described.length === 0;
  return [
    // An "Ink" that is described as the page's background is no text colour.
    ...claim(
      named === 'text' && described.some(([role]) => role === 'canvas') && !described.some(([role]) => role === 'text')
        ? undefined
        : named,
      isSure && !isOnlyMentioned,
    ),
    ...described.flatMap(([role]) =>
      claim(
        role,
        isSure && !LESSER.test(label) && (role === 'canvas' || role === 'text') && !ON_ONE_GROUND.test(description),
      ),
    ),
  ];
}
