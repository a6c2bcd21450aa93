import { readFileSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { isMap, isScalar, parseDocument, visit } from 'yaml';
import { type Facts, MANAGERS } from './init-detect.js';

const TEMPLATE = new URL('../../templates/design-gate.yml', import.meta.url);

/** The shipped workflow, fitted to the package manager, the config and a project below the top of its repository. */
export function workflowFor({ root, repository, manager, lockedIn = root }: Facts, configFlag: string): string {
  const workflow = parseDocument(readFileSync(TEMPLATE, 'utf8'));
  const [folder, lockFolder] = [root, lockedIn].map((path) => relative(repository, path).replaceAll(sep, '/'));
  visit(workflow, {
    Pair(_, { key, value }) {
      if (!isScalar(key)) return;
      // setup-node looks for npm's lock file at the top, and fails without it.
      if (key.value === 'with' && isMap(value) && (manager !== 'npm' || lockFolder)) value.delete('cache');
      if (!isScalar(value) || typeof value.value !== 'string') return;
      if (key.value === 'run')
        value.value = value.value.replace('npm ci', MANAGERS[manager].ci).replace('playwright test', `$&${configFlag}`);
      if (folder && (key.value === 'path' || key.value === 'sarif_file'))
        value.value = value.value.replace(/^(?=.)/gm, () => `${folder}/`);
    },
  });
  if (folder) workflow.setIn(['defaults', 'run', 'working-directory'], folder);
  return workflow.toString({ lineWidth: 0, flowCollectionPadding: false });
}
