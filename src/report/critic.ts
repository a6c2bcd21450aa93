import { formatCriticScore } from '../critic/scores.js';
import { CRITIC_SEVERITIES, type CriticFinding, type CriticReport, objections } from '../model/critic.js';
import type { PageResult } from './run.js';
import { counted, NO_COLORS, type Palette, plain } from './text.js';

export type PageFinding = CriticFinding & Pick<PageResult, 'title'>;

const COMPARISONS = {
  better: 'better than',
  same: 'as good as',
  'slightly worse': 'slightly worse than',
  worse: 'worse than',
};

/** The critic's part of a result: its verdict, its findings, and the directions of a redesign. */
export function formatCritic(report: CriticReport | undefined, colors: Palette = NO_COLORS): string[] {
  if (!report) return [];
  const { tier, model, calls, findings, directions = [], notes, record, status } = report;
  const cost = calls === 0 && report.version ? 'judged before, no call' : counted(calls, 'call');
  const tints = { high: colors.red, medium: colors.yellow, low: colors.dim };
  const about = status === 'waiting' ? '' : ` (${tier}, ${plain(model)}, ${cost})`;
  return [
    `${colors.bold('Critic')}${about}: ${criticVerdict(report)}`,
    ...findings.map((one) => `  ${tints[one.severity](one.severity.padEnd(7))}  ${findingLine(one)}`),
    ...directions.map(({ name, scores, file }) => {
      const trail = scores.map(({ median }) => median.toFixed(1)).join(' → ');
      return `  Direction "${plain(name)}"  ${trail}  ${colors.cyan(plain(file))}`;
    }),
    ...[...notes, ...(record ? [`Record: ${record}`] : [])].map((note) => `  ${colors.dim(plain(note, 300))}`),
  ];
}

/** What the critic has found on these pages, worst first, if it holds any of them back. */
export function openFindings(pages: PageResult[]): PageFinding[] {
  const findings = pages.flatMap(({ title, result: { critic } }) =>
    critic?.status === 'objected' ? critic.findings.map((one) => ({ ...one, title })) : [],
  );
  return CRITIC_SEVERITIES.flatMap((wanted) => findings.filter(({ severity }) => severity === wanted));
}

export function findingLine({ topic, message }: CriticFinding): string {
  return `${topic}: ${plain(message, 400)}`;
}

/** Why the critic withholds a pass, in a sentence. Empty if it doesn't. */
export function criticHoldsBack(report: CriticReport | undefined): string {
  if (report?.status === 'unavailable') return 'The critic is unavailable, and that is never a pass.';
  const { length } = objections(report);
  return length > 0 ? `The critic objects, with ${counted(length, 'high finding')}.` : '';
}

export function criticVerdict({ status, reason = '', score, baseline, comparison, rules }: CriticReport): string {
  if (status === 'unavailable') return `unavailable. ${plain(reason, 400)}`;
  if (status === 'waiting') return 'not asked until the page meets its gate';
  const facts = [
    status,
    score && `median ${formatCriticScore(score)}`,
    baseline && `baseline ${formatCriticScore(baseline)}`,
    comparison && `${COMPARISONS[comparison]} the accepted version`,
    rules && rules.kept + rules.broken > 0 && `${rules.kept} of ${counted(rules.kept + rules.broken, 'rule')} kept`,
    rules && rules.unclear > 0 && `${counted(rules.unclear, 'rule')} unclear`,
  ];
  return facts.filter(Boolean).join('; ');
}
