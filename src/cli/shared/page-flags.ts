import { type Command, Option } from 'commander';
import type { LoopOptions } from '../../refine/options.js';
import type { Outcome } from '../../refine/outcome.js';
import type { PagesRequest } from '../../run/pages.js';
import type { Flags } from './flags.js';

export type PageFlags = Flags & Pick<PagesRequest, 'site' | 'storybook' | 'feedback'>;

/** For `check` and `loop`, whose page may then be left out. */
export function addPageFlags(command: Command): Command {
  const [page] = command.registeredArguments;
  if (page) page.argOptional().description = 'the page or, with --site, the URL or folder that the pages are under';
  return command
    .option('--site [file]', 'check the pages of a SITE.md, and compare their shared parts (default: SITE.md)')
    .option(
      '--storybook [url|folder]',
      'check every story of a running or built Storybook (default: localhost:6006, else storybook-static)',
    )
    .addOption(new Option('--feedback <tool>', 'put open annotations ahead of the other gaps').choices(['drawbridge']));
}

/** The config's `site` is used when no page is named, or when `--site` is given without a file. */
export function siteOf(
  target: string | undefined,
  { site: flag, storybook }: Pick<PageFlags, 'site' | 'storybook'>,
  { site }: LoopOptions,
): PageFlags['site'] {
  const asksForConfig = flag === true || (flag === undefined && target === undefined && !storybook);
  return (asksForConfig && site) || flag;
}

/** What `--json` prints of a site or a Storybook. */
export function siteJson({ assertions }: Outcome): object {
  const pages = assertions.map(({ title, result }) => ({ page: title, ...result }));
  return { schema: 1, pass: pages.length > 0 && pages.every(({ pass }) => pass), pages };
}
