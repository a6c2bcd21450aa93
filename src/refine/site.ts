import { decide } from '../check/verdict.js';
import { differencesBetween } from '../consistency/differences.js';
import { groupBy } from '../model/collections.js';
import type { Gap } from '../model/result.js';
import { type Check, type Round, standing } from './assertion.js';
import type { Ending } from './ending.js';

export const PAGES_DIFFER: Ending = {
  state: 'FAILED',
  reason: 'Each page matches its design, but a shared part differs between them.',
  next: 'Make it the same, by hand or with "design-gate loop --site", or give the page as an exception in SITE.md.',
};

/** The checks, with a gap wherever a page differs from the others. Two checks of one address count as one page. */
export function withDifferences(checks: Check[]): Check[] {
  const byPage = groupBy(
    checks.filter(({ parts }) => parts),
    ({ url, key, parts }) => `${parts?.edition} ${url.startsWith('about:') ? key : url}`,
  );
  const pages = [...byPage.values()].map(([check]) => ({ check, name: check.title, parts: check.parts }));
  const found = new Map([...differencesBetween(pages)].map(([{ check }, gaps]) => [check, gaps]));
  return checks.map((check) => {
    const { parts, result, ...rest } = check;
    // With a baseline every new major gap fails, and a baseline can't accept a difference between pages.
    const binds = ({ severity }: Gap): boolean | undefined =>
      parts?.binding && (!result.baseline || severity === 'blocker');
    const gaps = found.get(check)?.map((gap): Gap => (binds(gap) ? gap : { ...gap, advisory: true }));
    if (!gaps) return { ...rest, result };
    return { ...rest, result: decide({ ...result, gaps: [...result.gaps, ...gaps] }, check.failOn) };
  });
}

/** For a driver that sees its pages one by one. Returns whether the differences alone fail the run. */
export function compareAtEnd(assertions: { rounds: Round[]; ending?: Ending }[]): boolean {
  const last = assertions
    .flatMap((assertion) => {
      const round = standing(assertion.rounds);
      return round ? { assertion, round } : [];
    })
    // Workers end in any order, and a tie must fall the same way in every run.
    .sort((a, b) => a.round.check.title.localeCompare(b.round.check.title, 'en', { numeric: true }));
  const allPassed = last.every(({ round }) => round.check.result.pass);
  const compared = withDifferences(last.map(({ round }) => round.check));
  for (const [index, { assertion, round }] of last.entries()) {
    const check = compared[index] ?? round.check;
    if (round.check.result.pass && !check.result.pass) assertion.ending = PAGES_DIFFER;
    round.check = check;
  }
  return allPassed && compared.some(({ result }) => !result.pass);
}

/** An agent is told of a few gaps in a round. A page with none among them had no turn, so it uses up no round. */
export function passedOver(checks: Check[], told: Gap[]): Check[] {
  const isTold = ({ id }: Gap): boolean => told.some((gap) => gap.id === id);
  return told.length > 0 ? checks.filter(({ result }) => !result.gaps.some(isTold)) : [];
}
