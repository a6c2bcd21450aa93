import { withNote } from '../../model/action.js';
import type { PageElement } from '../../model/capture.js';
import { memoizeWeakly } from '../../model/collections.js';
import type { Component, State, Style } from '../../model/design.js';
import type { ComputedStyle, Longhand } from '../../model/style.js';
import { type Comparison, contradiction } from '../compare/comparison.js';
import { compareStyle } from '../compare/style.js';
import { asNote, atMostMajor, type Fault, type Finding, found, withoutChanges } from '../finding.js';
import { type Appearance, hasShrunk, isSeenOnDesktop } from '../scene/appearances.js';
import { boxProminence } from '../scene/elements.js';
import type { Scene } from '../scene/scene.js';
import { type Instance, isContainer } from './instances.js';

/** Each property of each recognised component against its variant, at rest and in its states. */
export function judgeInstances(scene: Scene, concerns: (property: string) => boolean): Finding[] {
  return allFindings(scene).filter(({ value }) => concerns(value.slice(0, value.indexOf(' '))));
}

const allFindings = memoizeWeakly((scene: Scene) =>
  scene.instances.flatMap((instance) => {
    const { variant, identity, appearance } = instance;
    if (!variant || identity === 'unknown') return [];
    return [
      ...appearance.all.flatMap((at) => atRest(at, instance, variant, scene)),
      ...(identity === 'certain' ? inStates(appearance, variant, scene) : []),
    ];
  }),
);

function atRest(appearance: Appearance, { identity }: Instance, variant: Component, scene: Scene): Finding[] {
  const { element, width } = appearance;
  const compare = (wanted: Style): Comparison[] =>
    compareStyle(element, wanted, { width, isContainer: isContainer(variant.kind) }, scene);
  // The control that has the real focus can't be seen at rest.
  const asFocused = element.focused
    ? Object.values(variant.states)
        .flatMap(compare)
        .filter(({ fit }) => fit === 'exact')
    : [];
  const isExcused = (comparison: Comparison): boolean =>
    asFocused.some(({ property }) => property === comparison.property) ||
    (element.focused === true && /border-(color|width)|outline|shadow/.test(comparison.property)) ||
    isScaledDown(comparison, appearance, variant);

  return compare(variant.resting).flatMap((comparison) => {
    if (comparison.fit !== 'exact' && isExcused(comparison)) return [];
    const fault = contradiction(comparison, variant.name);
    if (!fault || identity === 'certain') return [toFinding(appearance, comparison, fault)];
    if (identity === 'likely') return [toFinding(appearance, comparison, atMostMajor(fault))];
    return [{ ...toFinding(appearance, comparison, asNote(fault)), prominence: 0 }];
  });
}

/** The room in a card or a bar may shrink on narrow screens, and so may the padding of a control. */
function isScaledDown({ property, blames }: Comparison, appearance: Appearance, variant: Component): boolean {
  if (!(isContainer(variant.kind) ? ['padding', 'height', 'border-radius'] : ['padding']).includes(property))
    return false;
  if (!isSeenOnDesktop(appearance))
    return (
      isContainer(variant.kind) && blames.every(({ from, to = '' }) => Number.parseFloat(from) < Number.parseFloat(to))
    );
  return appearance !== appearance.all[0] && blames.every((blame) => hasShrunk(appearance, blame.property as Longhand));
}

export function inStates(widest: Appearance, variant: Component, scene: Scene): Finding[] {
  const { states, canHover } = scene.capture;
  if (!states) return [];
  const appearance = widest.all.find(({ element }) => element.style === states.get(element.id)?.resting) ?? widest;
  const pose = { width: appearance.width, isContainer: isContainer(variant.kind) };

  return (Object.entries(variant.states) as [State, Style][]).flatMap(([state, wanted]) => {
    if (state === 'hover' && !canHover) return [];
    const styleOf = (part: PageElement): ComputedStyle => {
      const known = states.get(part.id);
      return known?.[state] ?? (state === 'active' ? known?.hover : undefined) ?? part.style;
    };
    return compareStyle(appearance.element, changedIn(wanted, variant.resting), { ...pose, styleOf }, scene).map(
      (comparison) => {
        const fault = contradiction(comparison, variant.name);
        const { element, blames } = comparison;
        const before = (state === 'active' ? states.get(element.id)?.hover : undefined) ?? element.style;
        const isUnchanged =
          !element.focused &&
          blames.every(({ property }) => before[property as Longhand] === styleOf(element)[property as Longhand]);
        return toFinding(
          appearance,
          comparison,
          fault && (isUnchanged ? withoutRule(fault, state) : { ...fault, state }),
          state,
        );
      },
    );
  });
}

/** Front matter often repeats the resting values in a state. */
function changedIn(state: Style, resting: Style): Style {
  const valuesOf = (style: Style, property: string): string =>
    String(style[property as keyof Style]?.map(({ value }) => value));
  return Object.fromEntries(
    Object.entries(state).filter(([property]) => valuesOf(state, property) !== valuesOf(resting, property)),
  );
}

/** The declaration that wins is the resting one, which must not be changed. */
function withoutRule(fault: Fault, state: State): Fault {
  const blames = withoutChanges(fault.blames);
  return {
    ...fault,
    state,
    blames,
    isWrongToken: true,
    ...withNote({ kind: 'add-state-rule', state }),
  };
}

function toFinding(
  { element, widths }: Appearance,
  comparison: Comparison,
  fault: Fault | undefined,
  state?: State,
): Finding {
  // By what is wanted, so that a fault moves no weight from one value to another.
  const value = `${comparison.property} ${state ?? ''} ${comparison.stated.source.line}`;
  const verdict = { credit: comparison.fit === 'off' ? 0 : 1, fault };
  return found({ element: comparison.element, widths }, value, Math.min(100, boxProminence(element)), verdict);
}
