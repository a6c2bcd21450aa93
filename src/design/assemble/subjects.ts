import { memoizeWeakly } from '../../model/collections.js';
import type { PartName } from '../../model/design.js';
import type { Fact } from '../interpret/fact.js';
import { isData, type Statement } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { OTHER_STATE, PART, subjectOf } from '../words/names.js';
import { partsNamed, selectorIn, TITLE_PARTS } from '../words/parts.js';
import { ownerOf } from './owner.js';

/** The parts of the page that a value is given to. */
export interface Bearer {
  parts: PartName[];
  selector?: string;
}

const PLAIN_SELECTOR = /^[.#a-z][\w\s.#>,-]*$/i;
const HAS_OWN_RULES = /^(html|body|a|h[1-6])(\s*,\s*(html|body|h[1-6]))*$/;
const TYPE_PROPERTY = /^(font-|line-height|letter-spacing)/;

/** The words beside a value name its part first, then its label, and then the title above it. */
export const bearerOf = memoizeWeakly((fact: Fact): Bearer | undefined => {
  const { statement, clause, property } = fact;
  const { path, column = '' } = statement;
  const label = statement.label.replace(/(?<=padding)\W?(block|inline|top|bottom)$/i, '');
  if (label.startsWith('--') || [...path.slice(-1), label, clause].some((name) => OTHER_STATE.test(name)))
    return undefined;
  const isType = TYPE_PROPERTY.test(property);
  // The brackets of "GitHub button (nav)" say where it stands. Those of "H2 (section titles)" say what it is.
  const named = (name: string): PartName[] => [
    ...(isType ? typeParts : partsNamed)(name.replace(/\(.*/, '')),
    ...(isType ? partsNamed(name).filter((part) => TITLE_PARTS.includes(part)) : []),
  ];

  const isAboutLabel = subjectOf(label) !== '' || ownerOf(statement) !== undefined;
  const beside = isAboutLabel ? [] : [...new Set(clause.split('¤').flatMap(named))];
  if (beside.length > 0) return { parts: beside };
  if (statement.origin === 'prose' && !column) return undefined;
  // "Cards: 24px padding, icons with an 8px radius"
  if (PART.test(clause.replace(/mobile|desktop|tablet|body/gi, '')) || clause.split('¤').flatMap(partsNamed).length > 0)
    return undefined;

  const selector = selectorOf(statement);
  if (selector) return { parts: [], selector };
  const title = path.at(-1) ?? '';
  if (isData(statement) && !path.some((key) => /^(components|parts|typography)$/i.test(key))) return undefined;
  const isOwnTitle = isData(statement) || cuesOf(title).every((cue) => /^(layout|heading)$/.test(cue));
  const underTitle = subjectOf(label)
    ? [...partsNamed(title), title].flatMap((outer) => named(`${outer.replace(/[,;.:/&()]|\band\b/g, ' ')} ${label}`))
    : isOwnTitle && !subjectOf(column)
      ? named(title)
      : [];
  // "Footer > Buttons" are not all the buttons.
  const isWithinAnother = ownerOf(statement) && subjectOf(title) !== '' && !cuesOf(title).includes('components');
  // Nor is "Phone mock-up > Container" the page's.
  const outer = path.length > 2 ? (path.at(-2) ?? '') : '';
  const isInAThing = subjectOf(outer) !== '' && cuesOf(outer).length === 0;
  const parts = (underTitle.length > 0 || isWithinAnother ? underTitle : named(label)).filter(
    (part) => !(isInAThing && /^(container|section|surface)$/.test(part)),
  );
  return parts.length > 0 ? { parts } : undefined;
});

/** In type, "Hero" is its title, and "Nav" its links. */
export function typeParts(name: string): PartName[] {
  if (/^\W*hero\W*$/i.test(name)) return ['hero-title'];
  const ofType: Partial<Record<PartName, PartName>> = { nav: 'nav-link', section: 'section-title' };
  return partsNamed(name)
    .filter((part) => !/^(card|surface|container)$/.test(part) && !(part === 'nav' && /header/i.test(name)))
    .map((part) => ofType[part] ?? part);
}

/** The selector that a rule of a CSS sample has, or that a label or a title gives, without its state. */
export function selectorOf({ path, label, origin }: Statement): string | undefined {
  const title = path.at(-1) ?? '';
  const isRule = origin === 'code' ? /^[a-z-]+$/.test(label) && !/^[A-Z]/.test(title) : path[0] === 'parts';
  if (!isRule) return selectorIn(label) ?? (subjectOf(label) ? undefined : selectorIn(title));
  const selector = title.replace(/:(hover|focus(-visible)?|active)(?=\s*(,|$))/g, '').trim();
  const isNested = origin === 'code' && /^[.#]/.test(path.at(-2) ?? '');
  const isSelector = PLAIN_SELECTOR.test(selector) && !HAS_OWN_RULES.test(selector) && !isNested;
  return isSelector && (origin === 'code' || /[.#\s]/.test(selector)) ? selector : undefined;
}
