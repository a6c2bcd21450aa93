import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { html } from 'hono/html';
import { shortPath } from '../../design/systems/library.js';
import { memoize } from '../../model/collections.js';
import type { Location } from '../../model/location.js';
import { pathWithin } from '../../model/paths.js';
import { CRITERIA, type Occurrence, SEVERITIES } from '../../model/result.js';
import { countGaps, formatWidths, gapSubject } from '../gaps.js';
import { formatQuote } from '../origin.js';
import type { SharedGap } from '../run.js';
import { counted, formatLocation, plain, someOf } from '../text.js';
import type { Html, ReportedPage } from './model.js';
import { renderChange } from './samples.js';

export const MOST_GAPS = 500;
const OCCURRENCES = { open: 2, all: 20 };
const LINE_LENGTH = 140;

type LineReader = (location: Location) => string | undefined;

/** The list of causes, with its filters. A gap's number is its place in the list. */
export function renderGaps(gaps: SharedGap<ReportedPage>[], pages: ReportedPage[], root: string): Html {
  if (gaps.length === 0) return undefined;
  const readLine = lineReader(root);
  const numbers = new Map(pages.map((page, index) => [page, index + 1]));
  const items = gaps.slice(0, MOST_GAPS).map((shared, index) => {
    const { gap } = shared;
    const facts = [
      gap.criterion,
      gap.token && `token ${plain(gap.token, 60)}`,
      gap.design && formatLocation({ ...gap.design, file: shortPath(gap.design.file) }),
      formatWidths(gap, shared.pages[0]?.result.widths ?? []),
    ];
    const titles = someOf(shared.pages.map(({ title }) => title));
    return html`<li class="gap ${gap.severity}" id="gap-${index + 1}" data-gap="${index + 1}" data-severity="${gap.severity}"
  data-criterion="${gap.criterion}" data-pages="${shared.pages.map((page) => numbers.get(page)).join(' ')}">
<div class="gap-head">
  <span class="number">${index + 1}</span>
  <div><h3>${gapSubject(gap)}</h3><p class="quiet"><span class="tone">${gap.severity}</span> · ${facts.filter(Boolean).join(' · ')}</p></div>
  <button type="button" class="show" aria-label="Show gap ${index + 1} on the page" hidden>Show</button>
</div>
${renderChange(gap)}
${gap.quote && html`<p class="quiet">The design says: ${formatQuote(gap)}</p>`}
${renderOccurrences(gap.occurrences, readLine)}
${pages.length > 1 && html`<p class="quiet">On ${counted(shared.pages.length, 'page')}: ${titles}</p>`}
</li>`;
  });
  return html`<section class="card gaps" aria-labelledby="gaps">
<div class="card-head"><h2 id="gaps" tabindex="-1">Gaps</h2><p class="quiet" id="shown" role="status">${countGaps(gaps.map(({ gap }) => gap))}</p></div>
${renderFilters(gaps, pages.length > 1)}
<ol>${items}</ol>
${gaps.length > MOST_GAPS && html`<p class="quiet">And ${gaps.length - MOST_GAPS} more, which report.sarif lists.</p>`}
</section>`;
}

function renderFilters(gaps: SharedGap[], hasPages: boolean): Html {
  const options = (names: readonly string[], key: 'severity' | 'criterion'): Html =>
    names.map((name) => {
      const count = gaps.filter(({ gap }) => gap[key] === name).length;
      return count > 0 && html`<option value="${name}">${name} (${count})</option>`;
    });
  return html`<form class="filters" role="search">
<select name="severity" aria-label="Severity"><option value="">Any severity</option>${options(SEVERITIES, 'severity')}</select>
<select name="criterion" aria-label="Criterion"><option value="">Any criterion</option>${options(CRITERIA, 'criterion')}</select>
${hasPages && html`<select name="scope" aria-label="Pages"><option value="">All pages</option><option value="page">This page</option></select>`}
<input type="search" name="text" aria-label="Search the gaps" placeholder="File, token or selector">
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
