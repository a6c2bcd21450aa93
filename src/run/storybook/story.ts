import type { Locator, Page } from '@playwright/test';
import { BLANK_PAGE_RULE, type DesignResult } from '../../model/result.js';
import { truncate } from '../../model/text.js';
import { SKIP_TAG } from './stories.js';

const ROOT = '#storybook-root';
const LONGEST_ERROR = 160;

const WITHOUT_CONTENT = 'body > * { display: none !important }';

export interface Story {
  /** What there is to judge. */
  subject: Page | Locator;
  /** Why Storybook could not show it. */
  failure?: string;
}

/** Waits until Storybook has drawn the story in `page` and run its play function. */
export async function drawnStory(page: Page, timeout: number): Promise<Story> {
  const isInTime = await page.waitForFunction(isDrawn, ROOT, { timeout, polling: 50 }).then(
    () => true,
    (error: Error) => (error.name === 'TimeoutError' ? false : Promise.reject(error)),
  );
  const { error, isInRoot } = await page.evaluate(describeStory, ROOT);
  const failure = isInTime ? error : `it was not drawn within ${timeout} ms`;
  // What Storybook shows in a story's place is not to be judged, so such a story fails as a blank page.
  if (failure !== undefined) {
    await page.addStyleTag({ content: WITHOUT_CONTENT });
    return { subject: page, failure };
  }
  const holder = page.locator(isInRoot ? ROOT : 'body');
  // The padding of these wrappers is Storybook's. Around a story with `position: fixed` they would have no height.
  const frame = isInRoot ? ROOT : `body, ${ROOT}`;
  await page.addStyleTag({ content: `${frame} { padding: 0 !important } :where(${frame}) { min-height: 1px }` });
  return { subject: (await holder.isVisible()) ? holder : page };
}

/** Says why a story is blank. Stories that fail for one cause still share a gap. */
export function explainBlank(result: DesignResult, { failure }: Story): DesignResult {
  const cause = failure === undefined ? undefined : truncate(failure.replace(/\s+/g, ' ').trim(), LONGEST_ERROR);
  const note =
    cause === undefined
      ? `if the story is meant to be empty, give it the tag ${SKIP_TAG}`
      : `the story failed: ${cause}`;
  const gaps = result.gaps.map((gap) =>
    gap.rule === BLANK_PAGE_RULE
      ? {
          ...gap,
          id: cause ? `${gap.id}/${cause}` : gap.id,
          occurrences: gap.occurrences.map((one) => ({ ...one, note })),
        }
      : gap,
  );
  return { ...result, gaps };
}

function isDrawn(root: string): boolean {
  const preview = Reflect.get(window, '__STORYBOOK_PREVIEW__');
  if (document.body.matches('.sb-show-errordisplay, .sb-show-nopreview')) return true;
  if (!preview) return document.querySelector(root)?.hasChildNodes() ?? false;
  return ['completed', 'finished', 'errored', 'aborted'].includes(preview.currentRender?.phase);
}

/** A dialog or a menu is often drawn at the end of the body, outside the story's root. */
function describeStory(root: string): { error?: string; isInRoot: boolean } {
  if (document.body.matches('.sb-show-errordisplay'))
    return { error: document.querySelector('#error-message')?.textContent ?? '', isInRoot: true };
  if (document.body.matches('.sb-show-nopreview')) return { error: 'Storybook has no preview of it', isInRoot: true };
  const others = document.querySelectorAll(`body > :not(${root}, [id^=storybook-], .sb-wrapper)`);
  const isShown = (element: Element): boolean => {
    const { width, height } = element.getBoundingClientRect();
    return (width > 1 && height > 1) || [...element.children].some(isShown);
  };
  return { isInRoot: document.querySelector(root) !== null && ![...others].some(isShown) };
}
