import type { ExpectMatcherState, Locator, MatcherReturnType, Page } from '@playwright/test';
import { check, toDesign } from '../check/check.js';
import type { Subject } from '../check/subject.js';
import type { Design } from '../model/design.js';
import { isLocator, resolveOptions } from '../model/options.js';
import { formatNotices } from '../report/notices.js';
import { takeScreenshots } from '../report/screenshots.js';
import { formatResult } from '../report/summary.js';
import { plain } from '../report/text.js';
import { baselinePath, updatesBaselines } from './baselines.js';
import { matcherContext } from './context.js';
import { MARKER } from './protocol.js';
import { attachResult, followsEdit, placeInTest, submitCheck } from './test-checks.js';

interface Assertion {
  name: string;
  subject: Subject;
  target: Page | Locator;
  source: string | Design;
  options: unknown;
}

/** What the three matchers share. Bad input throws, and so fails under `.not` as well. */
export async function assertDesign(state: ExpectMatcherState, assertion: Assertion): Promise<MatcherReturnType> {
  const { name, subject, target, source } = assertion;
  const { info, root, options } = matcherContext(state, assertion.options);
  const { failOn, scope, baseline } = resolveOptions(options);
  const design = await toDesign(source, root);
  const receiver = isLocator(target) ? plain(String(target)) : 'page';
  const place = info && placeInTest(info, receiver);

  const named =
    info && place && baseline ? { ...(options as object), baseline: baselinePath(baseline, info, place) } : options;
  const result = await check(target, design, named, root, {
    subject,
    updateBaseline: !state.isNot && updatesBaselines(info),
  });

  const holds = result.pass !== state.isNot;
  let refining = false;
  if (info && place) {
    // A pass that edits led to is the "after" of the report.
    const pictures = !holds || followsEdit(info) ? await takeScreenshots(target, result) : undefined;
    await attachResult(info, result, pictures?.screenshots ?? {});
    const url = (isLocator(target) ? target.page() : target).url();
    const facts = {
      url,
      result,
      failOn,
      scope,
      shots: pictures?.shots,
      design: { files: design.files, tokens: design.tokens },
    };
    refining = !state.isNot && (await submitCheck(info, place, facts));
    // A passing assertion has no message, and these are worth a word all the same.
    for (const description of holds ? formatNotices(result) : []) {
      info.annotations.push({ type: 'design', description });
      console.log(description);
    }
  }

  const message = (): string => {
    const given = [typeof source === 'string' && !source.includes('\n') ? source : design.name];
    if (typeof subject === 'object') given.push(subject.component);
    const call = `expect(${receiver})${state.isNot ? '.not' : ''}.${name}(${given.map((text) => `'${plain(text, 80)}'`).join(', ')}) failed`;
    return [call, formatResult(result, failOn), ...(refining ? [MARKER] : [])].join('\n\n');
  };
  return { name, pass: result.pass, expected: result.gate, actual: result.score, message };
}
