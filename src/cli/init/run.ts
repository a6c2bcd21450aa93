import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { findDesign } from '../../design/nearest.js';
import { InputError } from '../../model/errors.js';
import { pathFrom, pathWithin } from '../../model/paths.js';
import { createWhole } from '../../model/write.js';
import { paletteFor, plain, plainLines } from '../../report/text.js';
import { configure } from '../../run/config.js';
import { toUrl } from '../../run/visit.js';
import { CANCELLED, EXIT_CODES } from '../shared/exit.js';
import { optionsOf } from '../shared/flags.js';
import { isTerminal } from '../shared/status.js';
import { type Choices, isUrl } from './code.js';
import { detect, type Facts } from './detect.js';
import { browserAdvice, install, missingParts, playwrightWarning } from './install.js';
import { type NewFile, type Plan, planFiles } from './plan.js';

const FIRST_SYSTEM = 'modern-minimal';

export interface InitFlags extends Partial<Choices> {
  url?: string;
  yes?: boolean;
  dryRun?: boolean;
}

/** Returns the exit code. */
export async function init(root: string, flags: InitFlags): Promise<number> {
  const facts = detect(root);
  const missing = missingParts(facts);
  const choices = await choose(
    facts,
    flags,
    missing.map(({ what }) => what),
  );
  if (!choices) {
    console.log('Cancelled. Nothing was written.');
    return CANCELLED;
  }
  const plan = await planFiles(facts, choices);
  const { green, dim, red, yellow } = paletteFor(process.stdout);
  if (isTerminal(process.stdout)) console.log();
  for (const file of plan.files) {
    const isNew = flags.dryRun ? file.content !== undefined && !existsSync(file.path) : create(file);
    const name = plain(pathFrom(root, file.path));
    console.log(isNew ? `${green(flags.dryRun ? 'Would add' : 'Added')}  ${name}` : dim(`Kept   ${name}`));
  }

  const installs = choices.install && !flags.dryRun;
  while (installs && missing[0]) {
    const failure = await install(missing[0], root);
    if (failure) {
      console.log(`${red('Could not install')} ${missing[0].what}:\n${plainLines(failure).replace(/^/gm, '  ')}`);
      break;
    }
    console.log(`${green('Installed')}  ${missing.shift()?.what}`);
  }
  const warning = playwrightWarning(root, choices.implementer !== undefined);
  if (warning) console.log(`\n${yellow(warning)}`);
  console.log(
    formatNext(
      plan,
      missing.map(({ command }) => command.join(' ')),
    ),
  );
  const advice = await browserAdvice(missing);
  if (advice) console.log(`\n${plain(advice, 400)}`);
  return installs && missing.length > 0 ? EXIT_CODES.BLOCKED : 0;
}

async function choose(facts: Facts, flags: InitFlags, missing: string[]): Promise<Choices | undefined> {
  const { root, config } = facts;
  const { implementer, editable, workflow, install } = flags;
  optionsOf({ implementer, editable }, root);
  const readPage = (typed: string): string => {
    const url = toUrl(typed.trim(), root);
    return isUrl(url) ? url : pathFrom(root, fileURLToPath(url));
  };
  const page = flags.url === undefined ? undefined : readPage(flags.url);
  const design = flags.design ?? configuredDesign(root) ?? ownDesign(facts);
  const given = { page, server: flags.server, design, implementer, editable, workflow, install };
  const isGuessedSite =
    !page || (facts.page && URL.canParse(facts.page) && page.startsWith(new URL(facts.page).origin));
  const suggested: Choices = {
    ...given,
    page: page ?? (config?.hasBaseUrl && !flags.server && !facts.server ? undefined : facts.page),
    server: flags.server ?? (isGuessedSite ? facts.server : undefined),
    design: design ?? FIRST_SYSTEM,
    workflow: workflow ?? true,
    install: install ?? true,
  };
  if (!flags.yes && isTerminal(process.stdin) && isTerminal(process.stdout)) {
    return (await import('./ask.js')).askChoices({ facts, given, suggested, missing, readPage });
  }
  if (!suggested.page && !config?.hasBaseUrl && !config?.isGated) {
    throw new InputError(
      'No dev server or index.html was found here. Name the page with --url, and the command that serves it with --server.',
    );
  }
  if (flags.server && !(suggested.page && isUrl(suggested.page)))
    throw new InputError('--server needs the address that it serves. Give that with --url.');
  return suggested;
}

/** For a design that is a list, a pattern or a theme object, this returns the config's own path. */
function configuredDesign(root: string): string | undefined {
  const { design, files } = configure(root);
  return typeof design === 'object' || design?.includes('*') ? files[0] : design;
}

/** A DESIGN.md outside the repository is ignored, because other checkouts would not have it. */
function ownDesign({ root, repository }: Facts): string | undefined {
  const file = findDesign(root);
  return file && pathWithin(repository, file) ? file : undefined;
}

/** Returns whether the file is new. */
function create({ path, content }: NewFile): boolean {
  return content !== undefined && createWhole(path, content);
}

function formatNext({ command, isNewDesign }: Plan, installs: string[]): string {
  const { bold, cyan, dim } = paletteFor(process.stdout);
  const steps = [
    ...installs.map((line) => [line, '']),
    [command, 'score the page against its design'],
    ['npx playwright-design-gate watch', 'score it after each save'],
    ['npx playwright-design-gate doctor', 'if something does not work'],
  ];
  const width = Math.max(...steps.map(([line = '', why]) => (why ? line.length : 0)));
  return [
    `\n${bold('Next')}`,
    ...steps.map(([line = '', why]) => `  ${why ? `${cyan(line.padEnd(width))}  ${dim(why)}` : cyan(line)}`),
    ...(isNewDesign
      ? [
          '\nDESIGN.md is a starting point. The first run lists where your page differs from it; edit the page or the design.',
        ]
      : []),
  ].join('\n');
}
