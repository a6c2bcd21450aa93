import { basename } from 'node:path';
import { messageOf } from '../../model/errors.js';
import { type LoopOptions, roundTimeout } from '../options.js';
import { requireProgram, runCommand } from '../processes/command.js';
import { withinLimit } from '../processes/time-limit.js';
import type { Progress } from '../records/progress.js';
import type { Project } from '../workspace/project.js';
import { HOOK_NAMES, type Hook, type HookEvent, type HookName } from './options.js';

const SHOWN_LINES = 10;
const INTERPRETER = /^(node|tsx|bun|deno|(ba|z)?sh|python[\d.]*|ruby|pwsh)(\.exe)?$/;

export interface HookAnswer {
  code: number;
  /** Such as `The pre-round hook exited with code 1.` */
  said: string;
}

/** Calls the user's hooks. One that throws, hangs or is killed counts as exit code 1. */
export class HookRunner {
  constructor(
    private readonly project: Project,
    private readonly options: LoopOptions,
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  has(name: HookName): boolean {
    return this.options.hooks?.[name] !== undefined;
  }

  /** Throws a BlockedError if a hook's program is missing. */
  prepare(): void {
    for (const [name, hook] of Object.entries(this.options.hooks ?? {})) {
      if (!Array.isArray(hook)) continue;
      requireProgram(hook, this.project.root, `hooks.${name}`);
      // An agent that could rewrite a hook could approve itself.
      const [program = '', ...args] = hook;
      const script = INTERPRETER.test(basename(program)) ? args.find((word) => !word.startsWith('-')) : program;
      if (script) this.project.guard([script]);
    }
  }

  async run(name: HookName, facts: Omit<HookEvent, 'schema' | 'hook'>, signal: AbortSignal): Promise<HookAnswer> {
    const hook = this.options.hooks?.[name];
    if (!hook) return { code: 0, said: '' };
    const what = `The ${HOOK_NAMES[name]} hook`;
    const json = JSON.stringify({ schema: 1, hook: HOOK_NAMES[name], ...facts } satisfies HookEvent);
    try {
      const limit = roundTimeout(this.options);
      const { code, said } = await withinLimit({ what: 'it', limit, signal }, (stop) => this.call(hook, json, stop));
      return { code, said: `${what} ${said}.` };
    } catch (error) {
      signal.throwIfAborted();
      return { code: 1, said: `${what} failed: ${messageOf(error)}` };
    }
  }

  private async call(hook: Hook, json: string, signal: AbortSignal): Promise<HookAnswer> {
    if (!Array.isArray(hook)) {
      // Its own copy, so that it can't change a verdict by accident.
      const returned = await hook(JSON.parse(json));
      return { code: typeof returned === 'number' ? returned : 0, said: `returned ${returned}` };
    }
    const ran = await runCommand(hook, { cwd: this.project.root, input: json, signal });
    const lines = ran.output.split('\n').filter((line) => line.trim());
    for (const step of lines.slice(-SHOWN_LINES)) this.onProgress({ step });
    return { code: ran.exitCode ?? 1, said: ran.failure ?? '' };
  }
}
