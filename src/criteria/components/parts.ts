import { groupBy } from '../../model/collections.js';
import { type Part, type Style, selectorsIn } from '../../model/design.js';
import { type Comparison, contradiction } from '../compare/comparison.js';
import { compareStyle, compareTextStyle } from '../compare/style.js';
import { atMostMajor, type Finding, found } from '../finding.js';
import { inStates } from '../identity/deviations.js';
import { findPart } from '../identity/parts.js';
import { hasOnlyClassesOf } from '../identity/twins.js';
import type { Rule } from '../rule.js';
import { type Appearance, isSeenOnDesktop } from '../scene/appearances.js';
import { hasWords, subtreeOf, wordsIn } from '../scene/elements.js';
import type { Scene } from '../scene/scene.js';

const HOLDS_MANY_TEXTS = /^(nav|footer|section|container|code-block|surface|card)$/;
/** These are known by shape or by place alone, or come in variants. */
const NEVER_SURE = /^(lead|code-block|surface|card|button|input|subsection-title)$/;
const SHRINKS = /^(padding|height|font-size|line-height|letter-spacing)$/;

/** Does each part that the design names, such as the footer or a selector, have what the design gives it? */
export const partStyles: Rule = {
  id: 'part-style',
  criterion: 'components',
  weight: 1,
  *judge(scene) {
    for (const part of scene.design.parts) {
      const players = findPart(part, scene);
      if (players.length > 0) yield* judgePart(part, players, scene);
    }
  },
};

function* judgePart(part: Part, players: Appearance[], scene: Scene): Generator<Finding> {
  const selectors = selectorsIn(scene.design);
  const isNamedExactly = ({ element }: Appearance): boolean =>
    part.selector !== undefined && hasOnlyClassesOf(element, selectors);
  const isSure = (player: Appearance): boolean =>
    part.selector ? isNamedExactly(player) : !NEVER_SURE.test(part.name);
  const compared = players.flatMap((player) =>
    compare(player, part, scene)
      .filter(({ property }) => isSeenOnDesktop(player) || !SHRINKS.test(property))
      .map((comparison) => ({ player, comparison })),
  );

  for (const alike of groupBy(compared, ({ comparison }) => comparison.statedAs ?? comparison.property).values()) {
    // Sections, buttons and cards come in variants, so a value is missing only if none of them has it.
    const someAreRight = alike.some(({ comparison }) => comparison.fit !== 'off');
    for (const { player, comparison } of alike) {
      const isHeldAlone =
        isNamedExactly(player) || (part.name === 'surface' && !comparison.isToken && comparison.current !== '0');
      // One wider side of a field is room for an icon.
      if (part.name === 'input' && comparison.property === 'padding' && comparison.blames.length === 1) continue;
      if (comparison.fit !== 'exact' && (someAreRight || part.name === 'surface') && !isHeldAlone) continue;
      const fault = contradiction(comparison, part.name);
      yield found(
        { element: comparison.element, widths: widthsFor(comparison, player) },
        `${part.name} ${comparison.property}`,
        1 / alike.length,
        {
          credit: comparison.fit === 'off' ? 0 : 1,
          fault: fault && (isSure(player) && !someAreRight ? fault : atMostMajor(fault)),
        },
      );
    }
  }

  const inAState = players.filter(isSure).flatMap((player) => inStates(player, { ...part, kind: 'link' }, scene));
  for (const alike of groupBy(inAState, ({ value }) => value).values()) {
    if (alike.every(({ fault }) => fault))
      yield* alike.map((finding) => ({ ...finding, prominence: Math.min(finding.prominence, 1 / alike.length) }));
  }
}

/** What is stated for desktops is no target on a phone. */
function widthsFor({ stated }: Comparison, { widths }: Appearance): number[] {
  const [least = 0, most = Number.POSITIVE_INFINITY] = stated.widths ?? [];
  const own = widths.filter((width) => width >= least && width <= most);
  return own.length > 0 ? own : widths;
}

function compare({ element, width }: Appearance, part: Part, scene: Scene): Comparison[] {
  const wanted = withOverrides(part, element.id, scene);
  const isContainer = part.selector ? !hasWords(element) && element.textWithin > 60 : HOLDS_MANY_TEXTS.test(part.name);
  // A selector styles its own element, and a word in that may be stressed.
  const label = part.selector && wordsIn(element) ? element : undefined;
  const own = compareStyle(element, wanted, { width, isContainer, label }, scene);
  if (!isContainer) return own;
  // Any of its texts may be the one that the design speaks of.
  const texts = [
    ...new Map([element, ...subtreeOf(element).filter(hasWords)].map((text) => [text.style, text])).values(),
  ];
  const ofType = texts.flatMap((text) => compareTextStyle({ element: text, style: text.style, width }, wanted, scene));
  const best = [...groupBy(ofType, ({ property }) => property).values()].map(
    (all) => all.find(({ fit }) => fit === 'exact') ?? all[1] ?? all[0],
  );
  // A box with no padding at all keeps its distance in some other way.
  return [...own.filter(({ property, current }) => property !== 'padding' || current !== '0'), ...best];
}

/** Where several of the design's selectors match an element, the value of any of them will do. */
function withOverrides(part: Part, id: number, { design, capture }: Scene): Style {
  const others = [...design.parts, ...design.components].filter(
    (other) => other !== part && other.selector && capture.selected[other.selector]?.includes(id),
  );
  if (others.length === 0) return part.resting;
  const entries = Object.entries(part.resting).map(([property, allowed]) => [
    property,
    [...allowed, ...others.flatMap(({ resting }) => resting[property as keyof Style] ?? [])],
  ]);
  return Object.fromEntries(entries);
}
