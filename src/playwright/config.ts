import { fileURLToPath } from 'node:url';
import type { PlaywrightTestConfig, ReporterDescription } from '@playwright/test';
import type { MatchOptions } from '../model/options.js';
import { isNested, type LoopOptions, mayRefine, splitOptions } from '../refine/options.js';
import { DEFAULTS, LOOP_OPTIONS, MARKED, OUTER_RUN } from './protocol.js';

type Retries = PlaywrightTestConfig['retries'];

/** Only a backstop. The loop counts rounds for each assertion, and a serial group shares one budget of retries. */
const MOST_RETRIES = 200;

/** Adds the design gate's reporter, its retry rule and the defaults of `toMatchDesign` to a Playwright config. */
export function withDesignGate<Config extends PlaywrightTestConfig>(
  config: Config,
  options: MatchOptions & LoopOptions = {},
): Config {
  const { match, loop } = splitOptions(options);
  const gated: Config = {
    ...config,
    // Each worker evaluates the config again, so the defaults need not be serialisable.
    use: { ...config.use, [DEFAULTS]: match, [LOOP_OPTIONS]: loop },
    // Ours comes first, so that the others see the status and annotations that it sets.
    reporter: [[beside('reporter.js'), loop], ...reportersOf(config)],
    globalSetup: [config.globalSetup ?? [], beside('global-setup.js')].flat(),
  };
  if (isNested()) return insideLoop(gated);
  if (!mayRefine(loop)) return gated;
  const projects = config.projects?.map((project) =>
    project.retries === undefined ? project : { ...project, retries: withRetryRule(project.retries) },
  );
  return { ...gated, retries: withRetryRule(config.retries), ...(projects && { projects }) };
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
