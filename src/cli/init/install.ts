import { createRequire } from 'node:module';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { BrowserType } from '@playwright/test';
import { execa } from 'execa';
import { createWhole } from '../../model/write.js';
import { isAtLeast, oldestPlaywright, UPDATE_FOR_LOOP, whyNoLoop } from '../../playwright/version.js';
import { installedChromium } from '../../run/installed-browser.js';
import { resolveFrom } from '../../watch/tests-run.js';
import { withStatus } from '../shared/status.js';
import { type Facts, MANAGERS } from './detect.js';

const PACKAGES = ['playwright-design-gate', '@playwright/test'];
const BROWSER: Install = { what: 'Chromium', command: ['npx', 'playwright', 'install', 'chromium'] };

interface Install {
  what: string;
  command: string[];
}

/** What the design tests need and the project lacks. */
export function missingParts({ root, manager }: Facts): Install[] {
  const packages = PACKAGES.filter((name) => !resolveFrom(root, name));
  const add = { what: packages.join(', '), command: [manager, ...MANAGERS[manager].add, ...packages] };
  return [...(packages.length > 0 ? [add] : []), ...(hasBrowser(root) ? [] : [BROWSER])];
}

/** Where Playwright's Chromium is still missing, says how the tests can use the browser that the command line has. */
export async function browserAdvice(missing: Install[]): Promise<string | undefined> {
  if (!missing.includes(BROWSER)) return undefined;
  // The import fails where Playwright is not installed yet.
  const path = await import('../../run/find-browser.js').then(({ findBrowser }) => findBrowser()).catch(() => {});
  return path
    ? `If Chromium can't be downloaded, the tests can use this machine's browser. Set DESIGN_GATE_BROWSER=${path}`
    : undefined;
}

/** What to say if the project's Playwright is too old for the gate, or for the loop that was asked for. */
export function playwrightWarning(root: string, wantsLoop: boolean): string | undefined {
  const manifest = resolveFrom(root, '@playwright/test/package.json');
  if (!manifest) return undefined;
  const { version } = createRequire(import.meta.url)(manifest);
  const oldest = oldestPlaywright();
  if (!isAtLeast(version, oldest))
    return `The gate needs Playwright ${oldest} or later, and this is ${version}. Update @playwright/test.`;
  const why = wantsLoop ? whyNoLoop(version) : undefined;
  return why && `${why} Your tests will score and report, and edit nothing.\n${UPDATE_FOR_LOOP}`;
}

/** Returns what went wrong, if anything did. */
export async function install(
  { what, command: [program = '', ...args] }: Install,
  root: string,
): Promise<string | undefined> {
  // Without a package.json here, a package manager would install into a folder above.
  createWhole(join(root, 'package.json'), '{\n  "private": true\n}\n');
  const running = execa(program, args, { cwd: root, stdin: 'ignore', all: true, reject: false });
  const { failed, all, shortMessage } = await withStatus(`Installing ${what}`, running);
  if (!failed) return undefined;
  const lines = stripVTControlCharacters(all ?? '')
    .trim()
    .split('\n');
  return lines.slice(0, 8).join('\n') || shortMessage;
}

function hasBrowser(root: string): boolean {
  if (process.env.DESIGN_GATE_BROWSER) return true;
  const playwright = resolveFrom(root, '@playwright/test');
  if (!playwright) return false;
  const { chromium }: { chromium: BrowserType } = createRequire(import.meta.url)(playwright);
  return installedChromium(chromium.executablePath()) !== undefined;
}
