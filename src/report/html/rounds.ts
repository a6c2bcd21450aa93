import { html } from 'hono/html';
import type { Gap } from '../../model/result.js';
import { compareGaps } from '../changes.js';
import { countGaps, gapSubject } from '../gaps.js';
import { openGaps } from '../run.js';
import { counted, formatLocation, formatScore, plain, someOf } from '../text.js';
import { failsDespiteScore } from '../verdict.js';
import type { Edit, Html, Report, ReportedPage } from './model.js';
import { renderChange, renderFormerValue } from './samples.js';

const MOST = { listed: 30, diffLines: 2000, lineLength: 500 };
const FATES = { kept: 'Kept', undone: 'Undone', stuck: 'Not fully undone' };

/** The score by round, and what became of the first round's gaps. */
export function renderRounds({ rounds, result, failOn }: ReportedPage): Html {
  const bars = rounds.map(({ check: { result: own }, number, undone }, index) => {
    const tone = undone ? 'minor' : own.pass ? 'good' : 'blocker';
    const words = undone ? 'undone' : failsDespiteScore({ result: own, failOn }) || countGaps(openGaps(own));
    return html`<li class="${tone}"><span>Round ${number ?? index + 1}</span><span class="figure">${formatScore(own.score)}</span>
<span class="quiet">${words}</span>
<span class="meter"><span style="width: ${own.score * 10}%"></span></span></li>`;
  });
  const { closed, changed, opened } = compareGaps(rounds[0]?.check.result.gaps ?? [], result.gaps);
  const stillOpen = changed.map(({ before, after }) =>
    renderEntry(after, html`${renderChange(after)}<p class="quiet">It was ${plain(before.current)}.</p>`),
  );
  return html`<div class="rounds"><h3>Score by round</h3><ol>${bars}</ol>
${renderList('changed and still open', stillOpen)}
${renderList(
  'opened',
  opened.map((gap) => renderEntry(gap, renderChange(gap))),
)}
${renderList(
  'closed',
  closed.map((gap) => renderEntry(gap, renderFormerValue(gap))),
)}
</div>`;
}

function renderEntry(gap: Gap, values: Html): Html {
  const places = gap.occurrences.map(({ source, selector }) => (source ? formatLocation(source) : selector));
  return html`<li><p>${gapSubject(gap)} <code class="quiet">${someOf([...new Set(places)])}</code></p>${values}</li>`;
}

function renderList(fate: string, entries: Html[]): Html {
  const title = `${counted(entries.length, 'gap')} ${fate}`;
  return (
    entries.length > 0 &&
    html`<h3>${title}</h3><ul class="fates" tabindex="0" aria-label="${title}">${entries.slice(0, MOST.listed)}
${entries.length > MOST.listed && html`<li class="quiet">And ${entries.length - MOST.listed} more.</li>`}</ul>`
  );
}

export function renderEdits(edits: Edit[], { setAside = [], ...outcome }: Report['outcome']): Html {
  const copies = setAside.map(
    ({ file, copy }) => `A copy of ${file} was set aside as ${copy}. It may hold work of yours.`,
  );
  const notes = [...copies, ...outcome.notes];
  if (edits.length === 0 && notes.length === 0) return undefined;
  const firstKept = edits.find(({ fate }) => !fate);
  return html`<section class="card" aria-labelledby="edits"><h2 id="edits">Edits</h2>
${notes.length > 0 && html`<ul class="notes">${notes.map((note) => html`<li>${plain(note, 400)}</li>`)}</ul>`}
${edits.map((edit) => renderEdit(edit, edit === firstKept))}
</section>`;
}

function renderEdit({ round, diff, fate }: Edit, isOpen: boolean): Html {
  const lines = diff.trimEnd().split(/\r?\n/);
  const count = (kind: string): number => lines.filter((line) => kindOf(line) === kind).length;
  const shown = lines.slice(0, MOST.diffLines).map((line) => {
    const text = line.slice(0, MOST.lineLength).replace(/[^\P{Cc}\t]|\p{Bidi_Control}/gu, ' ');
    return html`<span class="${kindOf(line)}">${text}\n</span>`;
  });
  const label = html`<span class="tone ${fate ? 'major' : 'good'}">${FATES[fate ?? 'kept']}</span>`;
  return html`<details class="${fate ? 'undone' : 'kept'}" ${isOpen && 'open'}><summary>${label} After round ${round}: ${counted(count('added'), 'line')} added, ${count('removed')} removed</summary>
<pre class="diff" tabindex="0"><code>${shown}</code></pre>
${lines.length > MOST.diffLines && html`<p class="quiet">The rest is in round-${round}/changes.diff.</p>`}</details>`;
}

function kindOf(line: string): string {
  if (/^(@@|(---|\+\+\+) ([ab]\/|\/dev\/null))/.test(line)) return 'heading';
  return { '+': 'added', '-': 'removed' }[line[0] ?? ''] ?? 'context';
}
