import { defineConfig } from '@playwright/test';
import { launchOptions } from '../tests/support/launch.js';

const SIZES = [
  { elements: 350, runs: 5, beside: ['resizing', 'toHaveScreenshot'] },
  { elements: 2_700, runs: 5, beside: ['resizing'] },
  { elements: 2_700, runs: 5, beside: ['resizing'], withReact: true },
  { elements: 27_000, runs: 2, beside: ['resizing'] },
];

export default defineConfig({
  testMatch: '*.bench.ts',
  outputDir: '../test-results/bench',
  snapshotPathTemplate: '../test-results/bench/snapshots/{arg}{ext}',
  updateSnapshots: 'changed',
  // A project has a process of its own, so its peak memory is its own too.
  projects: SIZES.map((size) => ({
    name: `about ${size.elements} elements${size.withReact ? ' in React' : ''}`,
    metadata: size,
  })),
  workers: 1,
  timeout: 0,
  reporter: 'list',
  use: { launchOptions, viewport: { width: 1280, height: 900 } },
});
