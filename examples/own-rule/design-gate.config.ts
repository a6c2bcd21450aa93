import type { Config } from 'playwright-design-gate';
import { onePrimaryButton } from './one-primary-button.js';

export default {
  failOn: 'major',
  plugins: [onePrimaryButton],
} satisfies Config;
