import { basename } from 'node:path';
import { requireProgram, runCommand } from '../process.js';
import type { Implementer } from './implementer.js';

/** Any agent that takes its prompt on standard input. */
export function commandImplementer(command: string[]): Implementer {
  const name = basename(command[0] ?? '');
  return {
    name,
    confined: false,
    prepare: (project) => requireProgram(command, project.root, 'command'),
    async edit({ project, prompt, signal }) {
      const { failure, output } = await runCommand(command, { cwd: project.root, input: prompt, signal });
      if (failure) throw new Error(`The implementer "${name}" ${failure}, so its round was undone.\n\n${output}`);
      return undefined;
    },
  };
}
