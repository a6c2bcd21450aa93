import { worstFirst } from '../critic/rubric.js';
import { groupBy } from '../model/collections.js';
import type { CriticFinding } from '../model/critic.js';
import { firstOf } from '../model/text.js';

const MOST_OF_A_RULE = 12;

export interface ReviewFinding {
  /** `rule/subject`. It outlives edits elsewhere in the file. */
  id: string;
  severity: CriticFinding['severity'];
  source: 'lint' | 'render' | 'critic';
  message: string;
  /** Of the first place in the artifact, where that is known. */
  line?: number;
}

export function isAtLeast(severity: ReviewFinding['severity']): (finding: ReviewFinding) => boolean {
  return (finding) => worstFirst(finding, { severity }) <= 0;
}

/** One finding for each cause, and only so many of a rule. */
export function condense(findings: ReviewFinding[]): ReviewFinding[] {
  const inOrder = findings.toSorted((a, b) => worstFirst(a, b) || (a.line ?? 0) - (b.line ?? 0));
  const causes = [...groupBy(inOrder, ({ id }) => id).values()].map(withOtherLines);
  return [...groupBy(causes, ({ id }) => id.split('/')[0])].flatMap(([rule, all]) => {
    const [next, ...rest] = all.slice(MOST_OF_A_RULE);
    if (!next || rest.length === 0) return all;
    const message = `${rest.length + 1} more of this kind follow.`;
    return [...all.slice(0, MOST_OF_A_RULE), { ...next, id: `${rule}/more`, message }];
  });
}

function withOtherLines([first, ...rest]: [ReviewFinding, ...ReviewFinding[]]): ReviewFinding {
  const lines = [...new Set(rest.flatMap(({ line }) => (line && line !== first.line ? line : [])))];
  if (lines.length === 0) return first;
  const also = `Also on ${lines.length > 1 ? 'lines' : 'line'} ${firstOf(lines, 5)}.`;
  return { ...first, message: `${first.message} ${also}` };
}
