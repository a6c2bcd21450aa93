import { formatCriticScore } from '../critic/scores.js';
import { logSafe, NO_COLORS, type Palette, plain } from '../report/text.js';
import type { ReviewFinding } from './finding.js';
import type { ReviewResult } from './review.js';
import { MOST_ROUNDS } from './rounds.js';

export function formatReview(result: ReviewResult, colors: Palette): string {
  const { file, round, status, findings, screenshots, reviewToken, next, notes, critic } = result;
  const tint = status === 'blocked' ? colors.red : status === 'continue' ? colors.yellow : colors.green;
  const facts = {
    Critic: critic?.score && `${formatCriticScore(critic.score)} from ${critic.model}`,
    Record: critic?.record,
    Desktop: screenshots.desktop,
    Phone: screenshots.phone,
    Token: reviewToken,
  };
  const parts = [
    `${colors.bold(tint(status))}  ${plain(file)}, round ${round} of ${MOST_ROUNDS}`,
    formatFindings(findings, file, colors),
    notes.map((note) => `Note: ${plain(note, 400)}`).join('\n'),
    Object.entries(facts)
      .flatMap(([label, fact]) => (fact ? colors.dim(`${label.padEnd(8)} ${plain(fact)}`) : []))
      .join('\n'),
    next,
  ];
  return logSafe(parts.filter(Boolean).join('\n\n'));
}

export function formatFindings(findings: ReviewFinding[], file: string, colors: Palette = NO_COLORS): string {
  const tints = { high: colors.red, medium: colors.yellow, low: colors.dim };
  const lines = findings.map(({ severity, source, message, line }) => {
    const place = line ? `${colors.cyan(`${plain(file)}:${line}`)}  ` : '';
    return `  ${tints[severity](severity.padEnd(6))}  ${colors.dim(source.padEnd(6))}  ${place}${plain(message, 500)}`;
  });
  return logSafe(lines.join('\n'));
}
