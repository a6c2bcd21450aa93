import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';

/** The way from `folder` to `path`, with forward slashes on every system. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}

/** `start` itself, then each folder above it. */
export function foldersUpFrom(start: string): string[] {
  const folder = resolve(start);
  return folder === dirname(folder) ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** With forward slashes, or undefined for a path outside `folder`. */
export function pathWithin(folder: string, path: string): string | undefined {
  const steps = pathFrom(folder, path);
  return steps.split('/')[0] === '..' || isAbsolute(steps) ? undefined : steps;
}
