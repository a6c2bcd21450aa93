import { resolve } from 'node:path';
import { InputError } from '../model/errors.js';
import { type DesignFile, fromText, isFile, openFile } from './file.js';
import { formatOf } from './formats.js';
import { type ConfiguredSource, ImportedTheme, isTheme } from './source.js';

const SYSTEM_NAME = /^(?!.*\.(md|markdown|txt|p?css|s[ac]ss|json|ya?ml|[cm]?[jt]sx?)$)[\p{L}\d][\p{L}\d ._-]{0,60}$/iu;
const MOST_FILES = 500;

/** All that a design is given as. Documents come first, since they overrule the rest. */
export interface Sources {
  files: DesignFile[];
  objects: ImportedTheme[];
}

export async function openSources(source: ConfiguredSource, root: string): Promise<Sources> {
  const parts: unknown[] = [source].flat();
  if (parts.length === 0) throw new InputError('The list of design files is empty.');
  const objects = parts.filter((part) => typeof part !== 'string').map(toTheme);
  const opened = await Promise.all(parts.flatMap((part) => (typeof part === 'string' ? open(part, root) : [])));
  const files = [...new Map(opened.flat().map((file) => [file.path ?? file.text, file])).values()];
  const rank = (file: DesignFile): number => Number(formatOf(file) !== 'markdown');
  return { files: files.sort((a, b) => rank(a) - rank(b)), objects };
}

function toTheme(part: unknown): ImportedTheme {
  if (part instanceof ImportedTheme) return part;
  if (isTheme(part)) return new ImportedTheme(part, []);
  const given = typeof part === 'object' && part ? 'an object with none of the keys of a theme' : typeof part;
  throw new InputError(`A design is a path, a text, a name, a theme object or a list of these, not ${given}.`);
}

async function open(source: string, root: string): Promise<DesignFile[]> {
  if (!source.trim() || /[\n\r]|:\s*#[0-9a-f]{3}|\{/i.test(source))
    return [{ ...fromText(source, 'The design text'), root }];
  const path = resolve(root, source);
  if (await isFile(path)) return [await openFile(path, root)];
  if (source.includes('*')) return openMatches(source, root);
  if (!SYSTEM_NAME.test(source)) return [await openFile(path, root)];
  return [await (await import('./systems/open.js')).openSystem(source, root, process.env.OD_DAEMON_URL)];
}

async function openMatches(pattern: string, root: string): Promise<DesignFile[]> {
  const { glob } = await import('tinyglobby');
  const ignore = pattern.includes('node_modules') ? [] : ['**/node_modules/**'];
  const paths = await glob(pattern, { cwd: root, absolute: true, ignore, followSymbolicLinks: false });
  if (paths.length === 0) throw new InputError(`No file matches ${pattern} in ${root}.`);
  if (paths.length > MOST_FILES)
    throw new InputError(`${pattern} matches more than ${MOST_FILES} files, which is the limit for a design.`);
  return Promise.all(paths.sort().map((path) => openFile(resolve(path), root)));
}
