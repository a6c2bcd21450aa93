import type { LoopOptions } from '../options.js';
import { claudeAgent } from './claude/claude.js';
import { commandAgent } from './command.js';
import type { Agent } from './implementer.js';
import { moduleAgent } from './module.js';
import { CLAUDE_CODE, CODEX, presetAgent } from './presets.js';

/** Undefined for `tokens`, which needs no briefing and costs nothing. */
export function createAgent({ implementer, fastModel, strongModel }: LoopOptions): Agent | undefined {
  const models = { fast: fastModel, strong: strongModel };
  switch (implementer) {
    case undefined:
    case 'tokens':
      return undefined;
    case 'claude':
      return claudeAgent(models);
    case 'claude-code':
      return presetAgent(CLAUDE_CODE, models);
    case 'codex':
      return presetAgent(CODEX, models);
    default:
      return 'module' in implementer ? moduleAgent(implementer.module) : commandAgent(implementer.command);
  }
}
