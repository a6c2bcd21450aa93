import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const repository = fileURLToPath(new URL('..', import.meta.url));

/** Installs the built package in a scratch project. A link won't do: Playwright compiles what lies outside node_modules. */
export function installInto(project) {
  link(join(repository, 'node_modules'), join(copyInto(project), 'node_modules'));
  link(join(repository, 'node_modules/@playwright'), join(project, 'node_modules/@playwright'));
}

/** The same with only the production dependencies, and with the Playwright that is installed in the folder `other`. */
export function installBeside(project, other) {
  const installed = copyInto(project);
  const { dependencies } = JSON.parse(readFileSync(join(repository, 'package.json'), 'utf8'));
  for (const name of Object.keys(dependencies))
    link(join(repository, 'node_modules', name), join(installed, 'node_modules', name));
  link(join(other, 'node_modules/@playwright'), join(project, 'node_modules/@playwright'));
}

function copyInto(project) {
  const installed = join(project, 'node_modules/playwright-design-gate');
  for (const name of ['dist', 'design-systems', 'templates', 'package.json'])
    cpSync(join(repository, name), join(installed, name), { recursive: true });
  return installed;
}

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, 'junction');
}
