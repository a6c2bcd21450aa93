import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join, relative, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { filesBeside } from '../design/companions.js';
import { openSystem } from '../design/systems/open.js';
import { searchSystems } from '../design/systems/search.js';
import { InputError } from '../model/errors.js';
import { projectRoot } from '../model/root.js';
import { writeWhole } from '../model/write.js';
import { paletteFor, plain } from '../report/text.js';

interface Flags {
  daemon?: string;
  json?: boolean;
  to: string;
  force?: boolean;
}

export function addSystemsCommand(program: Command): void {
  const systems = program
    .command('systems')
    .description('list the design systems that can be named in place of a path')
    .argument('[words...]', 'show only those whose name or summary has all these words')
    .addOption(new Option('--daemon <url>', 'the address of an open-design daemon').env('OD_DAEMON_URL'))
    .option('--json', 'print JSON')
    .action(list);

  systems
    .command('add')
    .description('copy a design system into the project')
    .argument('<name>', 'its name')
    .option('--to <folder>', 'where to put its DESIGN.md', '.')
    .option('--force', 'replace files that are already there')
    .action((name: string, _: Flags, command: Command) => add(name, command.optsWithGlobals()));
}

async function list(words: string[], { daemon, json }: Flags): Promise<void> {
  const found = await searchSystems(words, projectRoot(), daemon);
  if (json) return console.log(JSON.stringify(found, null, 2));
  if (found.length === 0) return console.log(`No design system matches "${plain(words.join(' '))}".`);

  const { bold, dim } = paletteFor(process.stdout);
  const width = Math.max(...found.map(({ name }) => plain(name, 30).length));
  const room = Math.max(40, (process.stdout.columns ?? 160) - width - 14);
  for (const { name, from, summary = '' } of found) {
    console.log(`${bold(plain(name, 30).padEnd(width))}  ${dim(from.padEnd(9))}  ${plain(summary, room)}`.trimEnd());
  }
}

async function add(name: string, { daemon, to, force, json }: Flags): Promise<void> {
  const root = projectRoot();
  const { path, text } = await openSystem(name, root, daemon);
  const beside = path ? await filesBeside(path) : [];
  const folder = resolve(root, to);
  const copies = [
    { target: join(folder, 'DESIGN.md'), content: text },
    ...(await Promise.all(
      beside.map(async (file) => ({ target: join(folder, basename(file)), content: await readFile(file) })),
    )),
  ];
  const shown = (file: string): string => relative(root, file);
  const taken = copies.find(({ target }) => existsSync(target));
  if (taken && !force) {
    throw new InputError(
      `${shown(taken.target)} already exists. Choose another folder with --to, or replace it with --force.`,
    );
  }
  try {
    for (const { target, content } of copies) writeWhole(target, content);
  } catch (error) {
    throw new InputError(`Can't write to the folder ${shown(folder) || '.'}: ${(error as Error).message}`);
  }
  const written = copies.map(({ target }) => shown(target));
  console.log(json ? JSON.stringify({ written }) : `Wrote ${written.map((file) => plain(file)).join(' and ')}.`);
}
