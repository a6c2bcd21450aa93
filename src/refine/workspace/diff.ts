import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';

/** A unified diff that `git apply` takes. A side is absent for a file that is created or deleted. */
export function diffOf(name: string, before: Buffer | undefined, after: Buffer | undefined): string {
  const sides = [before ? `a/${name}` : '/dev/null', after ? `b/${name}` : '/dev/null'] as const;
  const [was = '', is = ''] = [before?.toString(), after?.toString()];
  const options = { context: 3, timeout: 2000, headerOptions: FILE_HEADERS_ONLY };
  const patch = (was + is).includes('\0') ? '' : createTwoFilesPatch(...sides, was, is, '', '', options);
  return patch || `Files ${sides.join(' and ')} differ\n`;
}
