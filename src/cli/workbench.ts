import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../model/errors.js';
import { repeated } from '../model/flag.js';
import { validate } from '../model/validate.js';
import { requireProgram } from '../refine/processes/command.js';
import { onInterrupt } from '../refine/processes/signals.js';
import { paletteFor } from '../report/text.js';
import { EFFORTS } from '../workbench/chat/efforts.js';
import { chatSettings } from '../workbench/chat/entries.js';
import type { OpenWorkbench, WorkbenchSetup } from '../workbench/open.js';
import { addFlag, addLoopFlags, addMatchFlags, type Flags, readFlags } from './shared/flags.js';
import { withStatus } from './shared/status.js';

interface WorkbenchFlags extends Flags {
  url?: string;
  port?: number;
  public?: boolean;
  claude?: string;
  allow?: string[];
  thinking: boolean;
}

export function addWorkbenchCommand(program: Command): void {
  const command = program
    .command('workbench')
    .description('watch a page in the browser, with its gaps, an agent and the changes beside it')
    .argument('[folder]', 'the project', '.')
    .option('--url <url|file>', "the page: your dev server's URL, or a file of the folder (default: index.html)")
    .option('--port <number>', 'the port (default: a free one)', port)
    .option('--public', 'listen on every network interface, without encryption')
    .option('--claude <program>', "Claude Code's program, for the chat (default: claude)")
    .option('--model <name>', "the chat's model")
    .addOption(new Option('--effort <level>', "the chat's effort").choices(EFFORTS))
    .option('--no-thinking', "turn the chat's thinking off")
    .action(async (folder: string, flags: WorkbenchFlags) => {
      const setup = setupOf(folder, flags);
      const opening = import('../workbench/open.js').then(({ openWorkbench }) => openWorkbench(setup));
      process.exitCode = await serve(await withStatus('Starting', opening), setup.isPublic);
    });
  addFlag(command, 'allow', 'what the chat\'s agent may do without asking, such as "Edit"', repeated('<rule>'));
  const shared = addLoopFlags(addMatchFlags(program.createCommand())).options;
  for (const option of shared) if (!['json', 'resume'].includes(option.name())) command.addOption(option);
}

function setupOf(folder: string, given: WorkbenchFlags): WorkbenchSetup {
  const { url, port = 0, public: isPublic = false, claude, allow = [], model, effort, thinking, ...flags } = given;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`There is no folder "${folder}". To name a page, give --url.`);
  if (claude) requireProgram([claude], process.cwd(), '--claude');
  const program = claude && /[\\/]/.test(claude) ? resolve(claude) : (claude ?? 'claude');
  const agent = { program, allow, settings: validate(chatSettings, { model, effort, thinking }) };
  const design = flags.design && existsSync(flags.design) ? resolve(flags.design) : flags.design;
  return { folder, address: url, port, isPublic, design, agent, ...readFlags(flags) };
}

/** Resolves to the exit code once a signal has come and everything is closed. */
async function serve(workbench: OpenWorkbench, isPublic: boolean): Promise<number> {
  let stopListening = (): void => {};
  const ended = new Promise<number>((resolve) => {
    stopListening = onInterrupt(resolve);
  });
  const { bold, dim } = paletteFor(process.stdout);
  console.log(`${bold('Workbench')}  ${workbench.url}`);
  console.log(dim('Whoever has this address can run commands as you. Ctrl-C ends it.'));
  if (isPublic) {
    const { yellow } = paletteFor(process.stderr);
    const ports = `${new URL(workbench.url).port} and ${workbench.previewPort}`;
    console.error(
      `${yellow('WARNING')}  --public has opened ports ${ports} to the network. Nothing is encrypted, so anyone who sees the traffic gets the token.`,
    );
  }
  try {
    return await Promise.race([ended, workbench.start().then(() => ended)]);
  } finally {
    await withStatus('Closing', workbench.close());
    stopListening();
  }
}

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Expected a port from 0 to 65535.');
  return Number(text);
}
