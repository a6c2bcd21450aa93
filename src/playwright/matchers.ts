import type { ExpectMatcherState, Locator, MatcherReturnType, Page } from '@playwright/test';
import { check } from '../check/check.js';
import { loadDesignFrom } from '../design/load.js';
import type { Design } from '../model/design.js';
import { isLocator, type MatchOptions, resolveOptions } from '../model/options.js';
import { takeScreenshots } from '../report/screenshots.js';
import { formatResult } from '../report/summary.js';
import { plain } from '../report/text.js';
import { matcherContext } from './context.js';
import { MARKER } from './protocol.js';
import { attachResult, submitCheck } from './test-checks.js';

/** For `expect.extend`. */
export const matchers = {
  /**
   * Scores the page, or one element of it, against a design.
   *
   * @param source The path of a DESIGN.md, its text, a design system's name, or what `loadDesign` returned.
   */
  async toMatchDesign(
    this: ExpectMatcherState,
    target: Page | Locator,
    source: string | Design,
    given?: MatchOptions,
  ): Promise<MatcherReturnType> {
    const { info, root, options } = matcherContext(this, given);
    const errorsBefore = info?.errors.length ?? 0;
    const { failOn, scope } = resolveOptions(options);
    const design = isDesign(source) ? source : await loadDesignFrom(source, root);
    // Bad input throws, and so fails under `.not` as well.
    const result = await check(target, design, options, root);

    const subject = isLocator(target) ? plain(String(target)) : 'page';
    const holds = result.pass !== this.isNot;
    let refining = false;
    if (info) {
      await attachResult(info, result, holds ? {} : await takeScreenshots(target));
      const url = (isLocator(target) ? target.page() : target).url();
      const facts = { url, result, failOn, scope, design: { files: design.files, tokens: design.tokens } };
      refining = !this.isNot && (await submitCheck(info, { subject, errorsBefore }, facts));
    }

    const message = (): string => {
      const name = typeof source === 'string' && !source.includes('\n') ? source : design.name;
      const call = `expect(${subject})${this.isNot ? '.not' : ''}.toMatchDesign('${plain(name, 80)}') failed`;
      return [call, formatResult(result, failOn), ...(refining ? [MARKER] : [])].join('\n\n');
    };
    return { name: 'toMatchDesign', pass: result.pass, expected: result.gate, actual: result.score, message };
  },
};

function isDesign(source: unknown): source is Design {
  return typeof source === 'object' && source !== null && 'tokens' in source;
}
