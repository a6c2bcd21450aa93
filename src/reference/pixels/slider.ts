import pixelmatch from 'pixelmatch';
import type { Target } from '../../capture/target.js';
import type { SliderImages } from '../reference.js';
import { blankImage, decode, encode, framed, type Image } from './image.js';

const OPTIONS = { scale: 'css', animations: 'disabled', caret: 'initial', timeout: 15_000 } as const;
const MOST_HEIGHT = 16_000;

/** One image pixel for each CSS pixel. */
export async function shoot({ page, locator }: Target, height = MOST_HEIGHT): Promise<Image> {
  if (locator) return decode(await locator.screenshot(OPTIONS));
  const width = page.viewportSize()?.width ?? MOST_HEIGHT;
  // From the top, so that a pinned bar is where a mock-up has it. The session scrolls back.
  await page.evaluate(() => scrollTo({ left: 0, top: 0, behavior: 'instant' }));
  return decode(await page.screenshot({ ...OPTIONS, fullPage: true, clip: { x: 0, y: 0, width, height } }));
}

/** Playwright's report shows attachments with these names as one comparison, with a slider. */
export function slider(expected: Image, actual: Image): SliderImages {
  const [width, height] = [Math.max(expected.width, actual.width), Math.max(expected.height, actual.height)];
  const diff = blankImage(width, height);
  pixelmatch(framed(expected, width, height).data, framed(actual, width, height).data, diff.data, width, height, {
    threshold: 0.05,
  });
  return {
    'reference-expected.png': encode(expected),
    'reference-actual.png': encode(actual),
    'reference-diff.png': encode(diff),
  };
}
