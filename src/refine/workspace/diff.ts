import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { isSecret } from './secrets.js';

/** A unified diff that `git apply` takes. A side is absent for a file that is created or deleted. */
export function diffOf(name: string, before: Buffer | undefined, after: Buffer | undefined): string {
  const sides = [before ? `a/${name}` : '/dev/null', after ? `b/${name}` : '/dev/null'] as const;
  const [was = '', is = ''] = [before?.toString(), after?.toString()];
  const options = { context: 3, timeout: 2000, headerOptions: FILE_HEADERS_ONLY };
  const patch = (was + is).includes('\0') ? '' : createTwoFilesPatch(...sides, was, is, '', '', options);
  return patch || `Files ${sides.join(' and ')} differ\n`;
}

/** For a report, which gets passed around. A file that may hold secrets keeps its name and loses its lines. */
export function withoutSecrets(diff: string): string {
  const files = diff.split(/^(?=--- (?:"?a\/.*|\/dev\/null)\n\+\+\+ |Files .* differ$)/m);
  const redacted = files.map((part) => {
    const [header = '', ...sides] = part.match(/^--- "?(.*?)"?\n\+\+\+ "?(.*?)"?\n/) ?? [];
    return sides.some(isSecret) ? `${header}The lines are left out, because this file may hold secrets.\n` : part;
  });
  return redacted.join('');
}
