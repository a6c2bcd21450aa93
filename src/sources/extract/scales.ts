import { distanceFrom } from '../../criteria/compare/shadow.js';
import { container } from '../../criteria/layout/container.js';
import { radius } from '../../criteria/layout/radius.js';
import { shadows } from '../../criteria/layout/shadows.js';
import { spacing } from '../../criteria/layout/spacing.js';
import { LAYS_OUT, movementsOf } from '../../criteria/motion/movements.js';
import { durations, easings } from '../../criteria/motion/scales.js';
import type { Scene } from '../../criteria/scene/scene.js';
import { sameEasing } from '../../values/easing.js';
import { formatPixels } from '../../values/length.js';
import { parseShadow } from '../../values/shadow.js';
import { formatMilliseconds, toMilliseconds } from '../../values/time.js';
import type { Draft, Timing } from '../draft/draft.js';
import { nameRadii, nameShadows, nameSpacing } from '../draft/names.js';
import { ascending, common, tally, type Use, within } from '../draft/tally.js';
import { usesOf } from './survey.js';

const MOST_TRANSITIONS = 4;

export function layoutOf(
  pages: Scene[],
): Pick<Draft, 'spacing' | 'rounded' | 'shadows' | 'containerWidths' | 'breakpoints'> {
  const inPixels = (uses: Use[]): Use[] =>
    uses.map((use) => ({ ...use, value: formatPixels(Math.round(Math.abs(Number.parseFloat(use.value)))) }));
  const isSameShadow = (a: string, b: string): boolean =>
    distanceFrom(parseShadow(b) ?? [], parseShadow(a) ?? []) <= 0.5;
  const edges = pages
    .flatMap(({ capture }) => capture.edges.filter(({ kind, pixels }) => kind === 'media' && pixels > 0))
    .map((edge) => ({ value: formatPixels(Math.round(edge.pixels)), by: edge, weight: 1 }));
  return {
    spacing: nameSpacing(common(inPixels(usesOf(spacing, pages)), { most: 16 })),
    rounded: nameRadii(common(inPixels(usesOf(radius, pages)), { most: 10 })),
    shadows: nameShadows(common(usesOf(shadows, pages), { most: 6, isSame: isSameShadow })),
    containerWidths: containerWidths(pages),
    breakpoints: ascending(
      tally(edges, within(1))
        .slice(0, 6)
        .map(({ value }) => value),
    ),
  };
}

/** The width that holds most of each page's text, and those that are wider. A narrower column is always allowed. */
function containerWidths(pages: Scene[]): string[] {
  const widths = pages.flatMap((page) => {
    const held = usesOf(container, [page])
      .filter(({ value }) => Number(value) >= 480)
      .map((use) => ({ ...use, value: formatPixels(Math.round(Number(use.value))), weight: use.element.textWithin }));
    const all = tally(held, within(2)).map(({ value }) => value);
    return all.filter((width) => Number.parseFloat(width) >= Number.parseFloat(all[0] ?? ''));
  });
  return ascending([...new Set(widths)]);
}

export function motionOf(pages: Scene[]): Pick<Draft, 'transitions' | 'durations' | 'easings'> {
  const timings = pages
    .flatMap(({ instances }) => instances.filter(({ kind }) => /button|input|link/.test(kind)))
    .flatMap(({ appearance }) => movementsOf(appearance.element.style))
    .filter(({ kind, name }) => kind === 'transition' && !LAYS_OUT.test(name))
    .map(({ milliseconds, easing }): Timing => ({ duration: formatMilliseconds(milliseconds), easing }))
    .map((timing) => ({ value: JSON.stringify(timing), timing, by: timing, weight: 1 }));
  const times = usesOf(durations, pages).map((use) => ({
    ...use,
    value: formatMilliseconds(toMilliseconds(use.value) ?? 0),
  }));
  return {
    transitions: tally(timings)
      .slice(0, MOST_TRANSITIONS)
      .flatMap(({ uses }) => uses[0]?.timing ?? []),
    durations: ascending(common(times, { most: 6 })),
    easings: common(usesOf(easings, pages), { most: 4, isSame: sameEasing }),
  };
}
