import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { html, raw } from 'hono/html';
import { headline, openGaps, shareGaps, worstFirst } from '../run.js';
import { plain } from '../text.js';
import { renderCritic } from './critic.js';
import { MOST_GAPS, renderExcused, renderGaps } from './gaps.js';
import { makeInteractive } from './interaction.js';
import type { Html, Report, ReportedPage } from './model.js';
import { renderBrokenTests, renderIndex, renderUnchecked, renderVerdict } from './pages.js';
import { choosePictured, type GapNumbers, renderSlider, renderWidths, shotsOf } from './pictures.js';
import { renderEdits, renderRounds } from './rounds.js';
import { type Album, drawThumbnails } from './thumbnails.js';

const STYLESHEETS = [
  '../../../design-systems/tech-utility/tokens.css',
  ...['base', 'pages', 'gaps', 'rounds', 'adapt'].map((name) => `./styles/${name}.css`),
];

/** One file that needs nothing else, and whose policy lets it fetch nothing and run no script but its own. */
export function formatHtml(report: Report): string {
  const { outcome } = report;
  const style = STYLESHEETS.map((path) => readFileSync(new URL(path, import.meta.url), 'utf8')).join('\n');
  const script = `(${makeInteractive})();(${drawThumbnails})();`.replaceAll('\r', '');
  const digest = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${digest}'`;
  const words = outcome.state === 'APPROVED' ? outcome.reason : `${outcome.reason} ${outcome.next ?? ''}`;
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${headline(outcome)}</title>
<style>${raw(style)}</style>
</head>
<body>
<header class="${outcome.state === 'APPROVED' ? 'good' : 'blocker'}">
<h1>${headline(outcome)}</h1>
<p><span class="tone">${outcome.state}</span> ${plain(words, 800)}</p>
<p class="quiet">Written on ${new Date().toUTCString()}</p>
</header>
<main>${renderMain(report)}</main>
<script>${raw(script)}</script>
</body>
</html>
`);
}

function renderMain(report: Report): Html {
  const { root, outcome, edits } = report;
  const pages = worstFirst(report.pages);
  const gaps = shareGaps(pages);
  const numbers: GapNumbers = new Map(gaps.slice(0, MOST_GAPS).map(({ gap }, at) => [gap.id, { gap, number: at + 1 }]));
  const pictured = choosePictured(pages);
  const showsWidths = (page: ReportedPage): boolean =>
    pictured.has(page) && (!page.result.pass || openGaps(page.result).length > 0);
  const album: Album = new Map(
    pages.flatMap((page, at) => (showsWidths(page) ? [[page, { number: at + 1, shots: shotsOf(page) }]] : [])),
  );

  const renderPage = (page: ReportedPage, index: number): Html => {
    const hasPictures = pictured.has(page);
    const isRefined = page.rounds.length > 1;
    const isLeftOut = !hasPictures && Object.keys(page.screenshots ?? {}).length > 0;
    return html`<section class="card page" data-page="${index + 1}" aria-labelledby="page-${index + 1}" ${index > 0 && 'hidden'}>
${renderVerdict(page, index + 1)}
${isRefined && html`<div class="history">${renderRounds(page)}${hasPictures && renderSlider(page)}</div>`}
${album.has(page) && renderWidths(page, index + 1, numbers)}
${isLeftOut && html`<p class="quiet">This page's screenshots are left out to keep the report small. They are in the round's folder beside it.</p>`}
${renderCritic(page)}
${renderUnchecked(page)}
</section>`;
  };

  return [
    renderBrokenTests(outcome.brokenTests),
    pages.length > 1 && renderIndex(pages),
    pages.map(renderPage),
    gaps.length > 0 &&
      html`<div class="workspace">
<section class="card viewer" aria-labelledby="viewed" hidden>
<div class="card-head"><h2 id="viewed">Screenshot</h2><a class="back" href="#gaps">Go to the gaps</a></div>
<p class="quiet" id="remark" aria-live="polite"></p>
<div class="frame" tabindex="0" role="group" aria-labelledby="viewed"></div>
</section>
${renderGaps(gaps, pages, album, report)}
</div>`,
    renderExcused(pages, root),
    renderEdits(edits, outcome),
  ];
}
