import { mergeTests } from '@playwright/test';
import { type Consultation, consult } from '../../../dist/critic/critic.js';
import type { Intent } from '../../../dist/critic/intent.js';
import type { Screen } from '../../../dist/critic/screens.js';
import type { CriticReport } from '../../../dist/model/critic.js';
import { grey } from '../../support/critic.js';
import { test as withFolder } from '../../support/folder.js';
import { test as withApi } from '../../support/messages-server.js';

const INTENT: Intent = {
  name: 'Bakery',
  description: 'Warm and plain.',
  prose: 'Like a paper bag.',
  colors: ['primary: #7c2d12'],
  fonts: ['serif'],
  rules: ['Never centre body text.', 'Use one button a screen.', 'Always show the price.'],
};

export function screensOf(shade: number): Screen[] {
  return [{ view: 'desktop', png: grey(shade) }];
}

type Ask = (option: Consultation['option'], shade: number, more?: Partial<Consultation>) => Promise<CriticReport>;

/** `ask` consults the critic about a page of one shade. `said` is what it told the user. */
export const test = mergeTests(withApi, withFolder).extend<{ ask: Ask; said: string[] }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  said: ({}, use) => use([]),
  ask: ({ api: _, folder: { root }, said }, use) =>
    use((option, shade, more) => {
      const host = { say: (text: string) => void said.push(text) };
      const subject = { root, surface: 'home', intent: INTENT, screens: screensOf(shade) };
      return consult({ ...subject, option, host, isSound: true, ...more });
    }),
});
