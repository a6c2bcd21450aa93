import type { ExpectMatcherState, Locator, MatcherReturnType, Page } from '@playwright/test';
import { check, toDesign } from '../check/check.js';
import type { Coverage } from '../check/coverage.js';
import type { Evidence } from '../check/inspect.js';
import { takeInventory } from '../check/inventory.js';
import type { Inventory } from '../model/inventory.js';
import { isLocator, resolveOptions } from '../model/options.js';
import type { PageParts } from '../model/parts.js';
import { formatCritic } from '../report/critic.js';
import { formatNotices } from '../report/notices.js';
import { type Screenshots, takeScreenshots } from '../report/screenshots.js';
import { formatResult } from '../report/summary.js';
import { logSafe, plain } from '../report/text.js';
import { readCall } from '../run/score.js';
import { baselinePath, refuseSharedFile, updatesBaselines } from './baselines.js';
import { matcherContext } from './context.js';
import { criticInTest, offTheClock } from './critic.js';
import { MARKER, ownOptions } from './protocol.js';
import { partsReader } from './site.js';
import { attachResult, followsEdit, isInLoop, NO_RULING, passesBy, placeInTest, submitCheck } from './test-checks.js';

interface Assertion {
  name: string;
  coverage: Coverage;
  target: Page | Locator;
  source: unknown;
  options: unknown;
}

/** Playwright's default is meant for polling one element, and is too short for a check at eight widths. */
const PLAYWRIGHT_DEFAULT_TIMEOUT = 5000;
const FORCED_PASS = 'A hook forced this approval. The page does not pass its gate.';

/** What the three matchers share. Bad input throws, and so fails under `.not` as well. */
export async function assertDesign(state: ExpectMatcherState, assertion: Assertion): Promise<MatcherReturnType> {
  const { name, coverage, target } = assertion;
  const { info, root } = matcherContext();
  const defaults = ownOptions(info?.project.use)?.match;
  const { source, options } = readCall(root, assertion.source, assertion.options, defaults);
  if (state.timeout !== PLAYWRIGHT_DEFAULT_TIMEOUT) options.timeout ??= state.timeout;
  const { failOn, scope, baseline, reference, critic } = resolveOptions(options);
  const updateBaseline = !state.isNot && updatesBaselines(info);
  refuseSharedFile(defaults?.baseline, updateBaseline && baseline, root);
  const design = await toDesign(source, root, coverage === 'design' && reference !== undefined);
  const receiver = isLocator(target) ? plain(String(target)) : 'page';
  const place = info && placeInTest(info, receiver);

  const named = info && place && baseline ? { ...options, baseline: baselinePath(baseline, info, place) } : options;
  let inventory: Inventory | undefined;
  let parts: PageParts | undefined;
  const readParts = info && coverage === 'design' && !state.isNot ? await partsReader(target, info, root) : undefined;
  const observe = async (evidence: Evidence): Promise<void> => {
    if (isInLoop(info)) inventory = await takeInventory(evidence);
    parts = await readParts?.(evidence);
  };
  let files = design.files;
  let slider: Screenshots = {};
  const checking = check(target, design, named, root, {
    coverage,
    updateBaseline,
    observe,
    critic: criticInTest(state.isNot, source, info, place),
    async onReference(shown, { pass, gaps }) {
      files = [...files, ...shown.files];
      if (info && pass === state.isNot) slider = await shown.pictures(gaps);
    },
  });
  const result = await (critic ? offTheClock(info, checking) : checking);

  const holds = result.pass !== state.isNot;
  let ruling = NO_RULING;
  if (info && place) {
    // A pass that edits led to is the "after" of the report.
    const pictures = !holds || followsEdit(info) ? await takeScreenshots(target, result, options) : undefined;
    await attachResult(info, result, { ...slider, ...pictures?.screenshots });
    const url = (isLocator(target) ? target.page() : target).url();
    const facts = {
      url,
      result,
      failOn,
      scope,
      inventory,
      parts,
      shots: pictures?.shots,
      design: { files, tokens: design.tokens },
    };
    if (!state.isNot) ruling = await submitCheck(info, place, facts);
    if (ruling.forced) info.annotations.push({ type: 'forced', description: FORCED_PASS });
    // A passing assertion has no message, so its notices are printed and added as annotations.
    const notices = [...formatNotices(result), formatCritic(result.critic).join('\n')].filter(Boolean);
    for (const description of holds ? notices.map(logSafe) : []) {
      info.annotations.push({ type: 'design', description });
      console.log(description);
    }
  }

  const message = (): string => {
    const isPath = typeof source === 'string' && !source.includes('\n');
    const given = source === undefined || source !== assertion.source ? [] : [isPath ? source : design.name];
    if (typeof coverage === 'object') given.push(coverage.component);
    const call = `expect(${receiver})${state.isNot ? '.not' : ''}.${name}(${given.map((text) => `'${plain(text, 80)}'`).join(', ')}) failed`;
    const { unearned, goesOn } = ruling;
    const why = unearned
      ? `The page passes, but the edit doesn't count: it ${unearned}.`
      : formatResult(result, failOn);
    return [call, why, ...(goesOn ? [MARKER] : [])].join('\n\n');
  };
  return { name, pass: passesBy(ruling, { result }), expected: result.gate, actual: result.score, message };
}
