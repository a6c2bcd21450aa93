import { html } from 'hono/html';
import { minBy } from '../../model/collections.js';
import { DIFFERENCE_RULE, type Gap } from '../../model/result.js';
import { intersect, type Rect } from '../boxes.js';
import type { SharedGap } from '../run.js';
import type { Shot } from '../screenshots.js';
import type { Html, ReportedPage } from './model.js';

/** The pictures that a report holds, by page. */
export type Album = Map<ReportedPage, { number: number; shots: Shot[] }>;

const MARGIN = 24;
const CROP = { leastWidth: 320, mostHeight: 320 };
const CANVAS = { width: 560, height: 160 };

/** A gap's own element, cut from a screenshot by `drawThumbnails`, or why there is no picture of it. */
export function renderThumbnail({ gap, pages }: SharedGap<ReportedPage>, album: Album): Html {
  for (const page of pages) {
    const { number, shots = [] } = album.get(page) ?? {};
    const shot = minBy(
      shots.filter(({ boxes }) => boxes[gap.id]),
      ({ width }) => Math.abs(width - 1280),
    );
    const boxes = shot?.boxes[gap.id] ?? [];
    // A colour that is inherited from `body` shows better on a line of text than on the whole page.
    const box = boxes.find(({ height }) => height <= CROP.mostHeight) ?? boxes[0];
    const crop = shot && box && cropAround(box, shot);
    if (!shot || !box || !crop) continue;
    const scale = Math.min(1, CANVAS.width / crop.width, CANVAS.height / crop.height);
    const label = `Its element at ${shot.width} pixels`;
    return html`<p><canvas class="thumbnail" role="img" aria-label="${label}" title="${label}" width="${Math.ceil(crop.width * scale)}" height="${Math.ceil(crop.height * scale)}"
  data-image="${number}/${shot.image}" data-areas="${JSON.stringify([crop, box])}"></canvas></p>`;
  }
  return html`<p class="quiet">No picture: ${whyUnpictured(gap, pages, album)}.</p>`;
}

function cropAround(box: Rect, { size }: Shot): Rect | undefined {
  const width = Math.max(CROP.leastWidth, box.width + 2 * MARGIN);
  const x = Math.max(0, Math.min(Math.round(box.x + (box.width - width) / 2), size.width - width));
  const height = Math.min(CROP.mostHeight, box.height + 2 * MARGIN);
  return intersect({ x, y: box.y - MARGIN, width, height }, { x: 0, y: 0, ...size });
}

function whyUnpictured({ id, rule, occurrences }: Gap, pages: ReportedPage[], album: Album): string {
  const shots = pages.flatMap((page) => page.shots ?? []);
  if (occurrences.length === 0) return 'it has no element on the page';
  if (shots.some(({ hidden }) => hidden?.includes(id)))
    return 'its element was hidden or gone when the screenshots were taken';
  if (rule === DIFFERENCE_RULE && shots.every(({ boxes }) => !boxes[id]))
    return 'the pages were compared after their screenshots had been taken';
  if (shots.length === 0 && pages.every(({ result }) => result.pass))
    return 'a test takes no screenshots of a page that passes';
  if (shots.length === 0) return 'no screenshot of its page could be taken';
  if (!pages.some((page) => album.has(page))) return 'its screenshots are left out to keep the report small';
  return 'the screenshots reached their limit of time or number first';
}

/** Runs in the report, where it can use nothing from around it. An image is in the file once, however many gaps it shows. */
export async function drawThumbnails(): Promise<void> {
  const canvases = [...document.querySelectorAll<HTMLCanvasElement>('.thumbnail')];
  for (const name of new Set(canvases.map(({ dataset }) => dataset.image))) {
    const image = new Image();
    image.src = document.querySelector<HTMLImageElement>(`img[data-name="${name}"]`)?.src ?? '';
    await new Promise((done) => Object.assign(image, { onload: done, onerror: done }));
    for (const canvas of canvases.filter(({ dataset }) => dataset.image === name)) {
      const [crop, box]: [Rect, Rect] = JSON.parse(canvas.dataset.areas ?? '');
      const context = canvas.getContext('2d');
      if (!context || image.naturalWidth === 0) continue;
      const scale = canvas.width / crop.width;
      context.imageSmoothingQuality = 'high';
      context.drawImage(image, crop.x, crop.y, crop.width, crop.height, 0, 0, canvas.width, canvas.height);
      Object.assign(context, { lineWidth: 2, strokeStyle: getComputedStyle(canvas).color });
      // Just outside the element, whose own border may be what is wrong.
      const [x, y] = [(box.x - crop.x) * scale - 3, (box.y - crop.y) * scale - 3];
      context.strokeRect(x, y, box.width * scale + 6, box.height * scale + 6);
    }
  }
}
