import { fileURLToPath } from 'node:url';
import type { ExpectMatcherState, MatcherReturnType, Page } from '@playwright/test';
import { z } from 'zod';
import { worstFirst } from '../critic/rubric.js';
import { isListOrTheme } from '../design/source.js';
import { CRITIC_SEVERITIES } from '../model/critic.js';
import { InputError } from '../model/errors.js';
import { validate } from '../model/validate.js';
import { isNested } from '../refine/options.js';
import { counted, plain } from '../report/text.js';
import { type Artifact, artifactOf, openArtifact } from '../review/artifact.js';
import { criticFindings, designFor, examine } from '../review/examine.js';
import { isAtLeast } from '../review/finding.js';
import { formatFindings } from '../review/format.js';
import { artifactOptionsSchema } from '../review/options.js';
import { projectDesign } from '../run/config.js';
import { launchSealed } from '../run/launch.js';
import { WarmBrowser } from '../run/warm-browser.js';
import { matcherContext } from './context.js';
import { offTheClock } from './critic.js';

const NAME = 'toBeSelfContainedDesign';
const optionsSchema = artifactOptionsSchema.extend({ failOn: z.enum(CRITIC_SEVERITIES).default('high') });

/** Bad input throws, and so fails under `.not` as well. So does a critic that is unavailable. */
export async function assertArtifact(
  state: ExpectMatcherState,
  target: unknown,
  source: unknown,
  given: unknown,
): Promise<MatcherReturnType> {
  if (given === undefined && isOptions(source)) return assertArtifact(state, target, undefined, source);
  const { failOn, ...options } = validate(optionsSchema, given ?? {});
  // An agent within the loop is not given the critic.
  if (isNested()) options.critic = false;
  const { info, root } = matcherContext();
  const artifact = await artifactIn(target, root, info?.titlePath.join(' › '));
  const design = await designFor(source ?? projectDesign(root), root);

  const sealed = new WarmBrowser(launchSealed);
  const bench = { root, host: { say: console.log }, browser: () => sealed.get() };
  const examining = examine(artifact, design, options, bench, typeof source === 'string' ? source : undefined);
  const examined = options.critic ? offTheClock(info, examining) : examining;
  const { screens, notes, critic, ...measured } = await examined.finally(() => sealed.close());
  if (critic?.status === 'unavailable') throw new InputError(`The critic is unavailable. ${critic.reason}`);

  const findings = [...measured.findings, ...(criticFindings(critic) ?? [])].sort(worstFirst);
  const failing = findings.filter(isAtLeast(failOn)).length;
  const body = JSON.stringify({ schema: 1, file: artifact.name, findings, reviewToken: artifact.token, notes });
  await info?.attach('review.json', { body, contentType: 'application/json' });
  for (const { view, png } of screens) await info?.attach(`${view}.png`, { body: png, contentType: 'image/png' });

  const message = (): string =>
    [
      `expect(${plain(artifact.name)})${state.isNot ? '.not' : ''}.${NAME}() failed`,
      `It has ${counted(failing, 'finding')} of severity ${failOn}${failOn === 'high' ? '' : ' or worse'}.`,
      formatFindings(findings, artifact.name),
      ...notes.map((note) => plain(note, 400)),
    ]
      .filter(Boolean)
      .join('\n\n');
  return { name: NAME, pass: failing === 0, message };
}

/** HTML that is in no file goes by the name of its test. */
async function artifactIn(target: unknown, root: string, test = 'the HTML'): Promise<Artifact> {
  if (target instanceof URL)
    return openArtifact(target.protocol === 'file:' ? fileURLToPath(target) : target.href, root);
  if (typeof target === 'string')
    return /[<\n]|^$/.test(target) ? artifactOf(target, test) : openArtifact(target, root);
  if (!isPage(target)) throw new InputError(`${NAME} takes the path of an HTML file, its text, or a Page.`);
  const url = new URL(target.url());
  return url.protocol === 'file:' ? artifactIn(url, root) : artifactOf(await target.content(), test);
}

function isOptions(value: unknown): boolean {
  return (
    typeof value === 'object' &&
    value !== null &&
    !('tokens' in value) &&
    !isListOrTheme(value) &&
    !(value instanceof Promise)
  );
}

function isPage(value: unknown): value is Page {
  return typeof value === 'object' && value !== null && 'mainFrame' in value && 'content' in value;
}
