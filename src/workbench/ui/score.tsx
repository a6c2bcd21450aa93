import type { JSX } from 'preact';
import { CRITERIA } from '../../model/result.js';
import { counted, formatCriterionScore, formatScore } from '../../report/text.js';
import { check, loop, page } from './store.js';
import { result as shownResult } from './verdict.js';
import { isAstray, judgedInstead } from './whereabouts.js';

const CHART = { width: 120, height: 40, margin: 4 };

export function ScorePanel(): JSX.Element {
  const { reason, history, isChecking, error, problems } = check.value;
  const result = shownResult.value;
  if (isAstray.value) {
    return (
      <section class="score" aria-label="Score">
        <p class="metric">–</p>
        <p class="label muted">This page has no score. The check is on {page.value.address}.</p>
      </section>
    );
  }
  const themes = result?.themes ?? [];
  // The loop's rounds are not in the history.
  const previous = history.at(loop.value.isRunning || history.at(-1) !== result?.score ? -1 : -2);
  return (
    <section class="score" aria-label="Score" aria-busy={isChecking}>
      <div class="row spread">
        <p class="metric">{result ? formatScore(result.score) : '–'}</p>
        {result && <History scores={history} gate={result.gate} />}
      </div>
      <p class="row label" role="status">
        {result && <strong class={result.pass ? 'good' : 'bad'}>{result.tier}</strong>}
        {result && <span class="muted">gate {formatScore(result.gate)}</span>}
        {result && previous !== undefined && <Change from={previous} to={result.score} />}
        {themes.length > 1 && <span class="muted">themes: {themes.join(', ')}</span>}
        {isChecking && <span class="muted">Checking…</span>}
      </p>
      {result && (!result.pass || result.baseline) && <p class="label">{reason}</p>}
      {judgedInstead.value && (
        <p class="label warn">
          The check was sent on to {judgedInstead.value}, so this is that page's score. It doesn't share the preview's
          login.
        </p>
      )}
      {result && (
        <dl class="criteria label">
          {CRITERIA.map((name) => {
            const { score } = result.criteria[name];
            return (
              <div key={name}>
                <dt class="muted">{name}</dt>
                <dd>{score === null ? '–' : formatCriterionScore(score)}</dd>
                <dd class="meter" aria-hidden="true">
                  <i class={(score ?? 0) < result.gate ? 'low' : ''} style={{ width: `${(score ?? 0) * 10}%` }} />
                </dd>
              </div>
            );
          })}
        </dl>
      )}
      {error && <p class="problem bad">{error}</p>}
      {!error && problems.length > 0 && (
        <details class="label warn" open={problems.length <= 2}>
          <summary>{counted(problems.length, 'warning')}</summary>
          <div class="steps">
            {problems.map((problem) => (
              <p key={problem} class="problem">
                {problem}
              </p>
            ))}
          </div>
        </details>
      )}
    </section>
  );
}

export function Change({ from, to }: { from: number; to: number }): JSX.Element {
  const size = Math.abs(to - from).toFixed(2);
  if (size === '0.00') return <span class="muted">no change</span>;
  return <span class={to > from ? 'good' : 'bad'}>{(to > from ? '+' : '−') + size}</span>;
}

function History({ scores, gate }: { scores: number[]; gate: number }): JSX.Element {
  const { width, height, margin } = CHART;
  const [lowest, highest] = [Math.min(gate, ...scores) - 0.05, Math.max(gate, ...scores) + 0.05];
  const y = (score: number): number => margin + ((highest - score) / (highest - lowest)) * (height - 2 * margin);
  const step = (width - 2 * margin) / Math.max(scores.length - 1, 1);
  const points = scores.map((score, index) => [width - margin - (scores.length - 1 - index) * step, y(score)]);
  const [lastX, lastY] = points.at(-1) ?? [];
  return (
    <svg class="history" width={width} height={height} role="img">
      <title>{`Scores so far: ${scores.map(formatScore).join(', ')}`}</title>
      <line x2={width} y1={y(gate)} y2={y(gate)} />
      <polyline points={points.join(' ')} />
      <circle cx={lastX} cy={lastY} r="3" />
    </svg>
  );
}
