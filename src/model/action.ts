import type { Action } from './result.js';

/** An action with its note. Code reads the action, so the wording is free to change. */
export function withNote(action: Action): { action: Action; note: string } {
  return { action, note: inWords(action) };
}

function inWords(action: Action): string {
  if (action.kind === 'change-class') return `class ${action.name}`;
  if (action.kind === 'add-state-rule') return `no :${action.state.replace('focus', 'focus-visible')} rule sets it`;
  return action.kind === 'add-class' ? `add a class for ${action.property}` : `add ${action.property} to this rule`;
}
