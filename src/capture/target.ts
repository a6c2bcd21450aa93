import { inspect } from 'node:util';
import type { Frame, Locator, Page } from '@playwright/test';
import { InputError } from '../model/errors.js';
import { isLocator } from '../model/options.js';
import type { Deadline } from './deadline.js';

/** What is judged: a whole page, or one element of it. */
export interface Target {
  page: Page;
  locator?: Locator;
}

export function toTarget(receiver: unknown): Target {
  const target = isLocator(receiver)
    ? { page: receiver.page(), locator: receiver }
    : isPage(receiver)
      ? { page: receiver }
      : undefined;
  if (!target) {
    const hint = receiver instanceof Promise ? ' Is an "await" missing?' : '';
    throw new InputError(`Expected a Playwright Page or Locator, but received ${describe(receiver)}.${hint}`);
  }
  if (target.page.isClosed()) throw new InputError('The page is closed, so there is nothing to check.');
  return target;
}

/** The frame that the target is in, once it is visible. */
export async function frameOf({ page, locator }: Target, deadline: Deadline): Promise<Frame> {
  if (!locator) return page.mainFrame();
  return deadline.guard(`waiting for ${locator} to be visible`, async () => {
    await locator.waitFor({ state: 'visible', timeout: 0 });
    const handle = await locator.elementHandle({ timeout: 0 });
    const frame = await handle?.ownerFrame();
    await handle?.dispose();
    return frame ?? page.mainFrame();
  });
}

function isPage(value: unknown): value is Page {
  return typeof value === 'object' && value !== null && 'mainFrame' in value && 'setViewportSize' in value;
}

function describe(value: unknown): string {
  if (typeof value !== 'object' || value === null) return inspect(value, { maxStringLength: 60 });
  return `an instance of ${value.constructor?.name.replace(/^_|\d+$/g, '') ?? 'Object'}`;
}
