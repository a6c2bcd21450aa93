import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../model/errors.js';
import { foldersUpFrom, pathWithin } from '../../model/paths.js';
import { configIn } from '../../watch/tests-run.js';

export const MANAGERS = {
  pnpm: { lock: 'pnpm-lock.yaml', add: ['add', '-D'], ci: 'npm install -g pnpm && pnpm install --frozen-lockfile' },
  yarn: { lock: 'yarn.lock', add: ['add', '-D'], ci: 'corepack enable && yarn install --frozen-lockfile' },
  bun: { lock: 'bun.lock', add: ['add', '-d'], ci: 'npm install -g bun && bun install --frozen-lockfile' },
  npm: { lock: 'package-lock.json', add: ['install', '-D'], ci: 'npm ci' },
};

/** A framework comes before the Vite that it may be built on. */
const DEV_PORTS = { next: 3000, nuxt: 3000, astro: 4321, '@angular/core': 4200, 'react-scripts': 3000, vite: 5173 };

interface Manifest {
  type?: string;
  packageManager?: string;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

/** What `init` can tell of a project without running any of it. */
export interface Facts {
  root: string;
  /** The top of the git repository, else the root. */
  repository: string;
  manager: keyof typeof MANAGERS;
  /** The extension for new files. */
  ending: string;
  /** Whether another test runner would pick up a file named like a spec. */
  hasUnitRunner: boolean;
  config?: { file: string; isGated: boolean; testDir: string; hasBaseUrl: boolean; hasServer: boolean };
  /** The best guesses: a URL or an HTML file, and the command that serves it. */
  page?: string;
  server?: string;
}

export function detect(root: string): Facts {
  const manifest = readManifest(root);
  const { scripts = {} } = manifest;
  const packages = { ...manifest.dependencies, ...manifest.devDependencies };
  const names = Object.keys(MANAGERS) as Facts['manager'][];
  const above = foldersUpFrom(root);
  const repository = above.find((folder) => existsSync(join(folder, '.git')));
  const locks = above
    .filter((folder) => !repository || pathWithin(repository, folder) !== undefined)
    .flatMap((folder) => names.filter((name) => existsSync(join(folder, MANAGERS[name].lock))));
  const manager = names.find((name) => manifest.packageManager?.startsWith(`${name}@`)) ?? locks[0] ?? 'npm';

  const file = configIn(root);
  const code = codeOf(file);
  const script = ['dev', 'start'].find((name) => scripts[name]);
  const usualPort = Object.entries(DEV_PORTS).find(([name]) => name in packages)?.[1];
  const port =
    scripts[script ?? '']?.match(/(?:--port|-p)[ =](\d+)/)?.[1] ??
    codeOf(configIn(root, ['vite.config'])).match(/\bserver\s*:\s*\{[^}]*?\bport\s*:\s*(\d+)/)?.[1] ??
    usualPort;
  const served = script && port ? `http://localhost:${port}` : undefined;
  const named = code.match(/\b(?:baseURL|url)\s*:\s*['"`](https?:[^'"`$]+)['"`]/)?.[1];
  const hasServer = /\bwebServer\b/.test(code);
  const isTyped = existsSync(join(root, 'tsconfig.json'));
  return {
    root,
    repository: repository ?? root,
    manager,
    ending: file?.match(/\.\w+$/)?.[0] ?? (isTyped ? '.ts' : manifest.type === 'module' ? '.js' : '.mjs'),
    hasUnitRunner: 'vitest' in packages || 'jest' in packages,
    config: file
      ? {
          file,
          isGated: code.includes('withDesignGate'),
          testDir: code.match(/\btestDir\s*:\s*['"`]([^'"`]+)/)?.[1] ?? '.',
          hasBaseUrl: /\bbaseURL\b/.test(code) || (hasServer && /\bport\s*[:,]/.test(code)),
          hasServer,
        }
      : undefined,
    page: named ?? served ?? ['index.html', 'public/index.html'].find((page) => existsSync(join(root, page))),
    server: served && !hasServer && (!named || named.includes(`:${port}`)) ? `${manager} run ${script}` : undefined,
  };
}

function readManifest(root: string): Manifest {
  const file = join(root, 'package.json');
  if (!existsSync(file)) return {};
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file))) ?? {};
  } catch (error) {
    throw new InputError(`package.json can't be read: ${(error as Error).message}`);
  }
}

/** Without comments: Playwright's own starter config has a `webServer` and a `baseURL` that are commented out. */
function codeOf(file: string | undefined): string {
  const stringOrComment = /('(?:\\.|[^'\n])*'|"(?:\\.|[^"\n])*"|`[^`]*`)|\/\/.*|\/\*[\s\S]*?\*\//g;
  return file ? readFileSync(file, 'utf8').replace(stringOrComment, '$1') : '';
}
