import { boxProminence, isMedia, textProminence } from '../../criteria/scene/elements.js';
import { colorCredit, OTHER_COLOR, ROLE_TOLERANCE } from '../../criteria/scene/palette.js';
import { paintOf } from '../../criteria/scene/surfaces.js';
import { findCanvas } from '../../criteria/scene/theme.js';
import type { Box, PageElement } from '../../model/capture.js';
import { minBy } from '../../model/collections.js';
import { heightOf, widthOf } from '../../values/box.js';
import { type Color, deltaE, formatColor, parseColor } from '../../values/color.js';
import { roleOfBox } from '../elements/names.js';
import type { PixelBench } from './bench.js';
import { type Image, pixelAt } from './image.js';

/** A colour is dominant from this share of an image's pixels. */
const DOMINANT = 0.005;
/** Letters are mostly edges, so the colour of text is known only roughly. */
const OTHER_INK = 12;

/** The reference, as it was given and with its rows where the page has them. */
interface Overlay {
  original: Image;
  aligned: Image;
  /** For each row of the page, that of the reference at the page's scale, or -1. */
  rows: Int32Array;
}

interface Swatch {
  color: Color;
  share: number;
}

function colorOf(pixel: number): Color {
  return { mode: 'rgb', r: (pixel >> 16) / 255, g: ((pixel >> 8) & 255) / 255, b: (pixel & 255) / 255 };
}

/** The colours of a box with their shares, commonest first, from about `samples` pixels. */
function swatchesIn(image: Image, box: Box, samples: number, least: number): Swatch[] {
  const step = Math.max(1, Math.floor(Math.sqrt((widthOf(box) * heightOf(box)) / samples)));
  const counts = new Map<number, number>();
  let total = 0;
  for (let y = Math.max(0, Math.ceil(box.top)); y < Math.min(image.height, Math.floor(box.bottom)); y += step) {
    for (
      let x = Math.max(0, Math.ceil(box.left));
      x < Math.min(image.width, Math.floor(box.right));
      x += step, total++
    ) {
      const pixel = pixelAt(image, x, y);
      counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
    }
  }
  const common = [...counts].filter(([, count]) => count >= total * least).sort((a, b) => b[1] - a[1]);
  return common.map(([pixel, count]) => ({ color: colorOf(pixel), share: count / total }));
}

/** Holds each fill and each text to the pixels that the image has in its place, and then the two palettes to each other. */
export function compareColors(bench: PixelBench, overlay: Overlay): void {
  const { aligned } = overlay;
  const named: Color[] = [];
  const canvas = bench.view.root.parent ? undefined : findCanvas(bench.view, bench.scene.blank)?.element;
  for (const element of bench.elements) {
    if (isMedia(element)) continue;
    const isFilled = element === canvas || paintOf(element.style).background !== undefined;
    if (isFilled) named.push(...compareFill(bench, aligned, element, element === canvas));
    if (element.lines[0] && element.text > 2) compareInk(bench, overlay, element, bench.inImage(element.lines[0]));
  }
  comparePalettes(bench, aligned, named);
}

function compareFill(bench: PixelBench, aligned: Image, element: PageElement, isCanvas: boolean): Color[] {
  const box = bench.inImage(element.box);
  const [wanted, [found]] = [swatchesIn(aligned, box, 2000, 0.3), swatchesIn(bench.actual, box, 2000, 0.3)];
  // Where two colours share a box evenly, a pixel's shift decides which is the commoner.
  const due = wanted.find(({ color }) => found && deltaE(color, found.color) <= ROLE_TOLERANCE) ?? wanted[0];
  const own = paintOf(element.style).background ?? bench.scene.blank;
  // A fill that is mostly covered, or translucent, can't be read from the pixels.
  if (!due || !found || deltaE(found.color, own) > ROLE_TOLERANCE) return [];
  const prominence = isCanvas ? 1200 : boxProminence(element);
  const distance = deltaE(due.color, found.color);
  if (distance <= ROLE_TOLERANCE) {
    bench.ledger.weigh('color', formatColor(due.color), prominence, 1);
    return [];
  }
  // With other shares, it is rather the shape or the place that differs.
  if (Math.abs(due.share - found.share) > 0.1) return [];
  const role = isCanvas ? 'canvas' : roleOfBox(element, { view: bench.view, blank: bench.scene.blank });
  const severity = distance < OTHER_COLOR ? 'minor' : /^(canvas|button|nav)$/.test(role) ? 'blocker' : 'major';
  chargeColor(bench, element, 'background-color', due.color, prominence, { role, severity });
  if (!isCanvas) bench.settled.push(box);
  return [due.color, found.color];
}

function compareInk(bench: PixelBench, { original, aligned, rows }: Overlay, element: PageElement, line: Box): void {
  const read = (image: Image, box = line): { paper: Swatch; ink: Color } | undefined => {
    const swatches = swatchesIn(image, box, 20_000, 0);
    const [paper] = swatches;
    const apart = (a: Color, b: Color): number =>
      a.mode === 'rgb' && b.mode === 'rgb' ? Math.hypot(a.r - b.r, a.g - b.g, a.b - b.b) : 0;
    const ink = paper && minBy(swatches, ({ color }) => -apart(color, paper.color));
    return paper && ink && { paper, ink: ink.color };
  };
  const [due, found, own] = [read(aligned), read(bench.actual), parseColor(element.style.color)];
  if (!due || !found || !own || deltaE(found.ink, own) > OTHER_COLOR) return;
  if (deltaE(due.paper.color, found.paper.color) > OTHER_COLOR || Math.abs(due.paper.share - found.paper.share) > 0.05)
    return;
  // Shrinking a 2x export pales thin letters, so their colour is read from the export itself.
  const middle = Math.floor((line.top + line.bottom) / 2);
  const [scale, row] = [Math.round(original.width / aligned.width), rows[middle] ?? -1];
  const [top, bottom] = [line.top + row - middle, line.bottom + row - middle];
  const inOriginal = { left: line.left * scale, right: line.right * scale, top: top * scale, bottom: bottom * scale };
  const ink = (scale > 1 && row >= 0 && read(original, inOriginal)?.ink) || due.ink;
  if (Math.min(deltaE(ink, own), deltaE(due.ink, own)) <= OTHER_INK) {
    bench.ledger.weigh('color', formatColor(own), textProminence(element), 1);
    return;
  }
  chargeColor(bench, element, 'color', ink, textProminence(element), {});
  bench.settled.push(...element.lines.map((box) => withOverhang(bench.inImage(box))));
}

function withOverhang({ left, top, right, bottom }: Box): Box {
  const by = (bottom - top) / 8;
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

function chargeColor(
  bench: PixelBench,
  element: PageElement,
  property: 'color' | 'background-color',
  due: Color,
  prominence: number,
  facts: Partial<Parameters<PixelBench['charge']>[3]>,
): void {
  const from = element.style[property];
  const [current, target] = [formatColor(parseColor(from) ?? due), formatColor(due)];
  const blames = [{ property, from, to: target }];
  bench.charge('color', element, prominence, {
    property,
    current,
    target,
    identity: `${current}~${target}`,
    blames,
    ...facts,
  });
}

/** Each dominant colour of the image must be on the page. `named` have a gap at their element already. */
function comparePalettes(bench: PixelBench, aligned: Image, named: Color[]): void {
  const paletteOf = (image: Image, least: number): Swatch[] =>
    swatchesIn(image, { left: 0, top: 0, right: image.width, bottom: image.height }, 200_000, least);
  const available = paletteOf(bench.actual, DOMINANT / 10);
  for (const { color, share } of paletteOf(aligned, DOMINANT)) {
    const nearest = minBy(available, (swatch) => deltaE(swatch.color, color))?.color ?? color;
    const [distance, target] = [deltaE(nearest, color), formatColor(color)];
    const isNamed = named.some((other) => deltaE(other, color) <= ROLE_TOLERANCE);
    if (distance <= ROLE_TOLERANCE) bench.ledger.weigh('palette', target, share, 1);
    else if (isNamed) bench.ledger.weigh('palette', target, share, colorCredit(distance));
    else {
      const note = `${(share * 100).toFixed(1)}% of the image has this colour`;
      bench.charge('palette', bench.view.root, share, {
        severity: distance < OTHER_COLOR ? 'minor' : 'major',
        role: 'page',
        current: `nearest ${formatColor(nearest)}`,
        target,
        identity: target,
        note,
      });
    }
  }
}
