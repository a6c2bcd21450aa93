import { CRITERIA, type DesignResult, type Gap } from '../../dist/model/result.js';
import type { Check } from '../../dist/refine/assertion.js';

export function gapOf(fields: Partial<Gap> = {}): Gap {
  return {
    id: `${fields.role ?? 'button-primary'} ${fields.current ?? ''}`,
    criterion: 'colors',
    rule: 'role-color',
    severity: 'blocker',
    role: 'button-primary',
    property: 'background-color',
    current: '#aa3355',
    target: '#5b21b6',
    widths: [375, 1280],
    occurrences: [{ selector: '.buy', count: 1, source: { file: 'app.css', line: 4 } }],
    ...fields,
  };
}

export function resultOf(score: number, gaps: Gap[] = []): DesignResult {
  const pass = score >= 9 && gaps.every(({ severity }) => severity !== 'blocker');
  const criteria = Object.fromEntries(CRITERIA.map((name) => [name, { score, weight: 1 / 6 }]));
  const tier = pass ? 'PASS' : 'ITERATE';
  const rest = { widths: [375, 1280], gaps, unchecked: [], components: [] };
  return { schema: 1, pass, score, gate: 9, tier, criteria: criteria as DesignResult['criteria'], ...rest };
}

export function checkOf(score: number, gaps: Gap[] = [], key = 'home'): Check {
  const design = { files: [], tokens: [] };
  return { key, title: key, url: 'about:blank', result: resultOf(score, gaps), failOn: 'blocker', design };
}
