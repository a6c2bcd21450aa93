import { stat } from 'node:fs/promises';
import { basename, dirname, extname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Target } from '../capture/target.js';
import { isOnServer, withScheme } from '../model/address.js';
import { InputError } from '../model/errors.js';
import type { Settings } from '../model/options.js';
import { pathFrom } from '../model/paths.js';
import { mainPageOf, openFolder, openZip } from './page/bundle.js';
import type { Address } from './page/load.js';
import { openRendered } from './page/rendered.js';
import { openPicture } from './pixels/picture.js';
import type { Reference } from './reference.js';

const KINDS = 'Give an HTML file, a PNG, a folder, a zip, or a URL that starts with http:// or https://.';

/** Reads what the option `reference` names. A relative path starts at `root`. */
export async function openReference(
  given: string,
  target: Target,
  settings: Settings,
  root: string,
): Promise<Reference> {
  const render = (address: Address): Promise<Reference> => openRendered(address, target, settings, root);
  if (isOnServer(given)) {
    const url = withScheme(given);
    if (!URL.canParse(url)) throw new InputError('The reference is not a valid URL.');
    // A password or a query may hold a secret, so neither is part of the name.
    const { origin, pathname } = new URL(url);
    return render({ name: origin + pathname, url, files: [] });
  }

  const { path, fragment } = await findFile(given, root);
  const name = pathFrom(root, path) || '.';
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'ENOENT' ? `does not exist (looked for ${path})` : `can't be read (${error.code})`;
    throw new InputError(`The reference ${name} ${cause}. ${KINDS}`);
  });
  const extension = stats.isFile() ? extname(path).toLowerCase() : '';
  if (stats.isDirectory() || extension === '.zip') {
    const bundle = stats.isDirectory() ? await openFolder(path, name) : await openZip(path, name);
    const page = await mainPageOf(bundle, name, fragment);
    return render({ name: `${name}${stats.isDirectory() ? '/' : '#'}${page}`, bundle, page, files: bundle.files });
  }
  if (extension === '.png') return openPicture(path, name, target, settings);
  if (!/^\.x?html?$/.test(extension))
    throw new InputError(`The reference ${name} is of a kind that can't be used. ${KINDS}`);
  if (/\.dc\.html$/i.test(path)) {
    // Such a prototype fetches its neighbours, which a file: URL doesn't allow.
    const bundle = await openFolder(dirname(path), dirname(name));
    return render({ name, bundle, page: basename(path), files: [path] });
  }
  return render({ name, url: pathToFileURL(path).href + (fragment ? `#${fragment}` : ''), files: [path] });
}

/** `export.zip#Pricing.html` names a page within, unless a file has that very name. */
async function findFile(given: string, root: string): Promise<{ path: string; fragment?: string }> {
  if (/^file:\/\//i.test(given) && URL.canParse(given))
    return { path: fileURLToPath(given), fragment: new URL(given).hash.slice(1) };
  const [, file, fragment] = /^(.+)#([^#]+)$/.exec(given) ?? [];
  const path = resolve(root, given);
  return !file || (await stat(path).catch(() => undefined)) ? { path } : { path: resolve(root, file), fragment };
}
