import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../model/errors.js';
import { nearNames } from '../../model/suggest.js';
import { type DesignFile, fromText, openFile } from '../file.js';
import { findSystem, listSystems, type System } from './library.js';

/** A system's DESIGN.md. The daemon is asked only for a name that nothing on this machine has. */
export async function openSystem(name: string, root: string, daemon: string | undefined): Promise<DesignFile> {
  const systems = await listSystems(root);
  const file = findSystem(name, systems)?.file;
  if (file) return openFile(file, root);
  if (existsSync(resolve(root, name))) return openFile(resolve(root, name), root);
  if (!daemon) throw unknownSystem(name, systems);

  // A test's verdict must not depend on a service that may have changed or be down.
  if (process.env.TEST_WORKER_INDEX !== undefined) {
    const { message } = unknownSystem(name, systems);
    throw new InputError(`${message} A test never asks the daemon: copy its systems with "design-gate systems add".`);
  }
  const { daemonDesign, daemonSystems } = await import('./daemon.js');
  const text = await daemonDesign(daemon, name);
  if (text === undefined) throw unknownSystem(name, [...systems, ...(await daemonSystems(daemon))]);
  return fromText(text, `${name} (open-design)`);
}

function unknownSystem(name: string, systems: System[]): InputError {
  const near = nearNames(name, [...new Set(systems.map((system) => system.name))]).slice(0, 3);
  const hint = near.length > 0 ? ` Did you mean ${near.map((one) => `"${one}"`).join(' or ')}?` : '';
  return new InputError(
    `"${name}" is neither a file nor a design system.${hint} "design-gate systems" lists the systems.`,
  );
}
