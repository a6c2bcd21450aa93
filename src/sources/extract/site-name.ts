import { basename, dirname, extname } from 'node:path';
import { fileURLToPath } from 'node:url';

export function siteName(url: URL): string {
  if (url.protocol !== 'file:') return url.hostname;
  const file = fileURLToPath(url);
  const name = basename(file, extname(file));
  return name === 'index' ? basename(dirname(file)) : name;
}
