import { html } from 'hono/html';
import { sumBy } from '../../model/collections.js';
import type { Gap } from '../../model/result.js';
import { openGaps } from '../run.js';
import type { Shot } from '../screenshots.js';
import { counted } from '../text.js';
import type { Html, PicturedResult, ReportedPage } from './model.js';

/** For all the images of one report, so that neither the file nor the memory to write it grows with the suite. */
const MOST_IMAGE_BYTES = 12 * 1024 * 1024;
const ROOM_FOR_NUMBER = 40;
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

/** Every width side by side, to one scale. */
export function renderWidths(page: ReportedPage, pageNumber: number, numbers: GapNumbers): Html {
  const shots = (page.shots ?? [])
    .filter(({ closeUp }) => !closeUp)
    .flatMap((shot) => {
      const source = dataUrl(page, shot.image);
      if (!source) return [];
      const gaps = counted(Object.keys(shot.boxes).length, 'gap');
      return html`<label class="shot" style="flex-grow: ${shot.size.width}">
<input type="radio" name="width-${pageNumber}" value="${shot.width}" aria-label="${shot.width} pixels wide, ${gaps}"><span class="width">${shot.width}</span>
<span class="picture" style="max-width: ${shot.size.width}px"><img loading="lazy" alt="The page at ${shot.width} pixels" width="${shot.size.width}" height="${shot.size.height}" src="${source}">${renderBoxes(shot, numbers)}</span>
</label>`;
    });
  return shots.length > 0 && html`<div class="widths" role="radiogroup" aria-label="Width"><div>${shots}</div></div>`;
}

function renderBoxes({ width, size, boxes }: Shot, numbers: GapNumbers): Html {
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
  const beyond = size.width > width && html`<span class="beyond" style="left: ${across(width)}"></span>`;
  return html`<span aria-hidden="true">${beyond}${marks.reverse()}</span>`;
}

export function renderSlider(page: ReportedPage): Html {
  const first = page.rounds[0]?.check;
  const [before, after] = [first && dataUrl(first, DESKTOP), dataUrl(page, DESKTOP)];
  if (!before || !after || first?.result === page.result) return undefined;
  return html`<div class="compare">
<label class="quiet">Before<input type="range" value="50" aria-label="How much shows of the page before the edits">After</label>
<div class="frame" tabindex="0" role="group" aria-label="The page before and after the edits"><div class="layers">
<img loading="lazy" alt="After" src="${after}"><span class="before"><img loading="lazy" alt="Before" src="${before}"></span>
</div></div>
</div>`;
}

function dataUrl({ screenshots }: PicturedResult, name: string): string | undefined {
  const bytes = screenshots?.[name];
  if (!bytes?.length) return undefined;
  return `data:image/${name.endsWith('.png') ? 'png' : 'jpeg'};base64,${bytes.toString('base64')}`;
}
