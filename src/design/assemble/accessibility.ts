import type { Design, Stated } from '../../model/design.js';
import { toPixels } from '../../values/length.js';
import type { Fact } from '../interpret/fact.js';
import { cuesOf } from '../words/cues.js';
import { findPhrase, type Sentence } from './sentences.js';

const CONTRAST = /contrast|kontrast|контраст|コントラスト|对比度|對比|대비/i;
const LEVEL = /(?<![\d.])(4\.5|7)(?:\s?:\s?1|$)|\b(AAA?)\b/;
const FOCUS =
  /focus[\s-](?:rings?|indicators?|outlines?|visible)|visible (?:keyboard )?focus|^focus:|フォーカスリング/i;
const MINIMUM = /min|at least|≥|>=|最小|以上|至少|최소/i;

export function readAccessibility(facts: Fact[], sentences: Sentence[]): Design['accessibility'] {
  const general = sentences.filter(
    ({ topics, statement }) => !/components/.test(topics) && statement.column === undefined,
  );
  const contrast = findPhrase(
    general.filter(({ text, topics }) =>
      /accessibility/.test(topics)
        ? CONTRAST.test(text) || /wcag/i.test(text)
        : CONTRAST.test(text) && !/color/.test(topics),
    ),
    LEVEL,
    (level) => ({ AA: '4.5', AAA: '7' })[level] ?? level,
  );
  const focusRing = findPhrase(
    general.filter(({ text, topics }) => /accessibility/.test(topics) || /visible/i.test(text)),
    FOCUS,
    () => 'visible',
  );
  const targets = facts.flatMap(({ property, stated, statement }) => {
    const { path, label, text } = statement;
    const isNamed = cuesOf(label).includes('target');
    const isMinimum =
      MINIMUM.test(`${label} ${text}`) && (property === 'target' || cuesOf(path.at(-1) ?? '').includes('target'));
    const pixels = toPixels(stated.value) ?? 0;
    return (isNamed || isMinimum) && pixels >= 24 && pixels <= 64
      ? [{ ...stated, certain: stated.certain && isNamed }]
      : [];
  });
  const targetSize = targets.find(({ certain }) => certain) ?? targets[0];
  const isRule = (stated: Stated): boolean =>
    general.some(
      ({ statement }) =>
        statement.source === stated.source && /^(min\w*\W?|text |colou?r )?contrast$/i.test(statement.label),
    );
  return {
    ...(contrast && { contrast: { ...contrast, certain: contrast.certain && isRule(contrast) } }),
    ...(focusRing && { focusRing }),
    ...(targetSize && { targetSize }),
  };
}
