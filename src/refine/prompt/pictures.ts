import { PNG } from 'pngjs';
import type { Gap } from '../../model/result.js';
import type { Rect } from '../../report/boxes.js';
import type { Check } from '../assertion.js';
import type { Picture } from '../implementers/implementer.js';

const MARGIN = 16;
/** Well under the size at which the API shrinks an image, and about 500 tokens. */
const LARGEST_CROP = { width: 800, height: 450 };
const DESKTOP = { image: 'impl-desktop.png', width: 1280, height: 900 };
const PHONE = { image: 'impl-mobile.png', height: 1500, whenResponsiveUnder: 8 };

/** The first element of each gap that a screenshot shows. Gaps on one element share a picture. */
export function cropsOf(gaps: Gap[], checks: Check[]): Picture[] {
  const views = checks.flatMap((check) =>
    (check.shots ?? []).filter(({ image }) => image.endsWith('.png')).map((shot) => ({ check, ...shot })),
  );
  const widestFirst = views.toSorted((a, b) => b.width - a.width);
  const decoded = new Map<object, PNG | undefined>();
  const crops = new Map<string, { numbers: number[]; width: number; png: Buffer }>();
  for (const [index, gap] of gaps.entries()) {
    for (const view of widestFirst.filter(({ width }) => gap.widths.includes(width))) {
      const area = view.boxes[gap.id]?.map((box) => around(box, view.size)).find(Boolean);
      if (!area) continue;
      if (!decoded.has(view)) decoded.set(view, decode(view.check.screenshots?.[view.image]));
      const image = decoded.get(view);
      if (!image) continue;
      const key = JSON.stringify([view.check.key, view.width, area]);
      const crop = crops.get(key) ?? { numbers: [], width: view.width, png: cut(image, area) };
      crops.set(key, { ...crop, numbers: [...crop.numbers, index + 1] });
      break;
    }
  }
  return [...crops.values()].map(({ numbers, width, png }) => ({
    caption: `The element of gap ${numbers.join(' and ')}, at ${width}px:`,
    png,
  }));
}

/** The top of the page that does worst on a phone, if it does badly. */
export function phoneScreenshot(checks: Check[]): Picture[] {
  const responsive = ({ result }: Check): number => result.criteria.responsive.score ?? 10;
  const [worst] = checks.toSorted((a, b) => responsive(a) - responsive(b));
  if (!worst || responsive(worst) >= PHONE.whenResponsiveUnder) return [];
  const image = decode(worst.screenshots?.[PHONE.image]);
  if (!image) return [];
  return [{ caption: 'The top of the page on a phone:', png: cutTop(image, LARGEST_CROP.width, PHONE.height) }];
}

/** A critic's finding names no element, so it comes with the top of the page. */
export function criticisedPage(checks: Check[]): Picture[] {
  const check = checks.find(({ result }) => result.critic?.status === 'objected');
  const image = decode(check?.screenshots?.[DESKTOP.image]);
  if (!image) return [];
  return [{ caption: 'The top of the page that the critic saw:', png: cutTop(image, DESKTOP.width, DESKTOP.height) }];
}

function cutTop(image: PNG, width: number, height: number): Buffer {
  return cut(image, { x: 0, y: 0, width: Math.min(image.width, width), height: Math.min(image.height, height) });
}

/** Undefined for a box that is outside the image. */
function around(box: Rect, image: { width: number; height: number }): Rect | undefined {
  if (box.x >= image.width || box.y >= image.height || box.x + box.width <= 0 || box.y + box.height <= 0) return;
  const [x, y] = [Math.max(0, Math.floor(box.x - MARGIN)), Math.max(0, Math.floor(box.y - MARGIN))];
  const right = Math.min(image.width, Math.ceil(box.x + box.width + MARGIN), x + LARGEST_CROP.width);
  const bottom = Math.min(image.height, Math.ceil(box.y + box.height + MARGIN), y + LARGEST_CROP.height);
  return { x, y, width: right - x, height: bottom - y };
}

/** A screenshot whose file is gone is empty. */
function decode(bytes: Buffer | undefined): PNG | undefined {
  return bytes?.length ? PNG.sync.read(bytes) : undefined;
}

function cut(image: PNG, { x, y, width, height }: Rect): Buffer {
  const part = new PNG({ width, height });
  PNG.bitblt(image, part, x, y, width, height, 0, 0);
  return PNG.sync.write(part);
}
