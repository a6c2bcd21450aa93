import { groupBy } from '../../model/collections.js';
import type { TokenGroup } from '../../model/design.js';
import { GROUPS } from '../assemble/groups.js';
import { readColor } from '../interpret/colors.js';
import { contextOf } from '../interpret/context.js';
import type { Statement, Warning } from '../statement.js';
import { type Cue, isWeak } from '../words/cues.js';
import { roleOfName } from '../words/roles.js';

const TYPE_GROUPS: TokenGroup[] = ['fontFamily', 'fontSize', 'fontWeight', 'lineHeight', 'letterSpacing'];
const GROUP_OF_CUE: Partial<Record<Cue, TokenGroup>> = {
  family: 'fontFamily',
  fontSize: 'fontSize',
  weight: 'fontWeight',
  lineHeight: 'lineHeight',
  tracking: 'letterSpacing',
  spacing: 'spacing',
  padding: 'spacing',
  unit: 'spacing',
  radius: 'radius',
  shadow: 'shadow',
  duration: 'duration',
  easing: 'easing',
  breakpoint: 'breakpoint',
};
const MAKES_COLOR = /#[\da-f]{3}|\bcolor[.(-]|\b(rgba?|hsla?|oklch|mix|shade|tint|darken|lighten)\(/i;

/** A setting under `scales` that a reader works out. One that a document states overrules it. */
export function scaleSetting(group: TokenGroup, text: 'whole' | 'partial', source: Statement['source']): Statement {
  return { path: ['scales'], label: group, text, origin: 'front-matter', mark: 'guessed', source };
}

/** The page may rightly use the value of a token that can't be worked out, so that token's scale is partial. */
export function scalesLeftPartial(lost: Statement[], read: Statement[]): Statement[] {
  return lost
    .filter(({ mark }) => mark !== 'retired')
    .flatMap((token) => groupsOf(token, read).map((group) => scaleSetting(group, 'partial', token.source)));
}

/** The tokens that their reader passed on, and whose reference or value then got a warning. */
export function lostAfterReading(statements: Statement[], warnings: Warning[]): Statement[] {
  const bySource = groupBy(warnings, ({ source }) => source);
  return statements.filter(
    (one) =>
      one.origin === 'token-file' &&
      !one.isSupplied &&
      bySource.get(one.source)?.some(({ message }) => saysIsLost(message, one)) &&
      !isForwarded(one, statements),
  );
}

/** The entries of a map and the parts of a text style share one line, so the line alone doesn't tell. */
function saysIsLost(message: string, { text }: Statement): boolean {
  const missing = /^"(.+)" is referred to/.exec(message)?.[1];
  // A colour is allowed at any lower opacity, so a missing opacity loses nothing.
  if (missing) return text.includes(missing) && !/(opacity|alpha)$/.test(missing);
  if (message.startsWith('References ')) return /\{|var\(/.test(text);
  return /can't be|not a valid/.test(message) && (text.includes('var(') || message.includes(text.slice(0, 80)));
}

/** Tailwind's `--color-ring: var(--ring)`, and `var(--app-ink)` beside `$ink`, have no value of their own to lose. */
function isForwarded(token: Statement, statements: Statement[]): boolean {
  const [, name, unprefixed] = /^var\(--(\w+(?:-([\w-]+))?)\)$/.exec(token.text) ?? [];
  if (name === undefined) return false;
  return token.label === `--color-${name}` || statements.some((one) => one !== token && one.label === unprefixed);
}

/** By its type, else by its name, its value or the tokens beside it. */
function groupsOf(token: Statement, read: Statement[]): TokenGroup[] {
  const { declared, column, path, label, text } = token;
  if (declared) return [GROUPS[declared.property] ?? []].flat();
  if (column === 'typography') return TYPE_GROUPS;
  if (/^(color|border|gradient)$/.test(column ?? '')) return ['color'];
  const { own, outer, topic } = contextOf(token);
  const cues = [...own, ...outer];
  const strong = cues.find((cue) => !isWeak(cue));
  const named = strong && GROUP_OF_CUE[strong];
  if (named && !own.includes('color')) return [named];
  if (cues.includes('size') && topic.isType) return ['fontSize'];
  if (cues.some((cue) => /^(size|width|height)$/.test(cue)) || /^(dimension|number)$/.test(column ?? '')) return [];
  const beside = read.filter((one) => one !== token && path.length > 0 && one.path.join() === path.join());
  const isColor =
    cues.some((cue) => cue === 'color' || cue === 'background') ||
    MAKES_COLOR.test(text) ||
    roleOfName(label) !== undefined ||
    beside.some((one) => /^(#|\w+\()/.test(one.text) && readColor(one.text));
  if (isColor) return ['color'];
  return cues.includes('font') ? ['fontFamily'] : [];
}
