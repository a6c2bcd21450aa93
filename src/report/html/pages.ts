import { html } from 'hono/html';
import { CRITERIA, type Criterion, type DesignResult } from '../../model/result.js';
import { countGaps } from '../gaps.js';
import { formatNotices } from '../notices.js';
import { type BrokenTest, brokenTestsTitle, openGaps } from '../run.js';
import { formatCriterionScore, formatScore, plain } from '../text.js';
import { explainVerdict, failsDespiteScore, formatScope } from '../verdict.js';
import type { Html, ReportedPage } from './model.js';

/** A row for each page. Following its link shows that page below. */
export function renderIndex(pages: ReportedPage[]): Html {
  const rows = pages.map((page, index) => {
    const { title, result } = page;
    const why = failsDespiteScore(page);
    const criteria = CRITERIA.map(
      (name) => html`<td class="figure wide ${toneOf(result, name)}">${scoreOf(result, name)}</td>`,
    );
    return html`<tr><th scope="row"><a href="#page-${index + 1}">${plain(title)}</a>${why && html`<p class="quiet">${why}</p>`}</th>
<td class="${result.pass ? 'good' : 'blocker'}"><span class="tone">${result.tier}</span></td><td class="figure">${formatScore(result.score)}</td>
${criteria}<td class="wide">${countGaps(openGaps(result))}</td></tr>`;
  });
  const names = CRITERIA.map((name) => html`<th scope="col" class="figure wide">${name}</th>`);
  return html`<section class="card index" aria-label="Pages"><div><table>
<thead><tr><th scope="col">page</th><th scope="col">verdict</th><th scope="col" class="figure">score</th>${names}<th scope="col" class="wide">gaps</th></tr></thead>
<tbody>${rows}</tbody>
</table></div></section>`;
}

export function renderBrokenTests(tests: BrokenTest[] = []): Html {
  const items = tests.map(
    ({ title, error }) => html`<li>${plain(title)}<pre><code>${plain(error, 400)}</code></pre></li>`,
  );
  return (
    tests.length > 0 &&
    html`<section class="card" aria-labelledby="broken"><h2 id="broken">${brokenTestsTitle(tests)}</h2>
<ul class="notes">${items}</ul></section>`
  );
}

/** The verdict of one page and its six criteria. */
export function renderVerdict({ title, result, failOn }: ReportedPage, number: number): Html {
  const scope = formatScope({ title, result });
  const criteria = CRITERIA.map((name) => {
    const { score, weight } = result.criteria[name];
    return html`<div class="${toneOf(result, name)}"><dt>${name}</dt><dd><span class="figure">${scoreOf(result, name)}</span>
<span class="quiet">${score === null ? 'not checked' : `weight ${Math.round(weight * 100)}%`}</span>
<span class="meter"><span style="width: ${(score ?? 0) * 10}%"></span></span></dd></div>`;
  });
  return html`<div class="verdict ${result.pass ? 'good' : 'blocker'}">
<p class="score"><span class="metric">${formatScore(result.score)}</span><span class="tone">${result.tier}</span></p>
<div class="about"><h2 id="page-${number}" tabindex="-1">${plain(title)}</h2><p>${explainVerdict(result, failOn)}</p>
${scope && html`<p class="quiet">${scope}</p>`}</div>
<dl class="criteria">${criteria}</dl>
</div>`;
}

export function renderUnchecked({ result }: ReportedPage): Html {
  const items = [...formatNotices(result), ...result.unchecked.map(({ what, why }) => `${plain(what)}: ${plain(why)}`)];
  return (
    items.length > 0 &&
    html`<details><summary>Not checked, and notices (${items.length})</summary>
<ul class="notes">${items.map((text) => html`<li>${text}</li>`)}</ul></details>`
  );
}

function scoreOf({ criteria }: DesignResult, name: Criterion): string {
  const { score } = criteria[name];
  return score === null ? '–' : formatCriterionScore(score);
}

function toneOf({ criteria, gate }: DesignResult, name: Criterion): string {
  return (criteria[name].score ?? gate) < gate ? 'major' : 'good';
}
