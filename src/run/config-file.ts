import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { InputError } from '../model/errors.js';
import { foldersUpFrom, pathFrom } from '../model/paths.js';
import { describeThrown } from '../model/thrown.js';

export const CONFIG_NAME = 'design-gate.config';
const ENDINGS = ['.ts', '.mts', '.js', '.mjs'];

interface Evaluated {
  exported: unknown;
  /** The config, then the project's files that it imports. */
  files: string[];
}

const require = createRequire(import.meta.url);
const known = new Map<string, Evaluated & { texts: string }>();
let isEvaluating = false;

/** The config in `start`, or in the nearest folder above it. */
export function findConfig(start: string): string | undefined {
  for (const folder of foldersUpFrom(start)) {
    const found = ENDINGS.map((ending) => join(folder, CONFIG_NAME + ending)).filter(existsSync);
    const names = found.map((file) => pathFrom(start, file)).join(' and ');
    if (found.length > 1) throw new InputError(`There is more than one config: ${names}. Keep one of them.`);
    if (found[0]) return found[0];
  }
  return undefined;
}

/** Runs the file, and again whenever it or a file that it imports has changed. `name` is for messages. */
export function evaluateConfig(file: string, name: string): Evaluated {
  const before = known.get(file);
  if (before && before.texts === textsOf(before.files)) return before;
  const evaluated = evaluate(file, name);
  known.set(file, { ...evaluated, texts: textsOf(evaluated.files) });
  return evaluated;
}

/** It is synchronous, because `withDesignGate` needs the options at once. */
function evaluate(file: string, name: string): Evaluated {
  if (isEvaluating)
    throw new Error('It imports a Playwright config that calls withDesignGate, which reads it in turn.');
  const { createJiti }: typeof import('jiti') = require('jiti');
  const load = createJiti(file, { interopDefault: false, nativeModules: ['playwright-design-gate'] });
  const isOwn = (path: string): boolean => !/[\\/]node_modules[\\/]/.test(path);
  // The project's modules are set aside meanwhile, so that each one which the config imports is read anew and noted.
  const ownModules = (): string[] => Object.keys(require.cache).filter(isOwn);
  const setAside = Object.fromEntries(ownModules().map((path) => [path, require.cache[path]]));
  for (const path in setAside) delete require.cache[path];
  isEvaluating = true;
  try {
    const module = load(file);
    return { exported: module?.__esModule ? module.default : module, files: [...new Set([file, ...ownModules()])] };
  } catch (error) {
    throw new InputError(`${name} could not be loaded: ${describeThrown(error)}`);
  } finally {
    isEvaluating = false;
    for (const path of ownModules()) delete require.cache[path];
    Object.assign(require.cache, setAside);
  }
}

function textsOf(files: string[]): string {
  return JSON.stringify(files.map((file) => existsSync(file) && readFileSync(file, 'utf8')));
}
