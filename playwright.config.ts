import { defineConfig } from '@playwright/test';
import { launchOptions } from './tests/support/launch.js';

export default defineConfig({
  testDir: 'tests',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  // The build is plain JavaScript already, and compiling it again costs every worker seconds.
  build: { external: ['**/dist/**'] },
  timeout: 90_000,
  reporter: 'dot',
  use: { launchOptions, viewport: { width: 1280, height: 900 } },
  projects: [
    { name: 'unit', testDir: 'tests/unit' },
    { name: 'browser', testDir: 'tests/browser' },
    { name: 'e2e', testDir: 'tests/e2e' },
  ],
});
