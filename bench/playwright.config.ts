import { defineConfig } from '@playwright/test';
import { launchOptions } from '../tests/support/launch.js';

export default defineConfig({
  testMatch: '*.bench.ts',
  outputDir: '../test-results/bench',
  snapshotPathTemplate: '../test-results/bench/snapshots/{arg}{ext}',
  updateSnapshots: 'changed',
  workers: 1,
  timeout: 0,
  reporter: 'list',
  use: { launchOptions, viewport: { width: 1280, height: 900 } },
});
