import type { Allowed, Design } from '../../model/design.js';
import type { Fact } from '../interpret/fact.js';
import { isData } from '../statement.js';
import { ENTRANCE, INTERACTION, STEP_NAME } from '../words/parts.js';
import { slug, wholeName } from '../words/pattern.js';
import { allow } from './components.js';
import { ownerOf } from './owner.js';
import { findPhrase, type Sentence } from './sentences.js';

const WORD =
  '(hover|focus|press|active|and|all|default|base|ui|states?|changes?|interactive|interactions?|micro|motion|transitions?|duration|easing|timing|function)';
const TRANSITION_LABEL = wholeName(`${WORD}(-${WORD})*`);
const ANIMATES =
  /^(?:only )?animate[sd]?(?: only| properties)?:(.+)|\bonly animate (.+)|\banimate only (.+)|\banimate (.+?) only\b|\b(?:interactions|animations|transitions) (?:stay within|use only|are limited to) (.+)/i;
const ANIMATABLE =
  /\b(transform|opacity|filter|(?:background|border|outline)(?:-color)?|colou?r|box-shadow|clip-path|translate|scale|rotate|(?:max-)?height|width|fill|stroke|text-decoration-color)\b/gi;
const REDUCED_MOTION = /reduced?[\s-]motion(?!: (?:false|no|ignored?)\b)/i;

export function readMotion(facts: Fact[], sentences: Sentence[]): Design['motion'] {
  const transition = timingOf(facts);
  const ofLinks = timingOf(
    facts.filter(({ statement: { label, note } }) => /\blinks?\b(?! underline)/i.test(`${label} ${note}`)),
  );
  // What is said of buttons or cards alone is not said of links.
  const ofAll = timingOf(facts.filter(({ statement }) => !ownerOf(statement)));
  const linkTransition =
    transition && (ofLinks || !ofAll) ? { ...(!ofAll && { duration: [], easing: [] }), ...ofLinks } : ofLinks;
  const stagger = facts
    .filter(({ property }) => property === 'stagger')
    .map(({ stated }) => stated)
    .reduce<Allowed | undefined>(allow, undefined);
  const list = findPhrase(sentences, ANIMATES, (named) =>
    named
      .split(/[.;]|\b(?:never|not)\b/i)[0]
      ?.match(ANIMATABLE)
      ?.join(' '),
  );
  const animates = list?.value
    .split(' ')
    .map((name) => ({ ...list, value: name.toLowerCase().replace('colour', 'color') }));
  const reducedMotion = findPhrase(sentences, REDUCED_MOTION, () => 'reduce');
  return {
    ...(transition && { transition }),
    ...(linkTransition && { linkTransition }),
    ...(animates && { animates }),
    ...(stagger && { stagger }),
    ...(reducedMotion && { reducedMotion }),
  };
}

function timingOf(facts: Fact[]): Design['motion']['transition'] {
  const [duration, easing] = [statedFor(facts, 'duration'), statedFor(facts, 'easing')];
  return (duration || easing) && { ...(duration && { duration }), ...(easing && { easing }) };
}

/** Certain only under a label that names transitions, hover or focus and nothing narrower. */
function statedFor(facts: Fact[], property: 'duration' | 'easing'): Allowed | undefined {
  const candidates = facts
    .filter((fact) => fact.property === property)
    .flatMap(({ stated, statement, clause }) => {
      const { path, label, note = '' } = statement;
      const name = slug(isData(statement) && statement.origin !== 'code' ? [...path, label].join(' ') : label);
      const said = `${name} ${statement.origin === 'prose' ? statement.text : clause} ${note}`;
      const title = isData(statement) ? '' : (path.at(-1) ?? '');
      const isOfEntrance =
        ENTRANCE.test(`${name} ${clause} ${note}`) || (ENTRANCE.test(title) && !INTERACTION.test(title));
      // Under "Dark mode", a transition is the fade from one theme to the other.
      if ((isOfEntrance || (statement.theme && !isData(statement))) && !INTERACTION.test(said)) return [];
      const isGeneral =
        TRANSITION_LABEL.test(name) && !ownerOf(statement) && (statement.origin !== 'code' || label.startsWith('--'));
      if (
        isGeneral &&
        /transition|hover/.test(name) &&
        !/^transitions?-base$/.test(name) &&
        (isData(statement) || statement.column === undefined)
      )
        return [stated];
      const isLikely =
        isGeneral ||
        INTERACTION.test(said) ||
        (INTERACTION.test(title) && STEP_NAME.test(name)) ||
        (/transition/.test(name) && ownerOf(statement));
      return isLikely ? [{ ...stated, certain: false }] : [];
    });
  const certain = candidates.filter((stated) => stated.certain);
  return (certain.length > 0 ? certain : candidates).reduce<Allowed | undefined>(allow, undefined);
}
