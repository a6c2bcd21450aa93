import { basename, resolve } from 'node:path';
import picomatch from 'picomatch';
import { pathWithin } from '../../model/paths.js';
import type { Project } from './project.js';
import { followLinks } from './tree.js';

const SECRET = picomatch(
  [
    '**/{.env*,*.env,*.env.*,.npmrc,.yarnrc*,.netrc,.pypirc,.htpasswd,.git-credentials,.dev.vars}',
    '**/*.{pem,key,p8,p12,pfx,jks,keystore,ppk,kdbx,tfvars,tfstate}',
    '**/id_{rsa,dsa,ecdsa,ed25519}*',
    '**/{secret,secrets,credential,credentials}',
    '**/*{secret,credential,service*account,storage*state}*.{json,yml,yaml,toml,ini,txt,xml}',
    '**/{.git,.ssh,.aws,.gnupg,.auth,secrets}/**',
  ],
  { dot: true, nocase: true },
);

const marked = new Set<string>();

/** For a file that the options show to hold a secret. It goes by the last part of the path, as any folder may be the root. */
export function markSecret(file: string): void {
  for (const path of [file, followLinks(file)]) marked.add(basename(path).toLowerCase());
}

/** Whether a file of this name must never be sent to a model, whatever `editable` says. */
export function isSecret(name: string): boolean {
  return SECRET(name) || marked.has(basename(name).toLowerCase());
}

/** Where a path leads once its links are followed, or undefined if that is outside the project. It need not exist. */
export function realPathIn(project: Project, path: string): string | undefined {
  const given = resolve(project.root, path);
  const file = pathWithin(project.root, given) === undefined ? undefined : followLinks(given);
  return file && pathWithin(project.root, file) !== undefined ? file : undefined;
}
