import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { refuseUnknownRules } from '../check/levels.js';
import { findDesign, nearestDesign } from '../design/nearest.js';
import {
  type ConfiguredSource,
  type DesignSource,
  ImportedTheme,
  isTheme,
  type ThemeObject,
} from '../design/source.js';
import type { Access } from '../model/access-options.js';
import { isOnServer } from '../model/address.js';
import { InputError } from '../model/errors.js';
import type { MatchOptions } from '../model/options.js';
import { pathFrom } from '../model/paths.js';
import { validate } from '../model/validate.js';
import { type LoopOptions, type Options, optionsSchema, splitOptions } from '../refine/options.js';
import { markSecret } from '../refine/workspace/secrets.js';
import { evaluateConfig, findConfig } from './config-file.js';

/** What `design-gate.config.ts` exports. */
export interface Config extends MatchOptions, LoopOptions {
  /**
   * The path of a DESIGN.md or a token file, a design system's name, a theme object, or a list of these.
   * Defaults to the nearest DESIGN.md.
   */
  design?: DesignSource;
}

/** The options in force. Their paths start at the project's root. */
export interface Configured extends Options {
  design?: ConfiguredSource;
  /** The config, then the project's files that it imports. Empty where there is no config. */
  files: string[];
}

const DESIGN_FORMS = "expected a path, a design system's name, a theme object or a list of these";
const designPart = z.union([z.string().trim().min(1), z.custom<ThemeObject>(isTheme)], DESIGN_FORMS);
const configSchema = optionsSchema.extend({
  design: z.union([designPart, z.array(designPart).min(1)], DESIGN_FORMS).optional(),
});

/** Lays options that were given more directly over those of the project's config. Every front end gets its own here. */
export function configure(root: string, given: unknown = {}): Configured {
  const own = validate(optionsSchema, given);
  const { design, files, ...options } = readConfig(root);
  // A `scope` that is given directly replaces the config's `gate` and `rounds`, which would otherwise override it.
  const base = own.scope ? { ...options, gate: undefined, rounds: undefined } : options;
  const { match, loop } = splitOptions(overlay(base, own));
  refuseUnknownRules(match);
  refuseUnboundedEdits(loop);
  keepLoginSecret(root, match, files);
  return { design, match, loop, files };
}

/** How to get at a page, for a command that takes no other option from the config. */
export function accessOf(root: string, given: Access): Access {
  const { storageState, headers, waitFor } = configure(root, given).match;
  return { storageState, headers, waitFor };
}

/** Each option replaces the one below it, except that `rules` and `plugins` are replaced id by id. */
export function overlay<Layer extends MatchOptions>(below: Layer, above: Layer): Layer {
  const ids = above.plugins?.map(({ id }) => id) ?? [];
  const merged = {
    rules: below.rules && { ...below.rules, ...above.rules },
    plugins: below.plugins?.filter(({ id }) => !ids.includes(id)).concat(above.plugins ?? []),
  };
  const entries = [below, above, merged].flatMap((options) => Object.entries(options));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Layer;
}

/** For a check that names no design. False where a reference is all that there is. */
export function defaultDesign(root: string, { reference }: MatchOptions): string | false {
  return reference ? (findDesign(root) ?? false) : nearestDesign(root);
}

/** The design that the config names, else the nearest DESIGN.md. */
export function projectDesign(root: string): ConfiguredSource | undefined {
  return readConfig(root).design ?? findDesign(root);
}

function readConfig(root: string): Omit<Config, 'design'> & Pick<Configured, 'design' | 'files'> {
  const file = findConfig(root);
  if (!file) return { files: [] };
  const name = pathFrom(root, file);
  const { exported, files } = evaluateConfig(file, name);
  if (typeof exported !== 'object' || exported === null || Array.isArray(exported) || 'then' in exported)
    throw new InputError(`${name} must export an object as its default, such as: export default { failOn: 'major' }.`);
  const lead = `${name}: `;
  const config = validate(configSchema, exported, { lead });
  refuseUnknownRules(config, lead);
  refuseUnboundedEdits(config, lead);
  const design = config.design && designFrom(root, dirname(file), config.design, files);
  return { ...withPathsFrom(root, dirname(file), config), design, files };
}

/** Its paths start at the config's folder, and its theme objects are written in the config's files. */
function designFrom(root: string, folder: string, design: DesignSource, files: string[]): ConfiguredSource {
  const isPath = (text: string): boolean =>
    /^[^\n]*([\\/]|\.\w+$)[^\n]*$/.test(text) || existsSync(resolve(folder, text));
  const partFrom = (part: string | ThemeObject): string | ImportedTheme => {
    if (typeof part !== 'string') return new ImportedTheme(part, files);
    return folder !== resolve(root) && isPath(part) ? pathFrom(root, resolve(folder, part)) : part;
  };
  return typeof design === 'string' || isTheme(design) ? partFrom(design) : design.map(partFrom);
}

/** Keeps the stored login, and a config that spells out a header, from models and from every server of ours. */
function keepLoginSecret(root: string, { storageState, headers = {} }: MatchOptions, configFiles: string[]): void {
  const spellsOutHeader = (file: string): boolean =>
    Object.values(headers).some((value) => value && readFileSync(file, 'utf8').includes(value));
  const stored = storageState ? [resolve(root, storageState)] : [];
  for (const file of [...stored, ...configFiles.filter(spellsOutHeader)]) markSecret(file);
}

function refuseUnboundedEdits({ implementer, editable }: LoopOptions, lead = ''): void {
  if (implementer && !editable)
    throw new InputError(
      `${lead}Option "editable" is required with an implementer. List the files that it may change.`,
    );
}

/** A config's paths start at its own folder, which may lie above the project's root. */
function withPathsFrom(root: string, folder: string, config: Config): Config {
  if (folder === resolve(root)) return config;
  const { reference, baseline, storageState, site, implementer } = config;
  const moved = (path: string): string => pathFrom(root, resolve(folder, path));
  const isAddress = (text: string): boolean => isOnServer(text) || text.startsWith('file:');
  return {
    ...config,
    ...(reference && !isAddress(reference) && { reference: moved(reference) }),
    ...(typeof baseline === 'string' && { baseline: moved(baseline) }),
    ...(storageState && { storageState: moved(storageState) }),
    ...(typeof site === 'string' && { site: moved(site) }),
    ...(typeof implementer === 'object' &&
      'module' in implementer && { implementer: { module: moved(implementer.module) } }),
  };
}
