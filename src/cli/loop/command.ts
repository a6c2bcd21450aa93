import type { Command } from 'commander';
import { InputError } from '../../model/errors.js';
import { addBriefFlags, afterBrief } from '../new/command.js';
import { addCriticFlags } from '../shared/critic.js';
import { addLoopFlags, addMatchFlags } from '../shared/flags.js';
import { addPageFlags, type PageFlags } from '../shared/page-flags.js';
import { addModeFlags, type ModeFlags } from './modes.js';

export function addLoopCommand(program: Command): void {
  const command = program.command('loop').description('edit the source until a page, a site or a Storybook passes');
  addPageFlags(addCriticFlags(addMatchFlags(command)));
  addBriefFlags(addModeFlags(addLoopFlags(command))).action(
    async (page: string | undefined, { solo, iterate, manual, dryRun, ...given }: PageFlags & ModeFlags) => {
      if (dryRun) return (await import('./dry-run.js')).printDryRun(page, given);
      if ((given.site || given.storybook) && given.brief !== undefined)
        throw new InputError("--brief makes one page, so it can't be used with --site or --storybook.");
      const [target, flags] = await afterBrief(page, given);
      await (await import('./run.js')).refinePage(target, flags, { solo, iterate, manual });
    },
  );
}
