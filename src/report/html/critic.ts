import { html } from 'hono/html';
import { formatCritic } from '../critic.js';
import type { Markup, ReportedPage } from './model.js';

export function renderCritic({ result }: ReportedPage): Markup {
  const [verdict, ...lines] = formatCritic(result.critic);
  return (
    verdict !== undefined &&
    html`<details open><summary>${verdict}</summary>
<ul class="notes">${lines.map((line) => html`<li>${line.trim().replace(/ {2,}/g, ' · ')}</li>`)}</ul></details>`
  );
}
