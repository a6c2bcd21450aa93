import { isOnServer } from '../model/address.js';
import { type FailOn, failsAlone } from '../model/options.js';
import type { DesignResult } from '../model/result.js';
import { criticHoldsBack } from './critic.js';
import { countGaps } from './gaps.js';
import type { JudgedPage, PageResult, SharedGap } from './run.js';
import { formatScore, plain, someOf } from './text.js';

/** Why a result passes or fails, in a sentence. */
export function explainVerdict(result: DesignResult, failOn: FailOn): string {
  return `${explainScore(result, failOn)} ${criticHoldsBack(result.critic)}`.trim();
}

function explainScore(result: DesignResult, failOn: FailOn): string {
  const { score, gate, gaps, baseline } = result;
  const standing = `${formatScore(score)} ${score < gate ? 'is under' : 'meets'} the gate of ${formatScore(gate)}`;
  const decisive = decisiveGaps(result, failOn);
  if (baseline) {
    const accepted = `${plain(baseline.file)} accepts ${countGaps(gaps.filter((gap) => gap.accepted))}`;
    return `${decisive || 'No new gap fails'}. Score ${formatScore(score)}; ${accepted}.`;
  }
  return decisive ? `Score ${standing}, ${score < gate ? 'and' : 'but'} ${decisive}.` : `Score ${standing}.`;
}

/** For a row that shows a score beside its verdict: why a page fails where its score is not the cause, or else nothing. */
export function failsDespiteScore({ result, failOn }: Omit<JudgedPage, 'title'>): string {
  if (result.pass || (result.score < result.gate && !result.baseline)) return '';
  return decisiveGaps(result, failOn) || criticHoldsBack(result.critic);
}

function decisiveGaps({ gaps, baseline }: DesignResult, failOn: FailOn): string {
  const decisive = gaps.filter((gap) => failsAlone(gap, failOn));
  if (decisive.length === 0) return '';
  if (baseline) return `New: ${countGaps(decisive)}`;
  return `${countGaps(decisive)} ${decisive.length === 1 ? 'fails' : 'fail'} at any score`;
}

/** Whether a gap fails one of its pages whatever the score. */
export function failsSomePage({ gap, pages }: SharedGap<JudgedPage>): boolean {
  return pages.some(
    ({ result, failOn }) => !result.pass && result.gaps.some((own) => own.id === gap.id && failsAlone(own, failOn)),
  );
}

/** What was judged, where the page's title doesn't say it: the address, and the themes if there were several. */
export function formatScope(page: PageResult): string {
  const { themes = [] } = page.result;
  const inThemes = themes.length > 1 && `themes ${someOf(themes, 6)} (the score is that of the worst)`;
  return [formatAddress(page), inThemes].filter(Boolean).join(' · ');
}

/** The address that was judged, where the page's title doesn't say it. That of a file says only where the project is. */
export function formatAddress({ title, result: { url, redirectedFrom } }: PageResult): string {
  if (url && redirectedFrom) return `${plain(url)}, redirected from ${plain(redirectedFrom)}`;
  return url && isOnServer(url) && url !== title ? plain(url) : '';
}
