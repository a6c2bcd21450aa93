import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { foldersUpFrom } from '../model/paths.js';

/**
 * The Chromium that Playwright has installed, given the path that it names. After `playwright install --only-shell`
 * there is only the headless shell. No API names that, but its folder is beside the whole browser's.
 */
export function installedChromium(named: string): string | undefined {
  if (existsSync(named)) return named;
  const folder = foldersUpFrom(named).find((one) => /^chromium(_\w+)?-\d+$/.test(basename(one)));
  if (!folder) return undefined;
  const cwd = join(dirname(folder), basename(folder).replace('chromium', 'chromium_headless_shell'));
  return globSync('*/{chrome-headless-shell,headless_shell}{,.exe}', { cwd, absolute: true })[0];
}
