import { html } from 'hono/html';
import { sumBy } from '../../model/collections.js';
import type { Gap } from '../../model/result.js';
import { showsAt } from '../gaps.js';
import { openGaps } from '../run.js';
import type { Shot } from '../screenshots.js';
import { counted, plain } from '../text.js';
import type { Html, PicturedResult, ReportedPage } from './model.js';

/** For all the images of one report, so that neither the file nor the memory to write it grows with the suite. */
const MOST_IMAGE_BYTES = 12 * 1024 * 1024;
const ROOM_FOR_NUMBER = 40;
/** With more gaps than this in one picture, the minor ones go without their numbers. */
const CROWD = 30;
const DESKTOP = 'impl-desktop.png';

export type GapNumbers = Map<string, { number: number; gap: Gap }>;

/** The pages whose pictures fit. Those that show a gap for the first time go first. */
export function choosePictured(pages: ReportedPage[]): Set<ReportedPage> {
  const seen = new Set<string>();
  const showsNewGap = ({ result }: ReportedPage): boolean => {
    const before = seen.size;
    for (const { id } of openGaps(result)) seen.add(id);
    return seen.size > before;
  };
  const candidates = pages.filter((page) => imagesOf(page).length > 0);
  const chosen = new Set<ReportedPage>();
  let bytes = 0;
  for (const page of new Set([...candidates.filter(showsNewGap), ...candidates])) {
    bytes += sumBy(imagesOf(page), ([check, name]) => check.screenshots?.[name]?.length ?? 0);
    if (bytes > MOST_IMAGE_BYTES && chosen.size > 0) break;
    chosen.add(page);
  }
  return chosen;
}

function imagesOf(page: ReportedPage): [PicturedResult, string][] {
  const own = Object.keys(page.screenshots ?? {}).map((name): [PicturedResult, string] => [page, name]);
  const first = page.rounds.length > 1 ? page.rounds[0]?.check : undefined;
  return first && own.length > 0 ? [...own, [first, DESKTOP], [page, DESKTOP]] : own;
}

/** Every width side by side, to one scale. The close-ups show only in the viewer. */
export function renderWidths(page: ReportedPage, pageNumber: number, numbers: GapNumbers): Html {
  const shots = shotsOf(page);
  const pictureOf = (shot: Shot): Html =>
    html`<span class="picture" style="max-width: ${shot.size.width}px"><img loading="lazy" data-name="${pageNumber}/${shot.image}" alt="The page at ${shot.width} pixels" width="${shot.size.width}" height="${shot.size.height}" src="${dataUrl(page, shot.image)}">${renderBoxes(shot, numbers)}</span>`;
  const widths = shots
    .filter(({ closeUp }) => !closeUp)
    .map((shot) => {
      const gaps = openGaps(page.result).filter((gap) => showsAt(gap, shot.width, page.result.widths));
      const outside = gaps.filter(({ id }) => !shot.boxes[id]).length;
      const remark =
        outside > 0
          ? `This picture misses ${outside} of the ${counted(gaps.length, 'gap')} at this width. See the list.`
          : '';
      return html`<label class="shot" style="flex-grow: ${shot.size.width}" data-width="${shot.width}" data-remark="${remark}">
<input type="radio" name="width-${pageNumber}" value="${shot.width}" aria-label="${shot.width} pixels wide, ${counted(gaps.length, 'gap')}"><span class="width">${shot.width}</span>
${pictureOf(shot)}
</label>`;
    });
  const missing = page.result.pass ? [] : page.result.widths.filter((one) => !shots.some(({ width }) => width === one));
  const closeUps = shots
    .filter(({ closeUp }) => closeUp)
    .map(
      (shot) =>
        html`<div class="shot" data-width="${shot.width}" data-remark="${shot.theme ? `The page is in the ${plain(shot.theme, 60)} theme, and` : 'The page is'} scrolled to this gap." hidden>${pictureOf(shot)}</div>`,
    );
  return (
    widths.length > 0 &&
    html`<div class="widths" role="radiogroup" aria-label="Width"><div>${widths}</div></div>${closeUps}
${missing.length > 0 && html`<p class="quiet">There is no screenshot at ${missing.join(', ')}px.</p>`}`
  );
}

/** Those whose images are still there. */
export function shotsOf({ shots = [], screenshots }: ReportedPage): Shot[] {
  return shots.filter(({ image }) => screenshots?.[image]?.length);
}

function renderBoxes({ width, size, boxes, startsRight }: Shot, numbers: GapNumbers): Html {
  const across = (pixels: number): string => `${((100 * pixels) / size.width).toFixed(2)}%`;
  const down = (pixels: number): string => `${((100 * pixels) / size.height).toFixed(3)}%`;
  const labelsAt = new Map<string, number>();
  const marks = Object.entries(boxes).flatMap(([id, all]) => {
    const { number, gap } = numbers.get(id) ?? {};
    return (gap ? all.filter(({ y }) => y < size.height) : []).map((box, index) => {
      const [x, y] = [Math.max(box.x, 0), Math.max(box.y, 0)];
      const [right, bottom] = [Math.min(box.x + box.width, size.width), Math.min(box.y + box.height, size.height)];
      const place = `left: ${across(x)}; top: ${down(y)}; width: ${across(right - x)}; height: ${down(bottom - y)}`;
      // Several gaps of one element have their numbers in a row.
      const earlier = labelsAt.get(`${x} ${y}`) ?? 0;
      if (index === 0) labelsAt.set(`${x} ${y}`, earlier + 1);
      const label = index === 0 && html`<span class="number" style="--earlier: ${earlier}">${number}</span>`;
      return html`<span class="box ${gap?.severity} ${y > ROOM_FOR_NUMBER && 'roomy'}" data-gap="${number}" style="${place}">${label}</span>`;
    });
  });
  const beyond =
    size.width > width &&
    html`<span class="beyond ${startsRight ? 'left' : 'right'}" style="width: ${across(size.width - width)}"></span>`;
  const isCrowded = Object.keys(boxes).length > CROWD;
  return html`<span class="${isCrowded && 'crowded'}" aria-hidden="true">${beyond}${marks.reverse()}</span>`;
}

export function renderSlider(page: ReportedPage): Html {
  const first = page.rounds[0]?.check;
  const [before, after] = [first && dataUrl(first, DESKTOP), dataUrl(page, DESKTOP)];
  if (!before || !after || first?.result === page.result) return undefined;
  return html`<div class="compare">
<label class="quiet">Only before<input type="range" value="50" aria-label="How much shows of the page after the edits">Only after</label>
<div class="frame" tabindex="0" role="group" aria-label="The page before and after the edits">
<p class="sides" aria-hidden="true"><span>After</span><span>Before</span></p><div class="layers">
<span class="before"><img loading="lazy" alt="Before" src="${before}"></span><span class="after"><img loading="lazy" alt="After" src="${after}"></span>
</div></div>
</div>`;
}

function dataUrl({ screenshots }: PicturedResult, name: string): string | undefined {
  const bytes = screenshots?.[name];
  if (!bytes?.length) return undefined;
  return `data:image/${name.endsWith('.png') ? 'png' : 'jpeg'};base64,${bytes.toString('base64')}`;
}
