import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { memoize } from '../model/collections.js';
import { pathWithin } from '../model/paths.js';
import type { Gap } from '../model/result.js';

const FILE = fileURLToPath(new URL('../../docs/rules.md', import.meta.url));

/** For reports, which are read on other machines. */
export const INSTALLED_RULES = 'node_modules/playwright-design-gate/docs/rules.md';

/** The first paragraph of a rule's entry, as plain text. A plugin has none, and some installs strip the docs. */
export const summaryOf = memoize((rule: string): string | undefined => {
  const paragraphs = existsSync(FILE) ? readFileSync(FILE, 'utf8').split(/\r?\n\r?\n/) : [];
  const heading = paragraphs.indexOf(`### \`${rule}\``);
  const first = heading < 0 ? undefined : paragraphs[heading + 1];
  return first?.replace(/\[([^\]]+)\]\([^)]+\)/g, '$1').replace(/\s+/g, ' ');
});

/** Such as `Rules explained: docs/rules.md#palette, #spacing`. Undefined where none of the rules has an entry. */
export function pointToRules(gaps: Gap[], file = fileFromHere()): string | undefined {
  const anchors = [...new Set(gaps.map(({ rule }) => rule))].filter((rule) => summaryOf(rule)).map((id) => `#${id}`);
  return anchors.length > 0 ? `Rules explained: ${file}${anchors.join(', ')}` : undefined;
}

function fileFromHere(): string {
  return existsSync(INSTALLED_RULES) ? INSTALLED_RULES : pathWithin(process.cwd(), FILE) || FILE;
}
