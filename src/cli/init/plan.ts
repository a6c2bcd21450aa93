import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { filesBeside } from '../../design/companions.js';
import { loadDesignFrom } from '../../design/load.js';
import { openSystem } from '../../design/systems/open.js';
import { pathFrom } from '../../model/paths.js';
import { configure } from '../../run/config.js';
import { CONFIG_NAME, findConfig } from '../../run/config-file.js';
import { checksDesign } from '../../watch/design-specs.js';
import { SEPARATE_CONFIG } from '../../watch/tests-run.js';
import { type Choices, configCode, gateConfigCode, isUrl, specCode } from './code.js';
import type { Facts } from './detect.js';
import { workflowFor } from './workflow.js';

export interface NewFile {
  path: string;
  /** Absent for a file of the project that already does the job. */
  content?: string | Buffer;
}

export interface Plan {
  files: NewFile[];
  /** What runs the design tests. */
  command: string;
  /** Whether the design is a copy of a system, which the page is unlikely to match yet. */
  isNewDesign: boolean;
}

/** Everything that `init` would write. Bad input throws here, before any file is touched. */
export async function planFiles(facts: Facts, choices: Choices): Promise<Plan> {
  const { root, config, ending } = facts;
  const isInConfig = choices.design === findConfig(root);
  const design = isInConfig ? [] : await designFiles(root, choices.design);
  // The name *.design.* keeps the spec out of the runs of another config, or of Vitest and Jest.
  const isApart = config ? !config.isGated || basename(config.file).startsWith(SEPARATE_CONFIG) : facts.hasUnitRunner;
  const spec = join(
    root,
    isApart ? `design/home.design${ending}` : `${config?.testDir ?? 'tests'}/design.spec${ending}`,
  );
  const selection = isApart ? ["testDir: 'design',", "testMatch: '*.design.*',"] : ["testDir: 'tests',"];
  const configFile: NewFile = config?.isGated
    ? { path: config.file }
    : {
        path: join(root, (config ? SEPARATE_CONFIG : 'playwright.config') + ending),
        content: configCode(facts, choices, selection),
      };
  const flag = basename(configFile.path).startsWith(SEPARATE_CONFIG) ? ` --config ${basename(configFile.path)}` : '';

  const known = config?.isGated ? existingSpec(root) : undefined;
  const designName = pathFrom(root, design[0]?.path ?? '');
  const existing = findConfig(root);
  const gateConfig: NewFile = existing
    ? { path: existing }
    : { path: join(root, `${CONFIG_NAME}.ts`), content: gateConfigCode(facts, choices, designName) };
  const isConfigured = !existing || isInConfig || configure(root).design === designName;
  const code = specCode(ending, isConfigured ? undefined : designName, addressOf(choices.page, spec, facts));
  const workflow = join(facts.repository, '.github/workflows/design-gate.yml');
  return {
    files: [
      ...design,
      configFile,
      gateConfig,
      known ? { path: known } : { path: spec, content: code },
      ...(choices.workflow ? [{ path: workflow, content: workflowFor(facts, flag) }] : []),
    ],
    command: `npx playwright test${flag}`,
    isNewDesign: design[0]?.content !== undefined,
  };
}

async function designFiles(root: string, source: string): Promise<NewFile[]> {
  const own = resolve(root, source);
  if (statSync(own, { throwIfNoEntry: false })?.isFile() || /[\\/]|\.md$/i.test(source)) {
    await loadDesignFrom(own, root);
    return [{ path: own }];
  }
  const { path, text } = await openSystem(source, root, process.env.OD_DAEMON_URL);
  const main = join(root, 'DESIGN.md');
  // A system's token files beside another design would become part of that design.
  if (existsSync(main)) return [{ path: main }];
  const beside = path ? await filesBeside(path) : [];
  return [
    { path: main, content: text },
    ...beside.map((file) => ({ path: join(root, basename(file)), content: readFileSync(file) })),
  ];
}

function existingSpec(root: string): string | undefined {
  const options = { cwd: root, ignore: ['**/node_modules/**'], followSymbolicLinks: false };
  return globSync('**/*.{spec,test,design}.{ts,js,mts,mjs,cts,cjs,tsx,jsx}', options)
    .sort()
    .map((name) => join(root, name))
    .find((file) => checksDesign(file));
}

function addressOf(
  page: string | undefined,
  spec: string,
  { root, config }: Facts,
): { path: string } | { file: string } {
  if (!page) return { path: './' };
  if (!isUrl(page))
    return { file: pathFrom(dirname(spec), resolve(root, page)).split('/').map(encodeURIComponent).join('/') };
  const { href, origin } = new URL(page);
  // We add no baseURL to a config that is gated already, so its spec needs the whole address.
  return { path: config?.isGated ? href : href.slice(href.indexOf('/', origin.indexOf('//') + 2)) };
}
