import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { execa, type ResultPromise } from 'execa';
import { installInto } from '../../scripts/scratch-install.mjs';
import type { Folder } from './folder.js';
import { launchOptions } from './launch.js';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

type Child = ResultPromise<{ all: true; reject: false }>;

/** Starts Node with no more environment than it needs. */
export function node(args: string[], cwd: string, extra: Record<string, string> = {}): Child {
  const { PATH, HOME, SystemRoot, TEMP } = process.env;
  const env = { PATH, HOME, SystemRoot, TEMP, DESIGN_GATE_BROWSER: launchOptions.executablePath, ...extra };
  // It ends before its test does, so that the test can show its output.
  const timeout = Math.max(0, test.info().timeout - 10_000);
  return execa(process.execPath, args, { cwd, env, extendEnv: false, all: true, reject: false, timeout });
}

export function cli(folder: Folder, args: string[], env?: Record<string, string>): Child {
  return node([join(REPOSITORY, 'dist/cli/main.js'), ...args], folder.root, env);
}

export function playwright(folder: Folder, args: string[], env?: Record<string, string>): Child {
  if (!folder.has('node_modules')) installInto(folder.root);
  return node([join(REPOSITORY, 'node_modules/@playwright/test/cli.js'), ...args], folder.root, env);
}

/** An agent that spoils app.css, starts a child that keeps writing to beat.log, and never ends. */
export const HANGING_AGENT = `const fs = require('fs');
fs.writeFileSync('app.css', 'half writ');
const beat = "setInterval(() => require('fs').appendFileSync('beat.log', '.'), 20)";
require('child_process').spawn(process.execPath, ['-e', beat]);`;

export async function agentHasStarted(folder: Folder): Promise<void> {
  await expect.poll(() => folder.has('beat.log'), { timeout: 60_000 }).toBe(true);
}

export async function expectAgentGone(folder: Folder): Promise<void> {
  await expect(async () => {
    const beats = folder.read('beat.log');
    await new Promise((resolve) => setTimeout(resolve, 400));
    expect(folder.read('beat.log')).toBe(beats);
  }).toPass({ timeout: 5000 });
}
