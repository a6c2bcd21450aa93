import { resolve } from 'node:path';

/** The folder that relative paths start at. */
export function projectRoot(): string {
  return resolve(process.env.DESIGN_GATE_ROOT || '.');
}
