const LETTER = 'a-zà-ɏа-яḁ-ỿ';
const UNSPACED_SCRIPT = /[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]/;

/**
 * The source of a pattern that finds any of these whole words, which are separated by white space.
 * `_` stands for an optional space, hyphen or underscore, and `~` for any ending.
 */
export function anyWord(list: string): string {
  const words = list
    .trim()
    .split(/\s+/)
    .map((word) => word.replaceAll('_', '[\\s_-]?').replaceAll('~', `[${LETTER}]{0,8}`));
  const unspaced = words.filter((word) => UNSPACED_SCRIPT.test(word));
  const spaced = words.filter((word) => !UNSPACED_SCRIPT.test(word));
  const whole = `(?<![${LETTER}])(?:${byFirstLetter(spaced)})(?![${LETTER}])`;
  return unspaced.length > 0 ? `(?:${whole}|(?=[^ -ӿ])(?:${unspaced.join('|')}))` : whole;
}

/** Alternatives are tried one by one, so a long list is much faster with those of one letter together. */
function byFirstLetter(words: string[]): string {
  const groups = new Map<string, string[]>([['', []]]);
  for (const word of words) {
    const letter = /^\p{L}(?![?*])/u.exec(word)?.[0] ?? '';
    groups.set(letter, [...(groups.get(letter) ?? []), word.slice(letter.length)]);
  }
  return [...groups]
    .flatMap(([letter, rests]) => (rests.length > 0 ? `${letter}(?:${rests.join('|')})` : []))
    .join('|');
}

export function words(list: string, flags = ''): RegExp {
  return new RegExp(anyWord(list), `i${flags}`);
}

/** Matches a kebab-case name that is nothing but one of these words. */
export function wholeName(list: string): RegExp {
  return new RegExp(`^${anyWord(list)}$`, 'i');
}

/** `Button Primary`, `buttonPrimary` and `--button_primary` all give `button-primary`. */
export const slug = remembering((name): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, '-')
    .replace(/^-|-$/g, ''),
);

/** Two characters of a script that is written without spaces count as one word. */
export function countWords(text: string): number {
  return (
    text.match(/[\u3040-\u9fff]{1,2}|[a-zà-ɏа-яḁ-ỿ\u0370-\u0e7f\uac00-\ud7af][^\s/,:\u3040-\u9fff]*/gi)?.length ?? 0
  );
}

/** The same few names are asked about for every value beneath them. */
export function remembering<T>(compute: (name: string) => T): (name: string) => T {
  const known = new Map<string, T>();
  return (name) => {
    let value = known.get(name);
    if (value !== undefined || known.has(name)) return value as T;
    if (known.size > 5000) known.clear();
    value = compute(name);
    known.set(name, value);
    return value;
  };
}

/** As `matchAll`, which copies its pattern on every call. That takes longer than the search when the pattern is large. */
export function allMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
