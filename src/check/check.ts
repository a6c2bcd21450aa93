import { Session } from '../capture/session.js';
import { type Target, toTarget } from '../capture/target.js';
import { loadDesignFrom } from '../design/load.js';
import { isListOrTheme } from '../design/source.js';
import { publicAddress } from '../model/address.js';
import { type Design, emptyDesign } from '../model/design.js';
import { InputError } from '../model/errors.js';
import { unhostedText } from '../model/hosted.js';
import { resolveOptions, type Settings } from '../model/options.js';
import type { DesignResult } from '../model/result.js';
import { suggest } from '../model/suggest.js';
import type { Reference } from '../reference/reference.js';
import { compareWithBaseline, writeBaseline } from './baseline/compare.js';
import { BaselineFile } from './baseline/file.js';
import type { Coverage } from './coverage.js';
import { addCritic, type CriticMode } from './critic.js';
import { type Inspection, inspect } from './inspect.js';
import { refuseUnknownRules } from './levels.js';
import { NO_DESIGN, referenceOf } from './reference.js';
import { decide } from './verdict.js';

export interface CheckMode extends Pick<Inspection, 'observe'> {
  coverage?: Coverage;
  /** Write the baseline from what is found, instead of reading it. */
  updateBaseline?: boolean;
  /** Without it the critic stays out, whatever the options say. */
  critic?: CriticMode | false;
  /** Takes a login's secrets out of the gaps, before a baseline can store them. */
  hideSecrets?<Value>(value: Value): Value;
  /** Called before the reference is closed, if there is one. */
  onReference?(reference: Reference, result: DesignResult): Promise<void>;
}

/** The one pipeline: read, capture, judge, locate, decide. Paths start at `root`. */
export async function check(
  receiver: unknown,
  source: unknown,
  options: unknown,
  root: string,
  mode: CheckMode = {},
): Promise<DesignResult> {
  const { coverage = 'design' } = mode;
  const target = toTarget(receiver);
  const settings = resolveOptions(options);
  refuseUnknownRules(settings);
  const design = await toDesign(source, root, coverage === 'design' && settings.reference !== undefined);
  refuseUnknownComponents(design, settings, coverage, target);
  const reference = coverage === 'design' ? await referenceOf(target, settings, root) : undefined;
  try {
    const inspection = { design, coverage, settings, root, reference, observe: mode.observe };
    const result = await examine(target, inspection, mode);
    if (reference) await mode.onReference?.(reference, result);
    if (!mode.critic) return result;
    return await addCritic(result, target, inspection, { source, updateBaseline: mode.updateBaseline, ...mode.critic });
  } finally {
    await reference?.close();
  }
}

async function examine(target: Target, inspection: Inspection, mode: CheckMode): Promise<DesignResult> {
  const { updateBaseline, hideSecrets = (value) => value } = mode;
  const { design, settings, root } = inspection;
  const file = settings.baseline ? new BaselineFile(settings.baseline, root) : undefined;
  const stored = updateBaseline ? undefined : await file?.read();

  const found = await Session.visit(target, settings, async (session) => ({
    url: publicAddress(target.page.url()),
    ...hideSecrets(await inspect(session, inspection)),
  }));
  const report: typeof found = JSON.parse(unhostedText(JSON.stringify(found)));

  const terms = file && { file, design, root };
  const compared =
    terms && (updateBaseline ? await writeBaseline(report, terms) : compareWithBaseline(report, stored, terms));
  return decide({ gate: settings.gate, ...report, ...compared }, settings.failOn);
}

export async function toDesign(source: unknown, root: string, hasReference = false): Promise<Design> {
  if (source === undefined && hasReference) return NO_DESIGN;
  if (typeof source === 'string' && /^[^\n]+\.(html?|png|zip)$/i.test(source))
    throw new InputError(`${source} shows a design and doesn't state one. Give it as the option "reference".`);
  if (typeof source === 'string' || isListOrTheme(source)) return loadDesignFrom(source, root);
  if (typeof source === 'object' && source !== null && 'tokens' in source && 'roles' in source)
    return { ...emptyDesign(''), ...(source as Design) };
  const hint = source instanceof Promise ? ' Is an "await" missing?' : '';
  throw new InputError(
    `The design must be a path, a name, the text of a DESIGN.md, a theme object, a list of these, or what loadDesign() returns.${hint}`,
  );
}

function refuseUnknownComponents(design: Design, settings: Settings, coverage: Coverage, { locator }: Target): void {
  const named = Object.keys(settings.components).filter((name) => !settings.require.includes(name));
  if (typeof coverage === 'object') {
    if (!locator) throw new InputError('A component is checked on a Locator, but received a Page.');
    named.push(String(coverage.component));
  }
  const known = design.components.map(({ name }) => name);
  const unknown = named.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new InputError(`The design "${design.name}" has no component "${unknown}". ${suggest(unknown, known)}`);
}
