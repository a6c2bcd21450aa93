import { expect } from '@playwright/test';
import type { Check } from '../../dist/refine/assertion.js';
import { driveLoop } from '../../dist/refine/drive.js';
import { Loop, type LoopSetup } from '../../dist/refine/loop.js';
import type { LoopOptions } from '../../dist/refine/options.js';
import type { Outcome } from '../../dist/refine/outcome.js';
import type { Folder } from './folder.js';
import { checkOf, gapOf } from './results.js';

/** Real agents edit these real files. The "page" is one file that holds its own score. */
export const FILES = {
  'src/score': '5',
  'src/a.spec.ts': 'a test',
  'src/design-baseline.json': 'accepted',
  'DESIGN.md': 'the design',
  'notes.txt': 'uncommitted',
};

export const PRELUDE = `const fs = require('fs'); const score = Number(fs.readFileSync('src/score'));
  const set = (value) => fs.writeFileSync('src/score', String(value));`;

export function optionsFor(script: string, options: LoopOptions = {}): LoopOptions {
  return {
    implementer: { command: [process.execPath, '-e', PRELUDE + script] },
    editable: ['src'],
    ci: true,
    ...options,
  };
}

export function start(folder: Folder, script: string, options?: LoopOptions, setup?: Partial<LoopSetup>): Loop {
  return new Loop({ root: folder.root, options: optionsFor(script, options), onProgress() {}, ...setup });
}

export function look(folder: Folder): Check {
  return checkOf(Number(folder.read('src/score')), [gapOf({ severity: 'major' })]);
}

export function refine(...args: Parameters<typeof start>): Promise<Outcome | undefined> {
  return driveLoop(start(...args), async () => look(args[0]));
}

export function expectUntouched(folder: Folder): void {
  expect(Object.fromEntries(Object.keys(FILES).map((name) => [name, folder.read(name)]))).toEqual(FILES);
}
