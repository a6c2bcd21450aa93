import type { LoopOptions } from '../options.js';
import { claudeAgent } from './claude/claude.js';
import { commandAgent } from './command.js';
import type { Agent } from './implementer.js';
import { moduleAgent } from './module.js';
import { CLAUDE_CODE, CODEX, presetAgent } from './presets.js';

/** Undefined for `tokens`, which needs no briefing and costs nothing. */
export function createAgent({ implementer, fastModel, strongModel }: LoopOptions): Agent | undefined {
  const models = { fast: fastModel, strong: strongModel };
  if (implementer === undefined || implementer === 'tokens') return undefined;
  if (implementer === 'claude') return claudeAgent(models);
  if (typeof implementer === 'string')
    return presetAgent({ 'claude-code': CLAUDE_CODE, codex: CODEX }[implementer], models);
  return 'module' in implementer ? moduleAgent(implementer.module) : commandAgent(implementer.command);
}
