import type { Command } from 'commander';
import { InputError } from '../../model/errors.js';
import { counted, formatScore, plain } from '../../report/text.js';
import { printJson } from '../shared/exit.js';
import { addAccessFlags, kebab } from '../shared/flags.js';
import { withStatus } from '../shared/status.js';
import type { ExtractFlags } from './run.js';

export function addExtractCommand(program: Command): void {
  const command = program
    .command('extract')
    .description('write a DESIGN.md from live pages or from a Figma file')
    .argument('[url|file...]', 'the pages')
    .option('--out <file>', 'where to write the design', 'DESIGN.md')
    .option('--force', 'replace files that are already there')
    .option('--exclude <selector>', 'a subtree to leave out (repeatable)', (one, all: string[] = []) => [...all, one])
    .option(
      '--timeout <ms>',
      'time limit for loading a page, and again for reading it; 0 for none (default: 30000)',
      Number,
    )
    .option('--figma <url|key>', 'a Figma file to read instead, with the token in FIGMA_TOKEN')
    .option('--frames <folder>', 'where to put the pictures of its frames (default: frames, beside the design)')
    .option('--json', 'print JSON')
    .action(extract);
  addAccessFlags(command);
}

async function extract(targets: string[], flags: ExtractFlags): Promise<void> {
  const { figma, out } = flags;
  if ((figma === undefined) === (targets.length === 0))
    throw new InputError('Give one or more pages, or --figma, but not both.');
  const stray = (
    figma === undefined
      ? (['frames'] as const)
      : (['exclude', 'timeout', 'storageState', 'headers', 'waitFor'] as const)
  ).find((name) => name in flags);
  if (stray) throw new InputError(`--${kebab(stray)} is ${stray === 'frames' ? 'only' : 'not'} for --figma.`);

  const { fromFigma, fromPages } = await import('./run.js');
  const { draft, written, pages, notes } = await (figma === undefined
    ? withStatus(`Reading ${counted(targets.length, 'page')}`, fromPages(targets, flags))
    : withStatus('Reading the Figma file', fromFigma(figma, flags)));
  if (flags.json) return printJson({ schema: 1, written, pages, notes });

  const groups = {
    colour: draft.colors,
    'text style': draft.typography,
    'spacing step': draft.spacing,
    component: draft.components,
  };
  const counts = Object.entries(groups).map(([noun, group]) => counted(Object.keys(group).length, noun));
  console.log(`Wrote ${plain(out)}: ${counts.join(', ')}.`);
  for (const file of written.slice(1)) console.log(`Wrote ${plain(file)}.`);
  for (const { page, score, blockedBy } of pages) {
    const blockers =
      blockedBy.length > 0 ? `, but fails on blockers (${blockedBy.join(', ')}), which "design-gate check" lists` : '';
    console.log(`${plain(page)} scores ${formatScore(score)} against it${blockers}.`);
  }
  for (const note of notes) console.log(`Note: ${plain(note, 400)}`);
}
