import { html } from 'hono/html';
import { countGaps, gapSubject } from '../gaps.js';
import { openGaps } from '../run.js';
import { counted, formatScore, plain } from '../text.js';
import type { Edit, Html, ReportedPage } from './model.js';
import { renderChange } from './samples.js';

const MOST = { closed: 30, diffLines: 2000, lineLength: 500 };

/** The score by round, and the gaps that the edits closed. */
export function renderRounds({ rounds, result }: ReportedPage): Html {
  const bars = rounds.map(({ check: { result: own }, undone }, index) => {
    const tone = undone ? 'minor' : own.pass ? 'good' : 'blocker';
    return html`<li class="${tone}"><span>Round ${index + 1}</span><span class="figure">${formatScore(own.score)}</span>
<span class="quiet">${undone ? 'undone' : countGaps(openGaps(own))}</span>
<span class="meter"><span style="width: ${own.score * 10}%"></span></span></li>`;
  });
  const left = new Set(result.gaps.map(({ id }) => id));
  const closed = rounds[0]?.check.result.gaps.filter(({ id }) => !left.has(id)) ?? [];
  const items = closed.slice(0, MOST.closed).map((gap) => html`<li><p>${gapSubject(gap)}</p>${renderChange(gap)}</li>`);
  return html`<div class="rounds"><h3>Score by round</h3><ol>${bars}</ol>
${
  closed.length > 0 &&
  html`<h3>${counted(closed.length, 'gap')} closed</h3><ul class="closed" tabindex="0" aria-label="Closed gaps">${items}
${closed.length > MOST.closed && html`<li class="quiet">And ${closed.length - MOST.closed} more.</li>`}</ul>`
}
</div>`;
}

export function renderEdits(edits: Edit[], notes: string[]): Html {
  if (edits.length === 0 && notes.length === 0) return undefined;
  const diffs = edits.map(({ round, diff }, index) => {
    const lines = diff.trimEnd().split(/\r?\n/);
    const count = (kind: string): number => lines.filter((line) => kindOf(line) === kind).length;
    const shown = lines
      .slice(0, MOST.diffLines)
      .map(
        (line) =>
          html`<span class="${kindOf(line)}">${line.slice(0, MOST.lineLength).replace(/[^\P{Cc}\t]|\p{Bidi_Control}/gu, ' ')}\n</span>`,
      );
    return html`<details ${index === 0 && 'open'}><summary>After round ${round}: ${counted(count('added'), 'line')} added, ${count('removed')} removed</summary>
<pre class="diff" tabindex="0"><code>${shown}</code></pre>
${lines.length > MOST.diffLines && html`<p class="quiet">The rest is in round-${round}/changes.diff.</p>`}</details>`;
  });
  return html`<section class="card" aria-labelledby="edits"><h2 id="edits">Edits</h2>
${notes.length > 0 && html`<ul class="notes">${notes.map((note) => html`<li>${plain(note, 400)}</li>`)}</ul>`}${diffs}
</section>`;
}

function kindOf(line: string): string {
  if (/^(@@|(---|\+\+\+) ([ab]\/|\/dev\/null))/.test(line)) return 'heading';
  return { '+': 'added', '-': 'removed' }[line[0] ?? ''] ?? 'context';
}
