import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { html } from 'hono/html';
import { shortPath } from '../../design/systems/library.js';
import { memoize } from '../../model/collections.js';
import type { Location } from '../../model/location.js';
import { pathWithin } from '../../model/paths.js';
import { CRITERIA, type Gap, type Occurrence, SEVERITIES } from '../../model/result.js';
import { knownGaps, waivedGaps } from '../excused.js';
import { countGaps, formatConditions, gapSubject } from '../gaps.js';
import { formatQuote } from '../origin.js';
import { INSTALLED_RULES, pointToRules } from '../rule-docs.js';
import { formatDispute, type RunOutcome, type SharedGap } from '../run.js';
import { counted, formatLocation, plain } from '../text.js';
import { failsSomePage } from '../verdict.js';
import type { Html, Report, ReportedPage } from './model.js';
import { renderChange } from './samples.js';
import { type Album, renderThumbnail } from './thumbnails.js';

export const MOST_GAPS = 500;
const OCCURRENCES = { open: 2, all: 20 };
const PAGES = { open: 8, all: 100 };
const LINE_LENGTH = 140;

type LineReader = (location: Location) => string | undefined;

/** The list of causes, with its filters. A gap's number is its place in the list. */
export function renderGaps(
  gaps: SharedGap<ReportedPage>[],
  pages: ReportedPage[],
  album: Album,
  { root, outcome }: Report,
): Html {
  if (gaps.length === 0) return undefined;
  const readLine = lineReader(root);
  const numbers = pageNumbers(pages);
  const pointer = pointToRules(
    gaps.map(({ gap }) => gap),
    INSTALLED_RULES,
  );
  const items = gaps.slice(0, MOST_GAPS).map((shared, index) => {
    const { gap } = shared;
    return html`<li class="gap ${gap.severity}" id="gap-${index + 1}" data-gap="${index + 1}" data-severity="${gap.severity}"
  data-criterion="${gap.criterion}" data-pages="${shared.pages.map((page) => numbers.get(page)).join(' ')}">
<div class="gap-head">
  <span class="number">${index + 1}</span>
  <div><h3>${gapSubject(gap)}</h3>${renderFacts(shared)}</div>
  <button type="button" class="show" hidden></button>
</div>
${renderChange(gap)}
${gap.quote && html`<p class="quiet">The design says: ${formatQuote(gap)}</p>`}
${renderLoopsWord(gap, outcome)}
${renderThumbnail(shared, album)}
${renderOccurrences(gap.occurrences, readLine)}
${renderPages(shared.pages, numbers)}
</li>`;
  });
  return html`<section class="card gaps" aria-labelledby="gaps">
<div class="card-head"><h2 id="gaps" tabindex="-1">Gaps</h2><p class="quiet" id="shown" role="status">${countGaps(gaps.map(({ gap }) => gap))}</p></div>
${renderFilters(gaps, pages.length > 1)}
<ol>${items}</ol>
${gaps.length > MOST_GAPS && html`<p class="quiet">And ${gaps.length - MOST_GAPS} more, which report.sarif lists.</p>`}
${pointer && html`<p class="quiet">${pointer}</p>`}
</section>`;
}

/** The gaps that a baseline accepts or a waiver takes out. */
export function renderExcused(pages: ReportedPage[], root: string): Html {
  const [numbers, readLine] = [pageNumbers(pages), lineReader(root)];
  const known = knownGaps(pages);
  const waived = waivedGaps(pages);
  const knownItems = known.slice(0, MOST_GAPS).map(
    (
      shared,
    ) => html`<li class="${shared.gap.severity}"><div><h3>${gapSubject(shared.gap)}</h3>${renderFacts(shared)}</div>
${renderChange(shared.gap)}${renderOccurrences(shared.gap.occurrences, readLine)}${renderPages(shared.pages, numbers)}</li>`,
  );
  const waivedItems = waived.slice(0, MOST_GAPS).map(
    ({
      id,
      selector,
      reason,
      pages: on,
    }) => html`<li><p><code>${plain(id)}</code>${selector && html` on <code>${plain(selector)}</code>`}</p>
<p>${plain(reason, 400)}</p>${renderPages(on, numbers)}</li>`,
  );
  const renderGroup = (count: number, title: string, items: Html): Html =>
    count > 0 &&
    html`<details ${count <= 5 && 'open'}><summary>${counted(count, 'gap')} ${title}</summary><ul class="excused">${items}
${count > MOST_GAPS && html`<li class="quiet">And ${count - MOST_GAPS} more.</li>`}</ul></details>`;
  return (
    known.length + waived.length > 0 &&
    html`<section class="card" aria-labelledby="excused">
<div class="card-head"><h2 id="excused">Known and waived gaps</h2><p class="quiet">These fail nothing.</p></div>
${renderGroup(known.length, 'that a baseline accepts', knownItems)}${renderGroup(waived.length, 'waived', waivedItems)}
</section>`
  );
}

function pageNumbers(pages: ReportedPage[]): Map<ReportedPage, number> {
  return new Map(pages.map((page, index) => [page, index + 1]));
}

function renderFacts(shared: SharedGap<ReportedPage>): Html {
  const { gap, pages } = shared;
  const facts = [
    failsSomePage(shared) && 'fails at any score',
    gap.advisory && 'fails nothing',
    gap.criterion,
    `rule ${plain(gap.rule, 60)}`,
    gap.token && `token ${plain(gap.token, 60)}`,
    gap.design && formatLocation({ ...gap.design, file: shortPath(gap.design.file) }),
    formatConditions(gap, pages[0]?.result.widths ?? []),
  ];
  return html`<p class="quiet"><span class="tone">${gap.severity}</span> · ${facts.filter(Boolean).join(' · ')}</p>`;
}

/** Why the loop left a gap open, if it has said. */
function renderLoopsWord(gap: Gap, outcome: RunOutcome): Html {
  const dispute = formatDispute(outcome, gap);
  if (dispute) return html`<p>${dispute} If it is right, waive <code>${plain(gap.id)}</code>.</p>`;
  const left = outcome.left?.find((one) => one.gap === gap.id);
  return left && html`<p class="quiet">Left by tokens: ${plain(left.reason, 300)}</p>`;
}

function renderPages(pages: ReportedPage[], numbers: Map<ReportedPage, number>): Html {
  if (numbers.size === 1) return undefined;
  const links = pages
    .slice(0, PAGES.all)
    .map((page, index) => html`${index > 0 && ', '}<a href="#page-${numbers.get(page)}">${plain(page.title)}</a>`);
  const title = `On ${counted(pages.length, 'page')}`;
  if (pages.length <= PAGES.open) return html`<p class="quiet pages">${title}: ${links}</p>`;
  const rest = pages.length > PAGES.all && ` and ${pages.length - PAGES.all} more, which the search finds`;
  return html`<details><summary>${title}</summary><p class="quiet pages">${links}${rest}</p></details>`;
}

/** The script adds to each choice the number of gaps that it would show. */
function renderFilters(gaps: SharedGap[], hasPages: boolean): Html {
  const options = (names: readonly string[], key: 'severity' | 'criterion'): Html =>
    names.map((name) => gaps.some(({ gap }) => gap[key] === name) && html`<option value="${name}">${name}</option>`);
  return html`<form class="filters" role="search">
<select name="severity" aria-label="Severity"><option value="">Any severity</option>${options(SEVERITIES, 'severity')}</select>
<select name="criterion" aria-label="Criterion"><option value="">Any criterion</option>${options(CRITERIA, 'criterion')}</select>
${hasPages && html`<select name="scope" aria-label="Pages"><option value="">All pages</option><option value="page">This page</option></select>`}
<input type="search" name="text" aria-label="Search the gaps" placeholder="${hasPages ? 'File, token or page' : 'File, token or selector'}">
</form>`;
}

function renderOccurrences(occurrences: Occurrence[], readLine: LineReader): Html {
  const all = occurrences.slice(0, OCCURRENCES.all).map(({ selector, count, source, note }) => {
    const line = source && readLine(source);
    return html`<div class="source">
<p>${source && html`<code class="place">${formatLocation(source)}</code>`} <code class="quiet">${plain(selector)}${count > 1 && ` ×${count}`}</code></p>
${line && html`<pre><code>${line}</code></pre>`}${note && html`<p class="quiet">${plain(note)}</p>`}
</div>`;
  });
  const more = occurrences.length - OCCURRENCES.open;
  const unlisted = occurrences.length - all.length;
  return [
    all.slice(0, OCCURRENCES.open),
    more > 0 &&
      html`<details><summary>${counted(more, 'more place')}</summary>${all.slice(OCCURRENCES.open)}
${unlisted > 0 && html`<p class="quiet">And ${unlisted} more, which report.sarif lists.</p>`}</details>`,
  ];
}

/** A report gets passed around, so it quotes no file from outside the project. */
function lineReader(root: string): LineReader {
  const linesOf = memoize((file: string): string[] => {
    try {
      const path = resolve(root, file);
      return pathWithin(root, path) ? new TextDecoder().decode(readFileSync(path)).split(/\r\n?|\n/) : [];
    } catch {
      return [];
    }
  });
  return ({ file, line, column = 1 }) => {
    const text = linesOf(file)[line - 1] ?? '';
    const start = text.length > LINE_LENGTH ? column - 1 : 0;
    return plain(text.slice(start, start + 4 * LINE_LENGTH), LINE_LENGTH);
  };
}
