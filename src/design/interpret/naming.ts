import type { TokenGroup } from '../../model/design.js';
import { isData, type Statement } from '../statement.js';
import { cuesOf, isWeak } from '../words/cues.js';
import { subjectOf } from '../words/names.js';
import { slug } from '../words/pattern.js';

/** How each group's custom properties start. They are Tailwind's namespaces. */
export const PREFIXES: Record<TokenGroup, string> = {
  color: 'color',
  fontWeight: 'font-weight',
  fontFamily: 'font',
  fontSize: 'text',
  lineHeight: 'leading',
  letterSpacing: 'tracking',
  spacing: 'spacing',
  radius: 'radius',
  shadow: 'shadow',
  duration: 'duration',
  easing: 'ease',
  breakpoint: 'breakpoint',
};

const PREFIX = new RegExp(`^--(${Object.values(PREFIXES).join('|')})-(?!(?:size|family|weight|height)\\b)(?=.)`);
const TYPE_CUES = new Set(['family', 'font', 'fontSize', 'size', 'weight', 'lineHeight', 'tracking']);

/** The group whose namespace a custom property is in. */
export function groupOfVariable(label: string): TokenGroup | undefined {
  const prefix = PREFIX.exec(label)?.[1];
  return (Object.keys(PREFIXES) as TokenGroup[]).find((group) => PREFIXES[group] === prefix);
}

/** What a statement calls its value: `primary` for `colors.primary` or `--color-primary`, `h1` for `typography.h1.fontSize`. */
export function nameOf(statement: Statement): string {
  const { path, label, text, declared } = statement;
  if (declared?.name) return declared.name;
  if (label.startsWith('--font-') && /^\W*#/.test(text)) return slug(label);
  if (label.startsWith('--') && !/^--text-/.test(label)) return slug(label.replace(PREFIX, ''));
  if (label.startsWith('--')) return slug(/^\W*(\d*\.?\d+[a-z]|cl|ca)/.test(text) ? label.replace(PREFIX, '') : label);
  const isTypeProperty = !subjectOf(label) && cuesOf(label).some((cue) => TYPE_CUES.has(cue));
  if (!isData(statement)) {
    const parent = path.at(-1) ?? '';
    const needsParent = isTypeProperty && subjectOf(parent) && cuesOf(parent)[0] !== 'typography';
    return slug(needsParent || !label ? parent.replace(/^[\d.\s]+/, '') : label);
  }
  const keys = statement.origin === 'code' ? path.slice(-1) : path;
  const own = isTypeProperty || /^default$/i.test(label) ? [] : [label];
  return slug([...keys.slice(namesGroup(keys[0] ?? '') ? 1 : 0), ...own].join(' ')) || slug(label);
}

function namesGroup(key: string): boolean {
  const [cue] = cuesOf(key);
  return (
    cue !== undefined &&
    !/^(text|background|border|outline|other|heading|body)$/.test(cue) &&
    (isWeak(cue) || !subjectOf(key))
  );
}
