import { brokenLayout, findBreakages } from '../../criteria/responsive/broken-layout.js';
import { ancestorsOf, closest, subtreeOf } from '../../criteria/scene/elements.js';
import type { Scene } from '../../criteria/scene/scene.js';
import type { Judgement } from '../../criteria/score.js';
import type { PageElement, View } from '../../model/capture.js';
import { memoize, minBy } from '../../model/collections.js';
import type { Location } from '../../model/location.js';
import type { Unchecked } from '../../model/result.js';
import { overlaps } from '../../values/box.js';
import { Ledger } from '../ledger.js';
import type { ReferenceResult } from '../reference.js';
import type { Bench } from './bench.js';
import { compareContent } from './content.js';
import type { Reading } from './copy.js';
import { compareGeometry } from './geometry.js';
import { sizeApart } from './likeness.js';
import { compareMotion } from './motion.js';
import { Pairing } from './pairing.js';
import { pairPanels } from './panels.js';
import { draw, keyOf, type Part } from './parts.js';
import { compareStyles } from './styles.js';

interface Source {
  file: string;
  /** The line of each piece of copy. */
  lines: Map<string, number>;
}

interface ViewPair {
  wanted: View;
  actual: View;
}

/** Holds a page to a rendered reference at each width. `scope` selects what a Locator was compared with. */
export function compareElements(
  mockUp: Reading,
  page: Reading,
  scene: Scene,
  source: Source,
  isAlone: boolean,
): ReferenceResult & { scope?: string } {
  const { screens, unchecked } = screensOf(mockUp, page);
  const [widest] = screens;
  if (!widest) return { judgements: [], unchecked };
  const scope = page.capture.wholePage ? undefined : scopeOf(mockUp, page, widest);
  const ledger = new Ledger(widest.actual.root, widest.actual.width);
  const shared = {
    ledger,
    standards: scene,
    labelOf: labeller(mockUp),
    sourceOf: locator(mockUp, source),
    isExcused: excuser(mockUp, page),
  };
  const known = new Map<number, number>();

  for (const screen of screens) {
    const root = screen.wanted.elements.find(({ id }) => id === scope?.id) ?? screen.wanted.root;
    const [wanted, actual] = [draw(mockUp, screen.wanted, root), draw(page, screen.actual, screen.actual.root)];
    const pairing = new Pairing(wanted, actual, known);
    pairPanels(pairing);
    const bench: Bench = { ...shared, width: screen.actual.width, wanted, actual, pairing, disturbed: new Set() };
    const strays = compareContent(bench);
    compareStyles(bench);
    compareMotion(bench);
    compareGeometry(bench, strays);
  }
  const judgements = [...ledger.judgements(), ...(isAlone ? [newBreakages(mockUp, scene)] : [])];
  return { judgements, unchecked, scope: scope && pathOf(scope) };
}

/** Widest first. A mock-up that doesn't fit a screen says nothing of it. */
function screensOf(mockUp: Reading, page: Reading): { screens: ViewPair[]; unchecked: Unchecked[] } {
  const all = page.capture.views.toReversed().flatMap((actual) => {
    const wanted = mockUp.capture.views.find(({ width }) => width === actual.width);
    return wanted ? [{ wanted, actual }] : [];
  });
  const overflows = ({ scrollsSideways, scrollWidth, layoutWidth }: View): boolean =>
    scrollsSideways && scrollWidth > layoutWidth + 1;
  const unfit = all
    .slice(1)
    .filter(
      ({ wanted, actual }) => wanted.layoutWidth > actual.layoutWidth + 20 || (overflows(wanted) && !overflows(actual)),
    );
  const what = `the reference at ${unfit
    .map(({ actual }) => actual.width)
    .reverse()
    .join(', ')}px`;
  const unchecked = unfit.length > 0 ? [{ what, why: 'it is wider than the screen there' }] : [];
  if (all.length === 0) unchecked.push({ what: 'the reference', why: 'the page was seen at none of the widths' });
  return { screens: all.filter((screen) => !unfit.includes(screen)), unchecked };
}

/** The element of the reference that a Locator stands for: around most of the same copy, and nearest in size. */
function scopeOf(mockUp: Reading, page: Reading, { wanted, actual }: ViewPair): PageElement | undefined {
  const pairing = new Pairing(draw(mockUp, wanted, wanted.root), draw(page, actual, actual.root));
  const sure = pairing.pairs.filter(({ isSure }) => isSure);
  const counts = new Map<PageElement, number>();
  for (const {
    wanted: { holder },
  } of sure.length > 0 ? sure : pairing.pairs)
    for (const element of [holder, ...ancestorsOf(holder)]) counts.set(element, (counts.get(element) ?? 0) + 1);
  const all = counts.get(wanted.root) ?? 0;
  return minBy(counts, ([{ box }, count]) => sizeApart(box, actual.root.box) + 2 * (1 - count / all))?.[0];
}

/** A selector by tags and order among what shows. */
function pathOf(element: PageElement): string {
  const steps = [element, ...ancestorsOf(element)].reverse().map((step) => {
    const index = step.parent?.children.filter(({ tag, pseudo }) => tag === step.tag && !pseudo).indexOf(step) ?? 0;
    return `${step.parent ? ':scope > ' : ''}${step.tag}:visible >> nth=${index}`;
  });
  return steps.join(' >> ');
}

function labeller({ capture }: Reading): Bench['labelOf'] {
  const [labels, counts] = [new Map<number, string>(), new Map<string, number>()];
  for (const { elements } of capture.views.toReversed()) {
    for (const { id, tag } of elements) {
      if (labels.has(id)) continue;
      counts.set(tag, (counts.get(tag) ?? 0) + 1);
      labels.set(id, `${tag}-${counts.get(tag)}`);
    }
  }
  return ({ id, tag }) => labels.get(id) ?? tag;
}

/** The line of the first copy in an element, or in the nearest one around it. */
function locator({ copy }: Reading, { file, lines }: Source): Bench['sourceOf'] {
  const lineWithin = memoize((element: PageElement): number | undefined => {
    for (const item of copy.get(element.id)?.flow ?? []) {
      const line = typeof item === 'string' && lines.get(item.replace(/\s+/g, ' ').trim());
      if (line) return line;
    }
    return element.children.map(lineWithin).find(Boolean);
  });
  return (element): Location => {
    const written = closest(element, (above) => lineWithin(above) !== undefined);
    return { file, line: (written && lineWithin(written)) ?? 1 };
  };
}

/** The page's selectors mean nothing in other markup, so what is excluded is known by its place or its copy. */
function excuser(mockUp: Reading, { excluded }: Reading): Bench['isExcused'] {
  if (excluded.boxes.length === 0) return () => false;
  const text = keyOf(excluded.text);
  const elements = mockUp.capture.views.find(({ width }) => width === excluded.width)?.elements ?? [];
  const inPlace = elements.filter(({ box }) =>
    excluded.boxes.some((hole) => overlaps(box, hole) && sizeApart(box, hole) < 0.25),
  );
  const ids = new Set(inPlace.flatMap(subtreeOf).map(({ id }) => id));
  return ({ element, key }: Part) => ids.has(element.id) || (key !== '' && text.includes(key));
}

/** Without a design, layout counts as broken only where the reference's is not broken in the same way. */
function newBreakages({ capture }: Reading, scene: Scene): Judgement {
  const kindsAt = memoize((width: number | undefined): Set<string> => {
    const view = capture.views.find((candidate) => candidate.width === width);
    const breakages = view ? findBreakages({ view, widest: capture.views.at(-1) as View, blank: scene.blank }) : [];
    return new Set(breakages.map(({ fault }) => fault.severity));
  });
  const findings = [...brokenLayout.judge(scene)].flatMap((finding) =>
    'why' in finding || (finding.fault && kindsAt(finding.widths[0]).has(finding.fault.severity)) ? [] : finding,
  );
  return { rule: { ...brokenLayout, weight: 2 }, findings };
}
