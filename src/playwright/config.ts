import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import type { PlaywrightTestConfig, ReporterDescription } from '@playwright/test';
import type { MatchOptions } from '../model/options.js';
import { projectRoot } from '../model/root.js';
import { isNested, type LoopOptions, mayRefine, splitOptions } from '../refine/options.js';
import { configure } from '../run/config.js';
import { MARKED, OUTER_RUN, OWN_OPTIONS } from './protocol.js';
import { whyNoLoop } from './version.js';

type Retries = PlaywrightTestConfig['retries'];

/** Only a backstop. The loop counts rounds for each assertion, and a serial group shares one budget of retries. */
const MOST_RETRIES = 200;

/** Adds the design gate's reporter and its retry rule to a Playwright config. `options` beat design-gate.config.ts. */
export function withDesignGate<Config extends PlaywrightTestConfig>(
  config: Config,
  options: MatchOptions & LoopOptions = {},
): Config {
  const own = splitOptions(options);
  const { loop } = configure(playwrightFolder(), options);
  const gated: Config = {
    ...config,
    // Each worker evaluates the config again, so the defaults need not be serialisable.
    use: { ...config.use, [OWN_OPTIONS]: own },
    // Ours comes first, so that the others see the status and annotations that it sets.
    reporter: [[beside('reporter.js'), own.loop], ...reportersOf(config)],
    globalSetup: [config.globalSetup ?? [], beside('global-setup.js')].flat(),
  };
  if (isNested()) return insideLoop(gated);
  if (!mayRefine(loop) || whyNoLoop()) return gated;
  const projects = config.projects?.map((project) =>
    project.retries === undefined ? project : { ...project, retries: withRetryRule(project.retries) },
  );
  return { ...gated, retries: withRetryRule(config.retries), ...(projects && { projects }) };
}

/** Playwright doesn't tell a config where it is. In a worker, the global set-up has named the folder. */
function playwrightFolder(): string {
  const { config } = parseArgs({ strict: false, options: { config: { type: 'string', short: 'c' } } }).values;
  if (typeof config !== 'string') return projectRoot();
  return statSync(config, { throwIfNoEntry: false })?.isDirectory() ? resolve(config) : dirname(resolve(config));
}

function beside(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

function reportersOf({ reporter = process.env.CI ? 'dot' : 'list' }: PlaywrightTestConfig): ReporterDescription[] {
  return typeof reporter === 'string' ? [[reporter]] : reporter;
}

function withRetryRule(retries: Retries = 0): Retries {
  return [
    ...(typeof retries === 'number' ? [{ count: retries }] : retries),
    { count: MOST_RETRIES, condition: MARKED },
  ];
}

/** A run that the loop or its agent starts shares the outer run's servers and set-up, and keeps off its output. */
function insideLoop<Config extends PlaywrightTestConfig>(config: Config): Config {
  const outputDir = process.env[OUTER_RUN];
  if (!outputDir) return config;
  const projects = config.projects?.map((project) => {
    const servers = [project.webServer ?? []].flat().map((server) => ({ ...server, reuseExistingServer: true }));
    return { ...project, outputDir, ...(project.webServer && { webServer: servers }) };
  });
  const shared = { webServer: undefined, globalSetup: undefined, globalTeardown: undefined };
  return { ...config, ...shared, outputDir, reporter: 'line', ...(projects && { projects }) };
}
