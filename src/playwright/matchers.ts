import type { ExpectMatcherState, Locator, MatcherReturnType, Page } from '@playwright/test';
import type { DesignSource } from '../design/source.js';
import type { Design } from '../model/design.js';
import type { MatchOptions } from '../model/options.js';
import type { SelfContainedOptions } from '../review/options.js';
import { assertDesign } from './assert-design.js';

/** For `expect.extend`. */
export const matchers = {
  /**
   * Scores the page, or one element of it, against a design.
   *
   * @param source The path of a DESIGN.md, its text, a design system's name, a theme object, a list of these, or what
   * `loadDesign` returned. Defaults to the config's design, else the nearest DESIGN.md.
   * Without it, a `reference` given here judges alone.
   */
  toMatchDesign(
    this: ExpectMatcherState,
    target: Page | Locator,
    source?: DesignSource | Design | MatchOptions,
    options?: MatchOptions,
  ): Promise<MatcherReturnType> {
    return assertDesign(this, { name: 'toMatchDesign', coverage: 'design', target, source, options });
  },

  /** Asks only whether each value that the page uses is in the design. No role, component or layout is judged. */
  toMatchDesignTokens(
    this: ExpectMatcherState,
    target: Page | Locator,
    source?: DesignSource | Design | MatchOptions,
    options?: MatchOptions,
  ): Promise<MatcherReturnType> {
    return assertDesign(this, { name: 'toMatchDesignTokens', coverage: 'tokens', target, source, options });
  },

  /** Holds one element to one component of the design, at rest and in its states. */
  toMatchDesignComponent(
    this: ExpectMatcherState,
    target: Locator,
    source: DesignSource | Design | undefined,
    component: string,
    options?: MatchOptions,
  ): Promise<MatcherReturnType> {
    return assertDesign(this, { name: 'toMatchDesignComponent', coverage: { component }, target, source, options });
  },

  /**
   * Lints one static HTML artifact, and renders it with scripts and the network off.
   *
   * @param target The path of an HTML file, its text, or a Page that shows it.
   * @param source The design, as for `toMatchDesign`. Defaults to the nearest DESIGN.md, if there is one.
   */
  async toBeSelfContainedDesign(
    this: ExpectMatcherState,
    target: string | URL | Page,
    source?: DesignSource | Design | SelfContainedOptions,
    options?: SelfContainedOptions,
  ): Promise<MatcherReturnType> {
    return (await import('./assert-artifact.js')).assertArtifact(this, target, source, options);
  },
};
