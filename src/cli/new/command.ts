import { type Command, Option } from 'commander';
import { InputError } from '../../model/errors.js';
import { plainLines } from '../../report/text.js';
import { TEMPLATES } from '../../sources/brief/template-names.js';
import { printJson } from '../shared/exit.js';
import type { Flags } from '../shared/flags.js';
import type { BriefFlags } from './run.js';

export function addNewCommand(program: Command): void {
  const command = program
    .command('new')
    .description('write a DESIGN.md from a sentence')
    .argument('<brief>', 'what is being made, and for whom')
    .addOption(
      new Option('--implementer <name>', 'let a model write the design and a visual proposal').choices(['claude']),
    )
    .option('--out <file>', 'where to write the design', 'DESIGN.md')
    .option('--json', 'print JSON');
  addDesignFlags(command).action(create);
}

/** For `loop`, whose page may then be left out. */
export function addBriefFlags(command: Command): Command {
  command.registeredArguments[0]?.argOptional();
  return addDesignFlags(
    command.option('--brief <text>', 'first write a design, and a page if it is empty (default page: index.html)'),
  );
}

function addDesignFlags(command: Command): Command {
  return command
    .option('--system <name>', 'the design system to start from (default: one that suits the brief)')
    .addOption(
      new Option('--template <name>', 'the kind of page (default: from the brief, else landing)').choices(TEMPLATES),
    )
    .option('--force', 'replace a design that is already there');
}

async function create(brief: string, flags: BriefFlags & { json?: boolean }): Promise<void> {
  const { newDesign } = await import('./run.js');
  const print = printer(flags.json);
  const { assumptions, written } = await newDesign(brief, flags, print);
  if (flags.json) printJson({ schema: 1, assumptions, written });
  else print(`\nIf an assumption is wrong, correct it in ${flags.out}. To build the page:\n  ${loopCommand(flags)}`);
}

/** Without these flags the loop would write a second design, or draw another kind of page. */
function loopCommand({ out, template, implementer = 'tokens' }: BriefFlags): string {
  const design = out === 'DESIGN.md' ? '' : ` --design ${/^[\w./-]+$/.test(out) ? out : '"<design>"'}`;
  const kind = template ? ` --template ${template}` : '';
  return `npx playwright-design-gate loop --brief "<brief>"${design}${kind} --implementer ${implementer}`;
}

/** With `--json`, stdout holds the JSON alone. */
function printer(json: boolean | undefined): (text: string) => void {
  return (text) => (json ? console.error : console.log)(plainLines(text));
}

/** Does what `--brief` asks for, and returns the page and the flags that the loop goes on with. */
export async function afterBrief(target: string | undefined, given: Flags): Promise<[string | undefined, Flags]> {
  const { brief, system, template, force, ...flags } = given as Flags & Partial<BriefFlags> & { brief?: string };
  if (brief === undefined) {
    const stray = Object.entries({ system, template, force }).find(([, value]) => value !== undefined);
    if (stray) throw new InputError(`--${stray[0]} is only for --brief.`);
    return [target, flags];
  }
  if (flags.design === false) throw new InputError("--brief writes a design, so it can't be used with --no-design.");
  const { startLoop } = await import('./run.js');
  const page = target ?? 'index.html';
  const own = { system, template, force, implementer: flags.implementer, out: flags.design ?? 'DESIGN.md' };
  return [page, await startLoop(brief, page, own, flags, printer(flags.json))];
}
