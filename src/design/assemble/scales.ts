import { groupBy, memoizeWeakly } from '../../model/collections.js';
import type { Design, TextProperty, TextStyle, TokenGroup } from '../../model/design.js';
import type { Fact } from '../interpret/fact.js';
import { nameOf } from '../interpret/naming.js';
import { isData, type Statement, variableOf, type Warning } from '../statement.js';
import { lostAfterReading, scalesLeftPartial } from '../tokens/lost.js';
import { cuesOf, withoutProperties } from '../words/cues.js';
import { subjectOf, textRoleOf } from '../words/names.js';
import { partsNamed, SCALE_TITLE, STEP_NAME } from '../words/parts.js';
import { GROUPS, valueKey } from './groups.js';
import { ownerOf } from './owner.js';
import { bearerOf } from './subjects.js';

/** How many steps make a scale: in a token file or front matter, and in text. */
const LEAST_STEPS: Record<TokenGroup, [declared: number, written: number]> = {
  color: [2, 5],
  fontFamily: [1, 1],
  fontSize: [3, 5],
  fontWeight: [2, 2],
  lineHeight: [2, 3],
  letterSpacing: [2, 3],
  spacing: [3, 4],
  radius: [1, 3],
  shadow: [1, 2],
  duration: [2, 2],
  easing: [1, 1],
  breakpoint: [1, 1],
};
/** A list of this many entries is meant as a scale, whatever they are called. */
const LONG_LIST = 7;
/** A list under this label is the type scale, however short. */
const SIZES = /^((font|text|type) )?(sizes|scale)$/i;
/** A list that opens or ends with these words leaves others unsaid. */
const SOME_OF = /^\W*(mostly|mainly|typically|usually|commonly|e\.g\.|such as)|(\betc\b|and so on|…|\.{3})\W*$/i;
const OF_TEXT_STYLES = {
  fontWeight: 'font-weight',
  lineHeight: 'line-height',
  letterSpacing: 'letter-spacing',
} as const;

const isDeclared = ({ statement }: Fact): boolean =>
  (statement.origin === 'front-matter' || statement.origin === 'token-file') && !statement.isSupplied;

/** The values that are listed as steps of their group's scale, and not given to one thing. */
export const stepsIn = memoizeWeakly((facts: Fact[]): Set<Fact> => {
  const free = facts.filter(
    (fact) => GROUPS[fact.property] && !fact.medium && !ownerOf(fact.statement) && !fact.statement.declared?.subject,
  );
  const steps = new Set<Fact>();
  for (const [group, ofGroup] of groupBy(free, ({ property }) => GROUPS[property] as TokenGroup)) {
    for (const list of groupBy(ofGroup, ({ statement }) => `${statement.source.file} ${statement.path}`).values()) {
      const isLong = countOf(list.filter(isDeclared)) >= LONG_LIST;
      for (const run of groupBy(list, ({ statement }) => statement).values()) {
        for (const fact of run) if (isStep(fact, group, countOf(run)) || (isLong && isDeclared(fact))) steps.add(fact);
      }
    }
  }
  return steps;
});

function isStep(fact: Fact, group: TokenGroup, inStatement: number): boolean {
  const { statement, property, leads } = fact;
  const { origin, label, path, text } = statement;
  if (
    origin === 'code' &&
    !variableOf(statement) &&
    /^[.#*:[a-z]/.test(path.at(-1) ?? '') &&
    cuesOf(path.at(-1) ?? '').length === 0
  )
    return false;
  if (group === 'shadow' && !variableOf(statement) && !isData(statement) && /focus/i.test(`${path.at(-1)} ${label}`))
    return false;
  if (group === 'color') return origin !== 'prose' || (inStatement >= 4 && cuesOf(text).includes('color'));
  if (group === 'fontFamily')
    return !/^(code|h\d|heading)$/.test(textRoleOf(nameOf(statement)) ?? '') && !/mono/i.test(fact.stated.value);
  if (group === 'breakpoint' || property === 'unit' || (origin === 'token-file' && !statement.isSupplied)) return true;

  const name = withoutProperties(nameOf(statement).replace(/^(transition|motion)-/, ''));
  const isStepName = [name, withoutProperties(variableOf(statement) ?? '')].some((one) => STEP_NAME.test(one));
  const isType = /^(font|line|letter)/.test(group);
  // A row of the type scale is a step only together with the other rows.
  const isInOwnList = cuesOf(path.at(-1) ?? '').some((cue) => /^(fontSize|weight|lineHeight|tracking)$/.test(cue));
  if (isType && isStepName && !variableOf(statement) && (!isInOwnList || textRoleOf(name) || statement.column))
    return false;
  if (isData(statement) || variableOf(statement)) return isStepName || (!isType && group !== 'spacing');
  if (bearerOf(fact) || (!isStepName && !subjectOf(label) && fact.clause.split('¤').flatMap(partsNamed).length > 0))
    return false;
  if (inStatement > 1 && SOME_OF.test(text)) return false;
  const isList =
    group === 'fontWeight' ? inStatement >= 2 && cuesOf(label || text).includes('weight') : inStatement >= 3;
  if (origin === 'prose') return isList && (SCALE_TITLE.test(text) || /\b(only|weights)\b/i.test(text));
  if ((!subjectOf(label) && !isStepName) || SCALE_TITLE.test(label))
    return isList || (group === 'easing' && label !== '');
  const isFirst = leads || statement.column !== undefined || fact.stated.range !== undefined || group === 'easing';
  return (
    isFirst &&
    (isStepName || (!isType && SCALE_TITLE.test(path.at(-1) ?? '')) || (group === 'shadow' && /level/i.test(label)))
  );
}

/** A range counts once. */
function countOf(facts: Fact[]): number {
  return new Set(facts.map(({ stated }) => String(stated.range ?? valueKey(stated.value)))).size;
}

/** Tells for each group whether it lists all that a page may use. */
export function settleScales(
  facts: Fact[],
  textStyles: TextStyle[],
  { layout, roles }: Pick<Design, 'layout' | 'roles'>,
): Design['scales'] {
  const steps = groupBy(stepsIn(facts), ({ property }) => GROUPS[property]);
  const isListed = (group: TokenGroup): boolean => {
    const [declared, written] = LEAST_STEPS[group];
    const all = steps.get(group) ?? [];
    const own = all.filter(({ statement }) => !statement.isSupplied);
    // The page's own stylesheet is a palette only for a document that has none.
    const counted = group === 'color' && countOf(own) < written ? all : own;
    const isGivenAsScale =
      countOf(own.filter(({ statement }) => group === 'fontSize' && SIZES.test(statement.label))) >= 3;
    return isGivenAsScale || countOf(own.filter(isDeclared)) >= declared || countOf(counted) >= written;
  };
  const rows = typeScaleIn(textStyles, facts);
  const isInRows = (property: TextProperty): boolean => {
    const stating = rows.filter(({ style }) => style[property]);
    return stating.length > 0 && stating.length >= rows.length * (property === 'letter-spacing' ? 0.5 : 0.75);
  };

  const groups = new Set(facts.flatMap(({ property, medium }) => (medium ? [] : (GROUPS[property] ?? []))));
  if (layout.baseUnit) groups.add('spacing');
  // A shadow's colour becomes a colour token, which alone is no palette.
  if (groups.has('shadow')) groups.add('color');
  const isWhole = (group: TokenGroup): boolean =>
    isListed(group) ||
    (group === 'color' &&
      countOf(steps.get(group) ?? []) >= 3 &&
      roles.canvas !== undefined &&
      roles.text !== undefined) ||
    (group === 'spacing' && layout.baseUnit?.certain === true) ||
    (group === 'fontSize' && rows.length > 0) ||
    (group in OF_TEXT_STYLES && isInRows(OF_TEXT_STYLES[group as keyof typeof OF_TEXT_STYLES]));
  return Object.fromEntries([...groups].map((group) => [group, isWhole(group) ? 'whole' : 'partial']));
}

/** The text styles, if they are a scale. A few roles, such as a hero, a title and the body, leave the rest unsaid. */
function typeScaleIn(textStyles: TextStyle[], facts: Fact[]): TextStyle[] {
  const sizes = facts.filter(({ property, statement }) => property === 'font-size' && !statement.isSupplied);
  const bySource = new Map(sizes.map((fact) => [fact.stated.source, fact]));
  const rows = textStyles.flatMap((row) => {
    const [size] = row.style['font-size'] ?? [];
    const fact = size && bySource.get(size.source);
    return fact ? [{ row, fact }] : [];
  });
  const count = countOf(rows.map(({ fact }) => fact));
  const hasLevels = rows.filter(({ row }) => /^h\d$/.test(row.role ?? '') || STEP_NAME.test(row.name)).length >= 2;
  const isScale =
    count >= LONG_LIST ||
    (count >= 5 && rows.some(({ fact }) => SCALE_TITLE.test(fact.statement.path.at(-1) ?? ''))) ||
    rows.filter(({ row }) => !row.role && STEP_NAME.test(row.name)).length >= 4 ||
    (count >= 3 && hasLevels && rows.every(({ fact }) => isDeclared(fact)));
  return isScale ? rows.map(({ row }) => row) : [];
}

export const isScaleSetting = ({ origin, path }: Statement): boolean =>
  origin === 'front-matter' && path[0] === 'scales';

/** What overrules the count of steps: what a reader knows of a scale, and above that what front matter says under `scales`. */
export function readScaleSettings(statements: Statement[], warnings: Warning[]): Design['scales'] {
  const scales: Design['scales'] = {};
  const settings = [
    ...statements.filter(isScaleSetting),
    ...scalesLeftPartial(lostAfterReading(statements, warnings), statements),
  ];
  const rank = ({ mark, text }: Statement): number => (mark !== 'guessed' ? 2 : Number(text === 'partial'));
  for (const { label, text, source } of settings.sort((a, b) => rank(a) - rank(b))) {
    const group = ({ colors: 'color', rounded: 'radius' }[label] ?? label) as TokenGroup;
    if (Object.hasOwn(LEAST_STEPS, group) && (text === 'whole' || text === 'partial')) scales[group] = text;
    else {
      const groups = Object.keys(LEAST_STEPS).join(', ');
      warnings.push({
        message: `"${label}: ${text}" is ignored. Under "scales", write "whole" or "partial" for one of ${groups}.`,
        source,
      });
    }
  }
  return scales;
}
