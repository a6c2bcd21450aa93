import type { Target } from '../../capture/target.js';
import { InputError } from '../../model/errors.js';
import type { Settings } from '../../model/options.js';
import { widthOf } from '../../values/box.js';
import { readExclusions } from '../elements/copy.js';
import { Ledger } from '../ledger.js';
import type { Reference } from '../reference.js';
import { alignBands, rowMap } from './align.js';
import { chargeBands, heightOf } from './bands.js';
import { PixelBench } from './bench.js';
import { compareColors } from './colors.js';
import { framed, type Image, readImage, shrunk } from './image.js';
import { chargeRegions, overlay, paintOver } from './regions.js';
import { shoot, slider } from './slider.js';

const SCALES = [1, 2, 3, 4];
/** The widths that design tools offer for a frame. */
const FRAMES = [
  360, 375, 390, 393, 402, 412, 414, 428, 430, 440, 768, 834, 1024, 1200, 1280, 1366, 1440, 1512, 1536, 1600, 1728,
  1920,
];
const NARROWEST_PAGE = 200;

/** A PNG shows the design at one width. For a Locator that is the width which the page has. */
export async function openPicture(
  path: string,
  name: string,
  { page, locator }: Target,
  settings: Settings,
): Promise<Reference> {
  const original = await readImage(path, name);
  const stated = Number(/@([1-4])x\.png$/i.exec(name)?.[1]) || undefined;
  const viewport = page.viewportSize()?.width;
  const pageScale = stated ?? scaleOf(original.width, [viewport ? [viewport] : [], settings.widths, FRAMES]);
  const width = locator ? viewport : Math.floor(original.width / pageScale);
  if (!locator && (!width || width < NARROWEST_PAGE || width > 7680))
    throw new InputError(
      `The reference ${name} is ${width}px wide, which no page is. For a part of a page, check a Locator.`,
    );

  let images: [expected: Image, actual: Image] | undefined;
  return {
    name,
    files: [path],
    width,
    async judge(session, scene) {
      const view = await session.viewAt(width ?? scene.widest.width);
      if (!view) return { judgements: [], unchecked: [{ what: 'the reference', why: `${locator} is gone or hidden` }] };
      const scale =
        stated ?? (locator ? Math.min(4, Math.max(1, Math.round(original.width / widthOf(view.root.box)))) : pageScale);
      const expected = shrunk(original, scale);
      const { boxes } = await readExclusions(session);
      const shot = await session.remote.guard('taking a screenshot', () =>
        shoot(session.target, expected.height * 2 + 2000),
      );
      images = [expected, shot];

      const ledger = new Ledger(view.root, view.width);
      const bench = new PixelBench(expected, framed(shot, expected.width, shot.height), view, scene, ledger, name);
      const beyond = compare(
        bench,
        original,
        boxes.map((box) => bench.inImage(box)),
      );
      if (Math.abs(shot.width - expected.width) > 2)
        bench.charge('layout', view.root, 100, {
          property: 'width',
          current: `${shot.width}px`,
          target: `${expected.width}px`,
          identity: 'width',
        });
      const unchecked = beyond ? [{ what: `the page below ${beyond}px`, why: `${name} ends there` }] : [];
      return { judgements: ledger.judgements(), unchecked };
    },
    pictures: async () => (images ? slider(...images) : {}),
    close: async () => {},
  };
}

/** The first list that has a width which the image is a multiple of decides. */
function scaleOf(pixels: number, widthLists: number[][]): number {
  const known = widthLists.map((widths) => SCALES.find((scale) => widths.includes(pixels / scale))).find(Boolean);
  return known ?? (pixels > 2000 ? 2 : 1);
}

/** Returns the row from which the page has content that the image doesn't reach to. */
function compare(bench: PixelBench, original: Image, excluded: PixelBench['settled']): number | undefined {
  const { expected, actual } = bench;
  // Taking the image's pixels for the excluded ones keeps a band with them in it recognisable.
  for (const box of excluded) paintOver(actual, expected, { ...box, bottom: Math.min(box.bottom, expected.height) });
  bench.settled.push(...excluded);
  const alignment = alignBands(expected, actual);
  const { bands, unclaimed } = alignment;
  const present = chargeBands(bench, alignment);
  const rows = rowMap(present, expected.height, actual.height);
  const aligned = overlay(bench, rows);
  for (const box of excluded) paintOver(aligned, actual, box);
  compareColors(bench, { aligned, rows, original });
  chargeRegions(bench, aligned, (heightOf(present) + 1) / (heightOf(bands) + 1));

  const end = expected.height + (present.at(-1)?.shift ?? 0);
  return unclaimed.some(({ top }) => top >= end) ? end : undefined;
}
