import { type Command, Option } from 'commander';
import { toStylesheet } from '../design/export/css.js';
import { toDesignTokens } from '../design/export/dtcg.js';
import { toFrontMatter } from '../design/export/front-matter.js';
import { loadDesignFrom } from '../design/load.js';
import { nearestDesign } from '../design/nearest.js';
import type { Design } from '../model/design.js';
import { projectRoot } from '../model/root.js';
import { paletteFor } from '../report/text.js';
import { formatDesign, formatWarning } from '../report/tokens.js';
import { projectDesign } from '../run/config.js';

const EXPORTS = {
  json: (design: Design): string => JSON.stringify({ schema: 1, ...design }, null, 2),
  css: (design: Design): string => toStylesheet(design).trimEnd(),
  'front-matter': toFrontMatter,
  dtcg: (design: Design): string => JSON.stringify(toDesignTokens(design), null, 2),
};

export function addTokensCommand(program: Command): void {
  program
    .command('tokens')
    .description('show how a design was read, or export it')
    .argument(
      '[design...]',
      "a DESIGN.md, token files, a theme or a design system's name (default: the project's design)",
    )
    .addOption(new Option('--format <format>', 'export the design in this format').choices(Object.keys(EXPORTS)))
    .action(async (sources: string[], { format }: { format?: keyof typeof EXPORTS }) => {
      const root = projectRoot();
      const design = await loadDesignFrom(
        sources.length > 0 ? sources : (projectDesign(root) ?? nearestDesign(root)),
        root,
      );
      if (!format) return console.log(formatDesign(design, paletteFor(process.stdout)));
      for (const warning of design.warnings) console.error(formatWarning(warning));
      console.log(EXPORTS[format](design));
    });
}
