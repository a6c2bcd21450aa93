import type { Browser } from '@playwright/test';
import { toDesign } from '../check/check.js';
import { NO_DESIGN } from '../check/reference.js';
import { shootMockUp } from '../critic/shoot.js';
import type { Host } from '../critic/tiers.js';
import type { CriticReport } from '../model/critic.js';
import type { Design } from '../model/design.js';
import { resolveOptions } from '../model/options.js';
import type { Artifact } from './artifact.js';
import { isAtLeast, type ReviewFinding } from './finding.js';
import { lint } from './lint/lint.js';
import { type ArtifactOptions, DEFAULT_FONT_HOSTS } from './options.js';
import { type Rendering, render } from './render.js';

/** Where a review takes place. */
export interface ReviewContext {
  root: string;
  /** From `launchSealed`. It is asked for only once the input is known to be good. */
  browser(): Promise<Browser>;
  host: Host;
  signal?: AbortSignal;
}

interface Examination extends Pick<Rendering, 'findings' | 'screens'> {
  notes: string[];
  /** Absent if it wasn't asked. Its findings are not among the others. */
  critic?: CriticReport;
}

/** An artifact needs no design. */
export async function designFor(source: unknown, root: string): Promise<Design> {
  return source === undefined ? { ...NO_DESIGN, name: 'No design' } : toDesign(source, root);
}

/** Lints one version and renders it, whatever the lint found. It knows nothing of rounds. */
export async function examine(
  artifact: Artifact,
  design: Design,
  { fontHosts = DEFAULT_FONT_HOSTS, critic: option, timeout }: ArtifactOptions,
  { root, host, signal, browser: getBrowser }: ReviewContext,
  designText?: string,
): Promise<Examination> {
  const linted = lint(artifact.html, design, fontHosts);
  const browser = await getBrowser();
  const { screens, isBlank, ...rendered } = await render(browser, artifact, resolveOptions({ timeout }).timeout);
  const findings = [...rendered.findings, ...linted.findings];
  if (!option) return { findings, screens, notes: linted.notes };
  if (isBlank) return { findings, screens, notes: [...linted.notes, 'The critic was not asked about a blank page.'] };

  const [{ consult }, { intentOf }] = await Promise.all([import('../critic/critic.js'), import('../critic/intent.js')]);
  const critic = await consult({
    root,
    host,
    signal,
    option,
    screens,
    surface: artifact.name,
    intent: await intentOf(design, designText),
    isSound: !findings.some(isAtLeast('high')),
    render: (html) => shootMockUp(browser, html),
  });
  return { findings, screens, critic, notes: [...linted.notes, ...critic.notes] };
}

/** Undefined unless the critic gave an opinion. No findings would read as an approval. */
export function criticFindings(report: CriticReport | undefined): ReviewFinding[] | undefined {
  if (report?.status !== 'approved' && report?.status !== 'objected') return undefined;
  return report.findings.map(({ id, severity, message }) => ({ id, severity, source: 'critic', message }));
}
