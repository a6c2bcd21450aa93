import type { LoopOptions } from '../options.js';
import { commandImplementer } from './command.js';
import type { Implementer } from './implementer.js';
import { tokensImplementer } from './tokens/tokens.js';

export function createImplementer(named: NonNullable<LoopOptions['implementer']>): Implementer {
  return named === 'tokens' ? tokensImplementer : commandImplementer(named.command);
}
