import { html } from 'hono/html';
import { formatCritic } from '../critic.js';
import type { Html, ReportedPage } from './model.js';

export function renderCritic({ result }: ReportedPage): Html {
  const [verdict, ...lines] = formatCritic(result.critic);
  return (
    verdict !== undefined &&
    html`<details open><summary>${verdict}</summary>
<ul class="notes">${lines.map((line) => html`<li>${line.trim().replace(/ {2,}/g, ' · ')}</li>`)}</ul></details>`
  );
}
