import type { Command } from 'commander';
import type { Host } from '../../critic/tiers.js';
import { InputError } from '../../model/errors.js';
import { heldBackByCi, isNested } from '../../refine/options.js';
import { plain } from '../../report/text.js';
import { isTerminal, StatusLine } from './status.js';

interface CriticFlags {
  critic?: unknown;
  criticModel?: unknown;
}

export function addCriticFlags(command: Command): Command {
  return command
    .option('--critic [tier]', "also ask for a model's opinion of screenshots: spot, review or redesign")
    .option('--no-critic', 'turn --critic off')
    .option('--critic-model <id>', "the critic's model, in place of its tier's default");
}

/** Combines the two flags into the option `critic`, which is dropped in a command that the loop has started. */
export function withCriticOption<Flags extends object>(flags: Flags): Flags {
  const { critic, criticModel: model, ...others }: CriticFlags = flags;
  if (model !== undefined && typeof critic !== 'string') {
    throw new InputError('--critic-model needs a tier. Give --critic spot, review or redesign.');
  }
  const option = model === undefined ? critic : { tier: critic, model };
  return { ...others, ...(critic !== undefined && !isNested() && { critic: option }) } as Flags;
}

/** Prints to standard error, and asks only where someone can answer. One answer holds for the whole command. */
export function terminalHost(status = new StatusLine()): Host {
  const say = (text: string): void => status.print(plain(text), process.stderr);
  if (!process.stdin.isTTY || !isTerminal(process.stderr) || heldBackByCi({})) return { say };
  let answer: boolean | undefined;
  return {
    say,
    async confirm(question) {
      if (answer !== undefined) return answer;
      const { confirm, isCancel } = await import('@clack/prompts');
      status.clear();
      const given = await confirm({ message: plain(question), initialValue: false, output: process.stderr });
      answer = !isCancel(given) && given;
      if (answer) status.busy('The critic is looking');
      return answer;
    },
  };
}
