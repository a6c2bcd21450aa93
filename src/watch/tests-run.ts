import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { deserialize } from 'node:v8';
import { BlockedError, InputError } from '../model/errors.js';
import { foldersUpFrom } from '../model/paths.js';
import { FORCED } from '../playwright/protocol.js';
import { reporterFlag } from '../playwright/reporter-flag.js';
import { type LoopOptions, NESTED } from '../refine/options.js';
import type { Survey } from './watched.js';

export const REPORT_FILE = 'DESIGN_GATE_TESTS_REPORT';
/** What `init` calls its config where the project has a Playwright config already. */
export const SEPARATE_CONFIG = 'playwright.design.config';
const CONFIG_ENDINGS = ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs'];

const WIND_DOWN_LIMIT_MS = 15_000;

export interface TestsReport extends Survey {
  /** How many design tests there are. */
  tests: number;
  guarded: string[];
  /** Absent unless the config uses `withDesignGate`. */
  loop?: LoopOptions;
  /** The options of `withDesignGate` that only Playwright's tests get. */
  overriding?: string[];
  /** `isElsewhere`: a channel or a remote browser. */
  browser?: { name: 'chromium' | 'firefox' | 'webkit'; path?: string; isElsewhere: boolean };
}

export function configIn(folder: string, names = [SEPARATE_CONFIG, 'playwright.config']): string | undefined {
  return names.flatMap((name) => CONFIG_ENDINGS.map((ending) => join(folder, name + ending))).find(existsSync);
}

export function nearestConfig(folder: string): string | undefined {
  return foldersUpFrom(folder)
    .map((one) => configIn(one))
    .find(Boolean);
}

/** Where a module is for the project in `root`, if it is installed. */
export function resolveFrom(root: string, module: string): string | undefined {
  try {
    return createRequire(join(root, 'package.json')).resolve(module);
  } catch {
    return undefined;
  }
}

/** Runs a config's design tests in a child that only reports, and that keeps off the project's own reports and output. */
export async function runDesignTests(config: string, args: string[], signal?: AbortSignal): Promise<TestsReport> {
  const runner = resolveFrom(dirname(config), '@playwright/test/cli');
  if (!runner) throw new BlockedError('@playwright/test is not installed here.', 'Run "npm i -D @playwright/test".');
  const { execa } = await import('execa');
  signal?.throwIfAborted();
  const folder = mkdtempSync(join(tmpdir(), 'design-gate-'));
  const report = join(folder, 'report');
  const overrides = [
    `--config=${config}`,
    `--output=${join(folder, 'output')}`,
    reporterFlag(new URL('tests-reporter.js', import.meta.url), folder, dirname(config)),
    '--retries=0',
    '--trace=off',
    '--max-failures=0',
    '--update-snapshots=none',
  ];
  const child = execa(process.execPath, [runner, 'test', ...overrides, ...args], {
    cwd: dirname(config),
    env: { [NESTED]: '1', [FORCED]: '[]', [REPORT_FILE]: report, FORCE_COLOR: '0' },
    // In a group of its own it doesn't hear the terminal's Ctrl-C as well as ours, which would skip its teardown.
    detached: process.platform !== 'win32',
    cleanup: false,
    all: true,
    reject: false,
  });
  let overdue: NodeJS.Timeout | undefined;
  const stop = (): void => {
    child.stdin.end();
    overdue = setTimeout(() => child.kill('SIGKILL'), WIND_DOWN_LIMIT_MS);
  };
  signal?.addEventListener('abort', stop);
  try {
    const { all } = await child;
    signal?.throwIfAborted();
    if (existsSync(report)) return deserialize(readFileSync(report));
    const said = stripVTControlCharacters(all).replace(/^\s+at .*\n?/gm, '');
    throw new InputError(`Playwright did not run the tests.\n${said.trim().slice(0, 2000)}`);
  } finally {
    clearTimeout(overdue);
    signal?.removeEventListener('abort', stop);
    rmSync(folder, { recursive: true, force: true });
  }
}
