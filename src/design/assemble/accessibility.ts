import type { Allowed, Design, Stated } from '../../model/design.js';
import { toPixels } from '../../values/length.js';
import type { Fact } from '../interpret/fact.js';
import { cuesOf } from '../words/cues.js';
import { VARIANT } from '../words/names.js';
import { words } from '../words/pattern.js';
import { GROUPS } from './groups.js';
import { ownerOf } from './owner.js';
import { findPhrase, type Sentence } from './sentences.js';

const CONTRAST = /contrast|kontrast|контраст|コントラスト|对比度|對比|대비/i;
const LEVEL = /(?<![\d.])(4\.5|7)(?:\s?:\s?1|$)|\b(AAA?)\b/;
const DEMANDS = /min|floor|at least|must|all text|every|target|requir|[≥>]|以上|至少/i;
const FOCUS =
  /focus[\s-](?:rings?|indicators?|outlines?|visible)|visible (?:keyboard )?focus|^focus:|フォーカスリング/i;
const MINIMUM = /min|at least|≥|>=|最小|以上|至少|최소/i;
const ACCEPTS = words(
  `debt exempt~ exceptions? known_(issues?|gaps?) accept(ed|able) decorative non_essential (below|under|fails?)_(wcag_)?(aa|4.5)
  (large|display)_(text|type)_only 装饰 装飾`,
);

export function readAccessibility(facts: Fact[], sentences: Sentence[]): Design['accessibility'] {
  const general = sentences.filter(
    ({ topics, statement }) => !/components/.test(topics) && statement.column === undefined,
  );
  const contrast = readContrast(sentences);
  const contrastExceptions = contrast ? exceptionsIn(facts) : [];
  const focusRing = findPhrase(
    general.filter(({ text, topics }) => /accessibility/.test(topics) || /visible/i.test(text)),
    FOCUS,
    () => 'visible',
  );
  const targets = facts.flatMap(({ property, stated, statement, clause }) => {
    const { path, label, text } = statement;
    const isNamed = cuesOf(label).includes('target');
    const isMinimum =
      MINIMUM.test(`${label} ${text}`) &&
      (property === 'target' || /\btargets\b/.test(clause) || cuesOf(path.at(-1) ?? '').includes('target'));
    const pixels = toPixels(stated.value) ?? 0;
    const isOfOneVariant = ownerOf(statement) !== undefined && VARIANT.test(path.at(-1) ?? '');
    return (isNamed || isMinimum) && !isOfOneVariant && pixels >= 24 && pixels <= 64
      ? [{ ...stated, certain: stated.certain && isNamed }]
      : [];
  });
  const targetSize = targets.find(({ certain }) => certain) ?? targets[0];
  return {
    ...(contrast && { contrast }),
    ...(contrastExceptions.length > 0 && { contrastExceptions }),
    ...(focusRing && { focusRing }),
    ...(targetSize && { targetSize }),
  };
}

/** The level that all text must reach. What one pair of colours was measured at is no demand. */
function readContrast(sentences: Sentence[]): Stated | undefined {
  const demands = sentences.filter(({ text, topics, statement }) => {
    if (statement.column !== undefined || !(CONTRAST.test(text) || /wcag/i.test(text))) return false;
    if (DEMANDS.test(text.split(/\.\s/)[0] ?? '') && !/#\w{3}/.test(text.split(/\.\s/)[0] ?? '')) return true;
    return (
      !/#\w{3}/.test(text) &&
      !/components/.test(topics) &&
      (/accessibility/.test(topics) || (CONTRAST.test(text) && !/color/.test(topics)))
    );
  });
  const hasLowerLevel = demands.some(({ text }) => /\bAA\b|4\.5/.test(text));
  const level = findPhrase(demands, LEVEL, (named) =>
    hasLowerLevel || named === 'AA' ? '4.5' : named === 'AAA' ? '7' : named,
  );
  const isRule = demands.some(
    ({ statement }) =>
      statement.source === level?.source && /^(min\w*\W?|text |colou?r )?contrast$/i.test(statement.label),
  );
  return level && { ...level, certain: level.certain && isRule };
}

/** The first colour of each statement that accepts low contrast. The others are what it lies on. */
function exceptionsIn(facts: Fact[]): Allowed {
  return facts
    .filter(
      ({ property, leads, statement: { path, text, note = '' } }) =>
        leads && GROUPS[property] === 'color' && ACCEPTS.test(`${path.at(-1)} ${text} ${note}`),
    )
    .map(({ stated }) => stated);
}
