import { groupBy } from '../../model/collections.js';
import type { Design } from '../../model/design.js';
import { plain, someOf } from '../../report/text.js';
import { familyKey, firstFamily } from '../../values/font.js';
import type { ReviewFinding } from '../finding.js';
import type { Written } from './styles.js';
import { type Word, wordsOf } from './words.js';

const STOCK = new Set(
  [
    ...['Inter', 'Roboto', 'Open Sans', 'Lato', 'Montserrat', 'Poppins', 'Space Grotesk'],
    ...['Arial', 'Helvetica', 'Helvetica Neue', 'Segoe UI', 'system-ui'],
  ].map(familyKey),
);
const SHORTHAND_KEYWORD = /^(normal|italic|oblique|small-caps|bold(er)?|lighter|medium|(x+-)?(small|large)r?)$/i;

/** Only the family that a stack asks for counts. The rest of it is a fallback, and no choice. */
export function stockFonts(styles: Written[], design: Design): ReviewFinding[] {
  const chosen = new Set(
    design.tokens.flatMap(({ group, value }) => (group === 'fontFamily' ? firstFamily(value) : [])),
  );
  const allowed = new Set([...chosen].map(familyKey));
  const advice = chosen.size > 0 ? `The design has ${someOf([...chosen])}.` : 'Choose a typeface for the subject.';
  const definitions = groupBy(styles, ({ property }) => property);
  const findings: ReviewFinding[] = [];

  // A set's iterator reaches what is added meanwhile, so each variable is followed once.
  const uses = new Set(
    styles.filter(({ property, isInFontFace }) => /^font(-family)?$/.test(property) && !isInFontFace),
  );
  for (const { value, line } of uses) {
    const family = headOf(
      wordsOf(value).filter(({ within }) => !within),
      definitions,
    );
    if (family.startsWith('--'))
      for (const definition of definitions.get(family)?.splice(0) ?? []) uses.add(definition);
    const key = family.startsWith('--') ? '' : familyKey(family);
    if (!STOCK.has(key) || allowed.has(key)) continue;
    const message = `${plain(family, 60)} is a stock font that the design didn't choose. ${advice}`;
    findings.push({ id: `stock-font/${key}`, severity: 'medium', source: 'lint', message, line });
  }
  return findings;
}

/** The first family of a stack or of the `font` shorthand, or the name of the variable that holds it. */
function headOf(words: Word[], defined: Map<string, unknown>): string {
  const comma = words.findIndex(({ type, text }) => type === 'sign' && text === ',');
  const head = comma < 0 ? words : words.slice(0, comma);
  const last = head.at(-1);
  if (last?.type === 'call' && last.text === 'var') {
    const [{ text: variable = '' } = {}, , ...fallback] = last.arguments;
    return defined.has(variable) ? variable : headOf(fallback, defined);
  }
  const start = head.findLastIndex(({ type, text }) => !/name|string/.test(type) || SHORTHAND_KEYWORD.test(text));
  return head
    .slice(start + 1)
    .map(({ text }) => text)
    .join(' ');
}
