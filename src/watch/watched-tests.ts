import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../model/errors.js';
import type { LoopOptions } from '../refine/options.js';
import { configure } from '../run/config.js';
import { nearestConfig, runDesignTests, type TestsReport } from './tests-run.js';
import type { Watched } from './watched.js';

const NO_TESTS = 'No design test was found: no spec that this config selects uses toMatchDesign.';

interface TestsSetup {
  /** Where the search for a config starts. */
  folder: string;
  config?: string;
  /** Playwright's flags that select tests, such as `--project=chromium`. */
  selection: string[];
  /** These beat the config's. */
  loop: LoopOptions;
}

/** A project's design tests. Each survey is a run of its own, so `webServer` serves the files as they are now. */
export function watchedTests({ folder, config: named, selection, loop }: TestsSetup): Watched {
  const config = named ? resolve(folder, named) : nearestConfig(folder);
  if (!config) {
    throw new InputError(
      `There is no Playwright config in ${folder} or above it. Name a URL or a file, or run "design-gate init".`,
    );
  }
  if (!existsSync(config)) throw new InputError(`There is no file "${named}".`);
  const designs = new Set<string>();
  let last: TestsReport | undefined;
  const root = dirname(config);
  let configured = configure(root);
  return {
    root,
    builds: true,
    get loop() {
      return { options: configured.loop, guarded: [...configured.files, ...(last?.guarded ?? [])] };
    },
    get files() {
      return [...designs, ...(this.loop.guarded ?? [])];
    },
    async survey({ signal }) {
      last = await runDesignTests(config, selection, signal);
      configured = configure(root, { ...last.loop, ...loop });
      for (const { design } of last.checks) for (const file of design.files) designs.add(file);
      if (last.checks.length > 0) return last;
      const silence = last.tests === 0 ? NO_TESTS : 'The design tests ran, and none checked a page.';
      throw new InputError(last.problems.join('\n') || silence);
    },
    close: async () => {},
  };
}
