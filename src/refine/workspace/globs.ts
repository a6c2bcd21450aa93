import picomatch from 'picomatch';

/** A whole name in brackets, as routers have them: `[id]`, `[...path]`, `[[...path]]` or `[id].vue`. */
const ROUTE_PARAMETER = /^\[{1,2}(\.\.\.)?[\w=-]+\]{1,2}(\.|$)/;
/** In `(shop)`, but not in the choice `(css|scss)` or the extglob `+(a)`. */
const PLAIN_PARENTHESES = /(?<![\\@+*?!])\(([^()|]*)\)/g;
const BRACKETS = /(?<!\\)[[\]]/g;

/**
 * The patterns that one of the user's globs stands for. Parentheses and brackets are ordinary in the names of routes,
 * and a folder's name stands for all that is in it.
 */
export function patternsOf(glob: string): string[] {
  const names = glob.replace(/\/$/, '').replace(PLAIN_PARENTHESES, '\\($1\\)').split('/');
  const literal = (name: string): string => name.replace(BRACKETS, '\\$&');
  const readings = [names.map(literal), names.map((name) => (ROUTE_PARAMETER.test(name) ? literal(name) : name))];
  return [...new Set(readings.map((reading) => reading.join('/')))].flatMap((one) => [one, `${one}/**`]);
}

export function matcherOf(globs: string[], options?: picomatch.PicomatchOptions): (name: string) => boolean {
  const matches = picomatch(globs.flatMap(patternsOf), options);
  return (name) => matches(name);
}
