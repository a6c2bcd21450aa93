import type { DesignResult } from '../model/result.js';
import { counted, plain, someOf } from './text.js';

/** What a team should hear even of a page that passes: a baseline that is out of date, a waiver that does nothing. */
export function formatNotices({ baseline, waivers = [], gaps, tokenUse }: DesignResult): string[] {
  const notices = waivers
    .filter(({ waived }) => waived.length === 0)
    .map(
      ({ gap, selector, reason }) =>
        `Unused waiver: ${plain([gap, selector].filter(Boolean).join(' on '))} ("${plain(reason)}").`,
    );
  if (baseline?.written)
    notices.push(
      `Wrote ${plain(baseline.file)}, which accepts ${counted(gaps.filter(({ accepted }) => accepted).length, 'gap')}.`,
    );
  if (baseline?.closed.length) {
    const closed = `Closed ${counted(baseline.closed.length, 'gap')} of the baseline: ${someOf(baseline.closed)}.`;
    notices.push(`${closed} Run with --update-snapshots to keep it that way.`);
  }
  if (baseline?.missing)
    notices.push(
      `There is no baseline at ${plain(baseline.file)}, so no gap is accepted. Run with --update-snapshots to write one.`,
    );
  if (baseline?.gone) notices.push(`No longer on the page since the baseline was written: ${someOf(baseline.gone)}.`);
  if (baseline?.changedTokens) {
    const changes = baseline.changedTokens.map(({ name, from, to }) =>
      from && to ? `${name} ${from} → ${to}` : `${name} ${from ?? to} (${to ? 'added' : 'removed'})`,
    );
    notices.push(`The design's tokens have changed since the baseline was written: ${someOf(changes, 5)}.`);
  }
  if (tokenUse) {
    const { fromTokens, painted } = tokenUse;
    const share = Math.floor((fromTokens / painted) * 100);
    notices.push(
      `${share}% of the painted values that the project writes come from tokens (${fromTokens} of ${painted}).`,
    );
  }
  return notices;
}
