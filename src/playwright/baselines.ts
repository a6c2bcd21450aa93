import { join } from 'node:path';
import type { TestInfo } from '@playwright/test';
import { baselineName, namesFile } from '../check/baseline/name.js';
import { InputError } from '../model/errors.js';
import { isNested } from '../refine/options.js';
import { configure } from '../run/config.js';
import type { PlaceInTest } from './test-checks.js';

/**
 * Assertions that share a file would overwrite one another's gaps. They may read the config's file, but not write it.
 */
export function refuseSharedFile(ofWithDesignGate: unknown, toBeWritten: unknown, root: string): void {
  if (namesFile(ofWithDesignGate))
    throw new InputError(
      'Option "baseline" of withDesignGate: one file cannot serve every assertion. Give true, or a folder.',
    );
  if (namesFile(toBeWritten) && toBeWritten === configure(root).match.baseline) {
    const advice = 'Run "design-gate check --update-snapshots", or set "baseline" in the config to true or a folder.';
    throw new InputError(`Every assertion reads ${toBeWritten}, so none may write it. ${advice}`);
  }
}

export function baselinePath(option: true | string, info: TestInfo, { receiver, ordinal }: PlaceInTest): string {
  if (namesFile(option)) return option;
  const folder = option === true ? info.snapshotDir : join(option, ...(info.titlePath[0] ?? '').split(/[\\/]/));
  const parts = [
    ...info.titlePath.slice(1),
    receiver === 'page' ? '' : receiver,
    ordinal > 1 ? ordinal : '',
    info.project.name,
  ];
  return join(folder, baselineName(parts, 'test'));
}

/** Playwright's default, `missing`, would accept a page's gaps unasked. An agent in the loop may not accept any. */
export function updatesBaselines(info: TestInfo | undefined): boolean {
  return !isNested() && ['all', 'changed'].includes(info?.config.updateSnapshots ?? '');
}
