import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

const MATCHER = /\.(toMatchDesign\w*|toBeSelfContainedDesign)\b/;
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.[^'"]*)['"]/g;
const ENDINGS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'];

/** Whether a spec names one of our matchers, itself or in a helper that it imports by a relative path. */
export function checksDesign(file: string, seen = new Set<string>()): boolean {
  if (seen.has(file)) return false;
  seen.add(file);
  const text = readFileSync(file, 'utf8');
  if (MATCHER.test(text)) return true;
  return [...text.matchAll(RELATIVE_IMPORT)].some(([, path = '']) => {
    const imported = moduleAt(resolve(dirname(file), path));
    return imported !== undefined && checksDesign(imported, seen);
  });
}

function moduleAt(path: string): string | undefined {
  const stem = path.replace(/\.[cm]?[jt]sx?$/, '');
  const candidates = [stem, resolve(stem, 'index')].flatMap((name) => ENDINGS.map((ending) => name + ending));
  return candidates.find((file) => {
    try {
      return statSync(file).isFile();
    } catch {
      return false;
    }
  });
}
