import { hashOf, oneLine } from '../critic/text.js';
import type { ConfiguredSource } from '../design/source.js';
import type { CriticReport } from '../model/critic.js';
import { InputError } from '../model/errors.js';
import { openArtifact } from './artifact.js';
import { criticFindings, designFor, examine, type ReviewContext } from './examine.js';
import type { ReviewFinding } from './finding.js';
import { ReviewFolder } from './folder.js';
import type { ArtifactOptions, CallerFindings } from './options.js';
import type { Rendering, ViewName } from './render.js';
import { MOST_ROUNDS, type Status, type Submission, versionsAfter } from './rounds.js';

export interface ReviewRequest extends ArtifactOptions, Pick<Submission, 'disclose' | 'restart'> {
  file: string;
  design?: ConfiguredSource;
  findings?: CallerFindings;
  /** Of the version that `findings` are about. */
  reviewToken?: string;
}

export interface ReviewResult {
  schema: 1;
  file: string;
  round: number;
  status: Status;
  /** All that are open, worst first. */
  findings: ReviewFinding[];
  /** Paths from the project's root. */
  screenshots: Record<ViewName, string>;
  reviewToken: string;
  next: string;
  notes: string[];
  critic?: Omit<CriticReport, 'findings' | 'notes'>;
}

/** Examines the file as it is now, and enters the outcome in its series of rounds. */
export async function review(
  request: ReviewRequest,
  context: ReviewContext,
): Promise<{ result: ReviewResult; screens: Rendering['screens'] }> {
  const { file, findings: given, disclose, restart } = request;
  if ((given === undefined) !== (request.reviewToken === undefined))
    throw new InputError('Give findings together with the reviewToken of the version that they are about.');
  const artifact = await openArtifact(file, context.root);
  const { name, token } = artifact;
  const design = await designFor(request.design, context.root);
  const folder = new ReviewFolder(context.root, name);

  // Past the last round no opinion can change the status, so none is paid for.
  const isOver = versionsAfter(await folder.read(restart), { token, restart }) > MOST_ROUNDS;
  const options = { ...request, critic: !isOver && request.critic };
  const examined = await examine(
    artifact,
    design,
    options,
    context,
    typeof request.design === 'string' ? request.design : undefined,
  );
  const { findings: measured, screens, notes, critic } = examined;
  const isCurrent = request.reviewToken?.trim() === token;
  if (given && !isCurrent) notes.push("The given findings were ignored: their reviewToken is not this version's.");
  const isCriticUnavailable = critic?.status === 'unavailable';
  if (isCriticUnavailable) notes.push(`The critic is unavailable. ${critic.reason}`);

  const reviews = {
    [critic?.tier === 'spot' ? 'spot' : 'critic']: criticFindings(critic),
    caller: isCurrent ? given?.map(fromCaller) : undefined,
  };
  const entry = { token, design: design.name, measured, reviews, isCriticUnavailable, disclose, restart };
  const { round, status, findings, next } = await folder.enter(entry, screens, async () => {
    context.signal?.throwIfAborted();
    if ((await openArtifact(file, context.root)).token !== token)
      throw new InputError(`${name} changed while it was being reviewed. Run the review again.`);
  });
  const screenshots = { desktop: folder.screenshot(token, 'desktop'), phone: folder.screenshot(token, 'phone') };
  const result = { file: name, round, status, findings, screenshots, reviewToken: token, next, notes };
  return { result: { schema: 1, ...result, critic: critic && summaryOf(critic) }, screens };
}

function fromCaller({ id, severity, message }: CallerFindings[number]): ReviewFinding {
  const own = id ? oneLine(id, 60) : `caller/${hashOf(message).slice(0, 6)}`;
  return { id: own, severity, source: 'critic', message: oneLine(message) };
}

function summaryOf({ findings, notes, ...summary }: CriticReport): ReviewResult['critic'] {
  return summary;
}
