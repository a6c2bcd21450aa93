import { readFileSync } from 'node:fs';
import { isMap, isSeq, parseDocument } from 'yaml';
import { pathFrom } from '../../model/paths.js';
import { type Facts, MANAGERS } from './detect.js';

const TEMPLATE = new URL('../../../templates/design-gate.yml', import.meta.url);

/** The shipped workflow, fitted to the package manager, the config and a project below the top of its repository. */
export function workflowFor({ root, repository, manager }: Facts, configFlag: string): string {
  const workflow = parseDocument(readFileSync(TEMPLATE, 'utf8'));
  const folder = pathFrom(repository, root);
  const steps = workflow.getIn(['jobs', 'design', 'steps']);
  for (const step of isSeq(steps) ? steps.items : []) {
    if (!isMap(step)) continue;
    const [run, path] = [step.get('run'), step.getIn(['with', 'path'])];
    if (typeof run === 'string')
      step.set('run', run.replace('npm ci', MANAGERS[manager].ci).replace('playwright test', `$&${configFlag}`));
    if (folder && path) step.setIn(['with', 'path'], `${folder}/${path}`);
    // Its cache needs the package manager, which only the next step installs.
    if (manager !== 'npm' && String(step.get('uses')).startsWith('actions/setup-node'))
      step.setIn(['with', 'package-manager-cache'], false);
  }
  if (folder) workflow.setIn(['jobs', 'design', 'defaults', 'run', 'working-directory'], folder);
  return workflow.toString({ lineWidth: 0 });
}
