import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadDesignFrom } from '../../design/load.js';
import { nearestDesign } from '../../design/nearest.js';
import { BlockedError, messageOf } from '../../model/errors.js';
import { isAtLeast, oldestPlaywright, UPDATE_FOR_LOOP, whyNoLoop } from '../../playwright/version.js';
import { createAgent } from '../../refine/implementers/create.js';
import { heldBackByCi, type LoopOptions } from '../../refine/options.js';
import { requireProgram } from '../../refine/processes/command.js';
import { Project } from '../../refine/workspace/project.js';
import { counted, formatScore, plain } from '../../report/text.js';
import { formatWarning } from '../../report/tokens.js';
import { configure } from '../../run/config.js';
import { CONFIG_NAME } from '../../run/config-file.js';
import { installedChromium } from '../../run/installed-browser.js';
import { launchBrowser } from '../../run/launch.js';
import { nearestConfig, resolveFrom, runDesignTests, type TestsReport } from '../../watch/tests-run.js';

const load = createRequire(import.meta.url);
const { engines } = load('../../../package.json');

const INSTALL = 'Run "npm i -D @playwright/test@latest".';
const INSTALL_GATE = 'Run "npm i -D playwright-design-gate", or give the path of its tarball in place of the name.';
const INIT = 'Run "npx playwright-design-gate init".';
const NEEDS_CONFIG: Diagnosis = { status: 'skip', message: 'Needs a config that loads.' };

export interface DoctorFlags {
  page?: string;
  design?: string;
  config?: string;
  loop: LoopOptions;
}

export interface Diagnosis {
  status: 'ok' | 'warn' | 'fail' | 'skip';
  message: string;
  mend?: string;
}

/** Each check may rely on those before it. None throws, and none changes the project. */
export class Doctor {
  readonly checks: Record<string, () => Promise<Diagnosis>> = {
    Node: () => attempt(() => this.node(), ''),
    Playwright: () => attempt(() => this.playwright(), INSTALL),
    Tests: () => attempt(() => this.tests(), 'Run "npx playwright test --list" to see the whole error.'),
    Config: () =>
      attempt(
        () => this.options(),
        "Correct the config. The options are listed in the package's docs/reference/options.md.",
      ),
    Browser: () => attempt(() => this.browser(), INSTALL),
    Design: () =>
      attempt(
        () => this.design(),
        'Correct the design, or name another with --design. "npx playwright-design-gate extract <url>" drafts one.',
      ),
    Implementer: () => attempt(() => this.implementer(), 'Correct the options of the loop.'),
    'Smoke check': () => attempt(() => this.smoke(), 'Fix this error, and run doctor again.'),
  };
  private readonly config?: string;
  private readonly root: string;
  private report?: TestsReport;
  private whyNoLoop?: string;
  private readonly works = { playwright: false, config: false, browser: false, design: false };

  constructor(
    private readonly folder: string,
    private readonly flags: DoctorFlags,
  ) {
    this.config = flags.config ? resolve(folder, flags.config) : nearestConfig(folder);
    this.root = this.config ? dirname(this.config) : folder;
  }

  private node(): Diagnosis {
    const { node } = process.versions;
    if (isAtLeast(node, engines.node.replace('>=', ''))) return { status: 'ok', message: node };
    return { status: 'fail', message: `${node} is too old.`, mend: `Install Node ${engines.node}.` };
  }

  private playwright(): Diagnosis {
    const manifest = '@playwright/test/package.json';
    const [theirs, ours] = [this.root, fileURLToPath(new URL('.', import.meta.url))].map((from) =>
      resolveFrom(from, manifest),
    );
    const found = this.config ? theirs : ours;
    if (!found) return { status: 'fail', message: '@playwright/test is not installed here.', mend: INSTALL };
    const { version } = load(found);
    const wanted = oldestPlaywright();
    if (!isAtLeast(version, wanted))
      return { status: 'fail', message: `${version} is too old: the gate needs ${wanted} or later.`, mend: INSTALL };
    if (this.config) {
      const gate = resolveFrom(this.root, 'playwright-design-gate/package.json');
      if (!gate)
        return { status: 'fail', message: 'playwright-design-gate is not installed here.', mend: INSTALL_GATE };
      const peer = resolveFrom(dirname(gate), manifest);
      if (peer && realpathSync(peer) !== realpathSync(found)) {
        const message = `There are two copies, which Playwright refuses:\n${dirname(found)}\n${dirname(peer)}`;
        return { status: 'fail', message, mend: 'Run "npm dedupe". If the gate is linked, install it instead.' };
      }
    }
    this.works.playwright = true;
    this.whyNoLoop = whyNoLoop(version);
    return { status: 'ok', message: this.whyNoLoop ? `${version} scores and reports.\n${this.whyNoLoop}` : version };
  }

  private async tests(): Promise<Diagnosis> {
    if (!this.config)
      return {
        status: 'warn',
        message: 'There is no Playwright config, so only the command line can check pages.',
        mend: INIT,
      };
    const name = plain(relative(this.folder, this.config));
    if (!existsSync(this.config)) return { status: 'fail', message: `There is no ${name}.`, mend: 'Correct --config.' };
    if (!this.works.playwright) return { status: 'skip', message: 'Needs Playwright.' };
    this.report = await runDesignTests(this.config, ['--list']);
    const { problems, tests, loop } = this.report;
    if (problems.length > 0) throw new Error(problems.join('\n'));
    if (tests === 0) return { status: 'warn', message: `No spec of ${name} uses toMatchDesign.`, mend: INIT };
    const message = `${counted(tests, 'design test')} in ${name}`;
    if (loop) return { status: 'ok', message };
    return {
      status: 'warn',
      message: `${message}, with no reports and no loop`,
      mend: 'Wrap the config in withDesignGate.',
    };
  }

  private options(): Diagnosis {
    const [own, forTests] = [this.folder, this.root].map((folder) => configure(folder).files[0]);
    this.works.config = true;
    const nameOf = (file?: string): string => (file ? plain(relative(this.folder, file)) : 'no config');
    const message = own
      ? `${nameOf(own)} is in force.`
      : `There is no ${CONFIG_NAME}.ts, so the defaults are in force.`;
    if (own !== forTests) {
      const mend = 'Keep one config, in a folder that is at or above both this one and the Playwright config.';
      return { status: 'warn', message: `${message}\nThe tests read ${nameOf(forTests)}.`, mend };
    }
    const overriding = this.report?.overriding ?? [];
    if (overriding.length === 0) return { status: 'ok', message };
    return {
      status: 'warn',
      message: `${message}\nwithDesignGate sets ${overriding.join(', ')}, which check, loop, a watched page, the workbench and the MCP server don't see.`,
      mend: `Move those options to ${own ? nameOf(own) : `${CONFIG_NAME}.ts`}.`,
    };
  }

  private async browser(): Promise<Diagnosis> {
    const browser = await launchBrowser();
    const version = browser.version();
    await browser.close();
    this.works.browser = true;
    const { findBrowser } = await import('../../run/find-browser.js');
    const found = findBrowser();
    const message = `Chromium ${version} at ${found}`;
    const wanted = this.report?.browser;
    if (!wanted || wanted.isElsewhere) return { status: 'ok', message };
    const path = wanted.path ?? (await import('@playwright/test'))[wanted.name].executablePath();
    if (wanted.path ? existsSync(path) : installedChromium(path)) return { status: 'ok', message };
    return {
      status: 'fail',
      message: `The command line has ${message}.\nThe tests use ${path}, which is not there.`,
      mend: `Run "npx playwright install ${wanted.name}", or name a browser in the config's use.launchOptions.executablePath. With a config from init, set DESIGN_GATE_BROWSER=${found}`,
    };
  }

  private async design(): Promise<Diagnosis> {
    if (!this.works.config) return NEEDS_CONFIG;
    const source = this.flags.design ?? configure(this.folder).design ?? nearestDesign(this.folder);
    const { files, name, tokens, components, warnings } = await loadDesignFrom(source, this.folder);
    this.works.design = true;
    const shown = plain(files[0] && !files[0].includes('node_modules') ? relative(this.folder, files[0]) : name);
    const message = `${shown}: ${counted(tokens.length, 'token')}, ${counted(components.length, 'component')}`;
    if (warnings.length === 0) return { status: 'ok', message };
    const notes = warnings.slice(0, 3).map(formatWarning);
    return {
      status: 'warn',
      message: [`${message}, ${counted(warnings.length, 'warning')}`, ...notes].join('\n'),
      mend: '"npx playwright-design-gate tokens" shows how the design was read, and every warning.',
    };
  }

  private async implementer(): Promise<Diagnosis> {
    if (!this.works.config) return NEEDS_CONFIG;
    const { loop: options, files } = configure(this.root, { ...this.report?.loop, ...this.flags.loop });
    if (!options.implementer) return { status: 'skip', message: 'None is named, so nothing is ever edited.' };
    const project = new Project(this.root, options.editable ?? []);
    project.guard([...files, ...(this.report?.guarded ?? [])]);
    const agent = createAgent(options);
    agent?.prepare(project);
    if (options.rebuild) requireProgram(options.rebuild, this.root, 'rebuild');
    const { length } = project.editableFiles();
    if (length === 0) {
      const mend = `Give globs relative to ${this.root}. The design, tests and config are never editable.`;
      return { status: 'fail', message: '"editable" matches no file that may be changed.', mend };
    }
    const message = `${plain(agent?.name ?? 'tokens')}, which may change ${counted(length, 'file')}`;
    if (this.config && this.whyNoLoop)
      return {
        status: 'warn',
        message: `${message}, but not in a test run.\n${this.whyNoLoop}`,
        mend: UPDATE_FOR_LOOP,
      };
    if (!heldBackByCi(options)) return { status: 'ok', message };
    return {
      status: 'warn',
      message: `${message}, but not while CI is set`,
      mend: 'To allow edits in CI, set ci: true.',
    };
  }

  private async smoke(): Promise<Diagnosis> {
    const { page, design } = this.flags;
    if (!this.works.browser) return { status: 'skip', message: 'Needs a browser.' };
    if (!page) return (await import('./smoke.js')).smokeCheck();
    if (!this.works.design) return { status: 'skip', message: 'Needs a design.' };
    const configured = configure(this.folder);
    const { checkOnce } = await import('../../run/checker.js');
    const { result } = await checkOnce(page, design ?? configured.design, configured.match);
    return { status: 'ok', message: `${plain(page)} was scored: ${result.tier} at ${formatScore(result.score)}` };
  }
}

async function attempt(check: () => Diagnosis | Promise<Diagnosis>, mend: string): Promise<Diagnosis> {
  try {
    return await check();
  } catch (error) {
    if (error instanceof BlockedError) return { status: 'fail', message: error.reason, mend: error.next };
    return { status: 'fail', message: messageOf(error), mend };
  }
}
