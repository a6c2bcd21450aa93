import { groupBy } from '../model/collections.js';
import { gapLine } from './gaps.js';
import { type PageResult, type SharedGap, shareGaps } from './run.js';
import { plain } from './text.js';

/** A waiver takes its gaps out of the result, so their ids are all that is known of them. */
export interface WaivedGap<Page extends PageResult = PageResult> {
  id: string;
  selector?: string;
  reason: string;
  pages: Page[];
}

/** The gaps that a baseline accepts, each cause once. */
export function knownGaps<Page extends PageResult>(pages: Page[]): SharedGap<Page>[] {
  return shareGaps(pages, ({ gaps }) => gaps.filter(({ accepted }) => accepted));
}

export function waivedGaps<Page extends PageResult>(pages: Page[]): WaivedGap<Page>[] {
  const all = pages.flatMap((page) =>
    (page.result.waivers ?? []).flatMap(({ waived, selector, reason }) =>
      waived.map((id) => ({ waiver: { id, selector, reason }, page })),
    ),
  );
  return [...groupBy(all, ({ waiver }) => JSON.stringify(waiver)).values()].map((same) => ({
    ...same[0].waiver,
    pages: same.map(({ page }) => page),
  }));
}

/** A line of plain text for each gap that is known or waived. */
export function excusedLines<Page extends PageResult>(pages: Page[]): { line: string; pages: Page[] }[] {
  return [
    ...knownGaps(pages).map(({ gap, pages: on }) => ({ line: `known    ${gapLine(gap)}`, pages: on })),
    ...waivedGaps(pages).map(({ id, selector, reason, pages: on }) => ({
      line: `waived   ${plain(id, 100)}${selector ? ` on ${plain(selector, 100)}` : ''}: "${plain(reason)}"`,
      pages: on,
    })),
  ];
}
