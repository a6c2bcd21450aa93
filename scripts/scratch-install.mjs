import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const repository = fileURLToPath(new URL('..', import.meta.url));

/** Installs the built package in a scratch project. A link won't do: Playwright compiles what lies outside node_modules. */
export function installInto(project) {
  const installed = join(project, 'node_modules/playwright-design-gate');
  for (const name of ['dist', 'design-systems', 'templates', 'package.json'])
    cpSync(join(repository, name), join(installed, name), { recursive: true });
  symlinkSync(join(repository, 'node_modules'), join(installed, 'node_modules'), 'junction');
  symlinkSync(join(repository, 'node_modules/@playwright'), join(project, 'node_modules/@playwright'), 'junction');
}
