import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { CssSyntaxError, parse } from 'postcss';

/** A browser skips CSS that it can't read and says nothing, so a lost brace would show only as a host of new gaps. */
export function cssErrors(root: string, files: Iterable<string>): string[] {
  return [...files].flatMap((file) => {
    try {
      parse(new TextDecoder().decode(readFileSync(resolve(root, file))), { map: { prev: false } });
      return [];
    } catch (error) {
      return error instanceof CssSyntaxError ? `${file}:${error.line}: ${error.reason}` : [];
    }
  });
}
