import { groupBy, sumBy } from '../model/collections.js';
import type { FailOn } from '../model/options.js';
import { type DesignResult, type Gap, type Occurrence, SEVERITIES } from '../model/result.js';
import { gapSubject } from './gaps.js';
import { formatNotices } from './notices.js';
import { formatOrigin } from './origin.js';
import { counted, plain } from './text.js';

/** A test that failed outside a design check, as when its page never loaded. */
export interface BrokenTest {
  title: string;
  /** The first line of its error. */
  error: string;
}

/** How a run ended, as every report of it needs to know. */
export interface RunOutcome {
  state: string;
  reason: string;
  next?: string;
  brokenTests?: BrokenTest[];
  /** The open gaps that an agent objects to, and those that `tokens` left, by their ids. */
  disputed?: { gap: string; reason: string }[];
  left?: { gap: string; reason: string }[];
  /** Copies that may hold the user's work. */
  setAside?: { file: string; copy: string }[];
  assertions: { title: string; result?: DesignResult; failOn?: FailOn }[];
}

/** One assertion. Most are of a whole page. */
export interface PageResult {
  title: string;
  result: DesignResult;
}

export interface JudgedPage extends PageResult {
  failOn: FailOn;
}

/** One cause, and all the pages that it shows on. */
export interface SharedGap<Page extends PageResult = PageResult> {
  gap: Gap;
  pages: Page[];
}

/** Failures first, and the lowest score first among them. Workers end in any order, so titles settle a tie. */
export function worstFirst<Page extends PageResult>(pages: Page[]): Page[] {
  return pages.toSorted(
    ({ result: a, title }, { result: b, title: other }) =>
      Number(a.pass) - Number(b.pass) || a.score - b.score || title.localeCompare(other, 'en', { numeric: true }),
  );
}

/** In the order of the run. */
export function judgedPages({ assertions }: RunOutcome): JudgedPage[] {
  return assertions.flatMap(({ title, result, failOn = 'blocker' }) => (result ? { title, result, failOn } : []));
}

export function pagesOf(outcome: RunOutcome): JudgedPage[] {
  return worstFirst(judgedPages(outcome));
}

export function openGaps({ gaps }: DesignResult): Gap[] {
  return gaps.filter(({ accepted }) => !accepted);
}

/** The open gaps of all pages, each cause once: by severity, then by how many pages it is on. */
export function shareGaps<Page extends PageResult>(pages: Page[], gapsOf = openGaps): SharedGap<Page>[] {
  const severityOf = ({ gap }: { gap: Gap }): number => SEVERITIES.indexOf(gap.severity);
  const sightings = pages
    .flatMap((page) => gapsOf(page.result).map((gap, rank) => ({ page, gap, rank })))
    .sort((a, b) => severityOf(a) - severityOf(b) || a.rank - b.rank);
  return [...groupBy(sightings, ({ gap }) => gap.id).values()]
    .map((same) => {
      const widths = [...new Set(same.flatMap(({ gap }) => gap.widths))].sort((a, b) => a - b);
      const occurrences = byDeclaration(same.flatMap(({ gap }) => gap.occurrences));
      const themes = new Set(same.flatMap(({ gap }) => gap.theme?.split(', ')));
      const theme = themes.has(undefined) ? undefined : [...themes].join(', ');
      return { gap: { ...same[0].gap, widths, theme, occurrences }, pages: [...new Set(same.map(({ page }) => page))] };
    })
    .sort((a, b) => severityOf(a) - severityOf(b) || b.pages.length - a.pages.length);
}

function byDeclaration(occurrences: Occurrence[]): Occurrence[] {
  const groups = groupBy(occurrences, ({ source, selector }) =>
    source ? `${source.file}:${source.line}:${source.column}` : selector,
  );
  return [...groups.values()]
    .map((same) => ({ ...same[0], count: sumBy(same, ({ count }) => count) }))
    .sort((a, b) => Number(!a.source) - Number(!b.source));
}

/** Each notice once, starting with those that the most pages share. */
export function shareNotices(pages: PageResult[]): { notice: string; pages: PageResult[] }[] {
  const all = pages.flatMap((page) => formatNotices(page.result).map((notice) => ({ notice, page })));
  return [...groupBy(all, ({ notice }) => notice)]
    .map(([notice, same]) => ({ notice, pages: same.map(({ page }) => page) }))
    .sort((a, b) => b.pages.length - a.pages.length);
}

/** What an agent has said against a gap. Empty if none has. */
export function formatDispute({ disputed = [] }: RunOutcome, { id }: Gap): string {
  const dispute = disputed.find(({ gap }) => gap === id);
  return dispute ? `The agent objects: "${plain(dispute.reason, 300)}"` : '';
}

export function brokenTestsTitle(tests: BrokenTest[]): string {
  return `${counted(tests.length, 'test')} failed outside a design check`;
}

/** `2 of 5 pages fail the design gate`. */
export function headline(outcome: RunOutcome): string {
  const results = pagesOf(outcome).map(({ result }) => result);
  const failed = results.filter(({ pass }) => !pass).length;
  if (failed === 0 && outcome.state !== 'APPROVED') return 'The run is not approved';
  if (results.length === 1) return `The page ${failed ? 'fails' : 'passes'} the design gate`;
  if (failed === 0) return `All ${results.length} pages pass the design gate`;
  return `${failed} of ${counted(results.length, 'page')} ${failed === 1 ? 'fails' : 'fail'} the design gate`;
}

/** `button-primary background-color: #0d7a72 → #0b6e66 (primary, DESIGN.md:12)`. */
export function gapSentence(gap: Gap): string {
  const change = `${plain(gap.current, 120)} → ${plain(gap.target, 120)}`;
  return `${gapSubject(gap)}: ${change} ${formatOrigin(gap)}`.trimEnd();
}
