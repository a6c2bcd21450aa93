import type { Session } from '../capture/session.js';
import { type Finding, remark } from '../criteria/finding.js';
import { brokenLayout, findBreakages } from '../criteria/responsive/broken-layout.js';
import { pixelsOf } from '../criteria/scene/appearances.js';
import type { Scene } from '../criteria/scene/scene.js';
import type { QueryEdge, View } from '../model/capture.js';
import { widthOf } from '../values/box.js';
import { gapId } from './judge.js';

/** Between two query edges a layout mostly breaks at one end, so the steps between can be coarse. */
const STEP = 40;
const MOST_WIDTHS = 240;

interface Sweep {
  /** What is broken at widths other than those of the check. */
  findings: Finding[];
  /** Narrowest first, those of the check included. */
  tried: number[];
  isComplete: boolean;
}

/** Looks for broken layout between the widths of the check, and finds the pixel at which each fault starts and ends. */
export async function sweep(session: Session, { capture, widest, blank }: Scene): Promise<Sweep> {
  const findings: Finding[] = [];
  /** Two widths with the same symptoms are taken to have nothing else between them. */
  const symptoms = new Map<number, string>();
  const examine = (view: View): Finding[] => {
    const breakages = findBreakages({ view, widest, blank });
    const ids = new Set(breakages.map(({ fault }) => gapId(brokenLayout.id, { ...fault, identity: fault.property })));
    symptoms.set(view.width, `${[...ids].sort()} ${containerSides(view, capture.edges)}`);
    return breakages.map(({ element, fault }) => remark({ element, widths: [view.width] }, fault));
  };
  for (const view of capture.views) examine(view);

  let next = startingWidths(capture.views[0]?.width ?? widest.width, widest.width, capture.edges).filter(
    (width) => !symptoms.has(width),
  );
  do {
    for (const width of next.slice(0, MOST_WIDTHS - symptoms.size)) {
      const view = await session.viewAt(width);
      if (view) findings.push(...examine(view));
      else symptoms.set(width, 'gone');
    }
    next = midpoints(symptoms);
  } while (next.length > 0 && symptoms.size < MOST_WIDTHS);
  return { findings, tried: [...symptoms.keys()].sort((a, b) => a - b), isComplete: next.length === 0 };
}

function startingWidths(from: number, to: number, edges: QueryEdge[]): number[] {
  const sides = edges
    .filter(({ kind }) => kind === 'media')
    .flatMap(({ pixels }) => [-1, 0, 1].map((offset) => Math.round(pixels) + offset));
  const steps = Array.from({ length: Math.floor((to - from) / STEP) }, (_, index) => from + (index + 1) * STEP);
  return [...new Set([...sides, ...steps])].filter((width) => width > from && width < to);
}

function midpoints(symptoms: Map<number, string>): number[] {
  const widths = [...symptoms.keys()].sort((a, b) => a - b);
  return widths.flatMap((width, index) => {
    const following = widths[index + 1] ?? width;
    return following - width > 1 && symptoms.get(width) !== symptoms.get(following)
      ? [Math.floor((width + following) / 2)]
      : [];
  });
}

/** Which side of each container query every container is on. The search then closes in on where that changes. */
function containerSides({ elements }: View, edges: QueryEdge[]): string {
  const thresholds = edges.filter(({ kind }) => kind === 'container').map(({ pixels }) => pixels);
  if (thresholds.length === 0) return '';
  const sides = elements
    .filter(({ style }) => style['container-type'].includes('size'))
    .map((element) => {
      const frame = (['padding-left', 'padding-right', 'border-left-width', 'border-right-width'] as const).map(
        (side) => pixelsOf(element, side),
      );
      const width = frame.reduce((rest, side) => rest - side, widthOf(element.box));
      return thresholds.map((pixels) => Math.sign(Math.round(width - pixels))).join();
    });
  return [...new Set(sides)].join(' ');
}
