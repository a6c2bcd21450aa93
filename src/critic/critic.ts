import { requireKey } from '../claude/client.js';
import { ClaudeError } from '../claude/failures.js';
import { type CriticOption, type CriticReport, type Direction, objections } from '../model/critic.js';
import { BlockedError, isReadOnly } from '../model/errors.js';
import { Caller } from './caller.js';
import type { Intent } from './intent.js';
import { type Exhibit, Opinions } from './opinions.js';
import { DesignRecord, type Past } from './record/record.js';
import { finding, worstFirst } from './rubric.js';
import { formatCriticScore, isClearlyAbove } from './scores.js';
import { type Choice, chooseTier, type Host, mayCall, SPOT } from './tiers.js';

export interface Consultation extends Exhibit {
  option: Exclude<CriticOption, false>;
  intent: Intent;
  host: Host;
  /** Whether all other checks pass. Only then can this version become the baseline. */
  isSound: boolean;
  /** Makes a sound version the baseline, even if it looks worse than the last. */
  updateBaseline?: boolean;
  /** For the record, such as `axe: no findings`. */
  accessibility?: string;
  signal?: AbortSignal;
}

/**
 * Has the critic judge screenshots, and enters its opinion in the design's record.
 * A failed or refused call gives the status `unavailable`. A record that can't be read throws before any call.
 */
export async function consult(consultation: Consultation): Promise<CriticReport> {
  const { root, intent, surface, option } = consultation;
  const record = new DesignRecord(root, intent.name, surface);
  const past = await record.read();
  const choice = chooseTier(option, past.accepted !== undefined);
  const report = await judge(consultation, choice, past);
  if (report.status === 'unavailable') return report;
  try {
    await record.enter({
      report,
      accessibility: consultation.accessibility ?? 'not checked',
      rejected: report.directions?.filter((one, rank) => isRejected(one, rank, report) && isNew(one, past)) ?? [],
      accepted: isAccepted(report, consultation) ? consultation.screens : undefined,
    });
    return { ...report, record: record.name };
  } catch (error) {
    if (!isReadOnly(error)) throw error;
    return { ...report, notes: [...report.notes, `${record.name} is read-only, so this round is not in it.`] };
  }
}

/** The report of a critic that has not been asked. Without a key it never can be, which is better known now. */
export function standBy(option: Consultation['option']): CriticReport {
  const choice = chooseTier(option, true);
  try {
    requireKey();
    return { ...unavailable(choice), status: 'waiting' };
  } catch (error) {
    return unavailable(choice, (error as Error).message);
  }
}

function unavailable({ tier, model }: Choice, reason?: string, caller = new Caller(model)): CriticReport {
  const { calls, tokens } = caller;
  return { status: 'unavailable', tier, model, reason, findings: [], calls, tokens: { ...tokens }, notes: [] };
}

async function judge(consultation: Consultation, choice: Choice, past: Past): Promise<CriticReport> {
  const { host, signal, updateBaseline } = consultation;
  const caller = new Caller(choice.model, signal);
  const opinions = new Opinions(
    consultation,
    choice.tier,
    caller,
    updateBaseline ? { ...past, accepted: undefined } : past,
  );
  try {
    const calls = await opinions.callsNeeded();
    if (calls[1] > 0) requireKey();
    if (!(await mayCall(choice, calls, host))) {
      if (choice.isNamed) return unavailable(choice, `Its ${choice.tier} was declined. Agree to it, or name "spot".`);
      const report = await judge(consultation, SPOT, past);
      const note = `This surface has no score yet. Name the tier "review" to get one, in ${calls[1]} calls to ${choice.model}.`;
      return { ...report, notes: [note] };
    }
    const opinion = await opinions.get();
    const baseline = opinion.score && past.baselines.find(({ model }) => model === choice.model);
    const judged = { ...unavailable(choice, undefined, caller), ...opinion, baseline, version: opinions.version };
    const findings = [...opinion.findings, ...fromScores(judged)].sort(worstFirst);
    return { ...judged, findings, status: objections({ findings }).length > 0 ? 'objected' : 'approved' };
  } catch (error) {
    if (error instanceof ClaudeError || error instanceof BlockedError)
      return unavailable(choice, error.message, caller);
    throw error;
  }
}

/** Scores are too unsteady to block on, so what follows from them is never high. */
function fromScores({ score, baseline, directions: [best] = [] }: CriticReport): CriticReport['findings'] {
  if (!score) return [];
  const findings = [];
  const own = formatCriticScore(score);
  if (baseline && isClearlyAbove(baseline, score)) {
    findings.push(finding('medium', 'comparison', `The score fell from ${formatCriticScore(baseline)} to ${own}.`));
  }
  if (best && isClearlyAbove(best.score, score)) {
    const message = `"${best.name}" scores ${formatCriticScore(best.score)} against this page's ${own}. ${best.idea}`;
    findings.push(finding('medium', 'redesign', message));
  }
  return findings;
}

/** A version that is a little worse may pass, but it never becomes the measure of the next. */
function isAccepted(report: CriticReport, { isSound, updateBaseline }: Consultation): boolean {
  const { status, comparison, score, baseline } = report;
  const isWorse = comparison === 'slightly worse' || (score && baseline && score.median < baseline.median);
  return isSound && status === 'approved' && (updateBaseline || !isWorse);
}

function isRejected(direction: Direction, rank: number, { score }: CriticReport): boolean {
  return rank > 0 || !score || !isClearlyAbove(direction.score, score);
}

function isNew({ name, idea }: Direction, { rejected }: Past): boolean {
  return !rejected.some((old) => old.name === name && old.idea === idea);
}
