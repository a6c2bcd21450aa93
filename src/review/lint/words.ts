import { ident, string, tokenize, tokenTypes, url } from 'css-tree/dist/csstree.esm';

/** A piece of a CSS value, with its escapes undone. */
export interface Word {
  type: 'name' | 'hash' | 'string' | 'url' | 'call' | 'number' | 'sign';
  /** Of a call: the function's name, in lower case. */
  text: string;
  /** The call that it is an argument of. */
  within?: Word;
  arguments: Word[];
  start: number;
  end: number;
}

const READERS: Record<number, (raw: string) => [Word['type'], string]> = {
  [tokenTypes.Ident]: (raw) => ['name', ident.decode(raw)],
  [tokenTypes.Hash]: (raw) => ['hash', `#${ident.decode(raw.slice(1))}`],
  [tokenTypes.String]: (raw) => ['string', string.decode(raw)],
  [tokenTypes.Url]: (raw) => ['url', url.decode(raw)],
  [tokenTypes.Function]: (raw) => ['call', ident.decode(raw.slice(0, -1)).toLowerCase()],
  [tokenTypes.LeftParenthesis]: () => ['call', ''],
  [tokenTypes.Number]: (raw) => ['number', raw],
  [tokenTypes.Dimension]: (raw) => ['number', raw],
  [tokenTypes.Percentage]: (raw) => ['number', raw],
};

/** All words at any depth, in order. Tokens are used, since a parser gives up on syntax that is newer than itself. */
export function wordsOf(value: string): Word[] {
  const words: Word[] = [];
  let open: Word | undefined;
  tokenize(value, (token, start, end) => {
    if (token === tokenTypes.WhiteSpace || token === tokenTypes.Comment) return;
    if (token === tokenTypes.RightParenthesis) {
      if (open) open.end = end;
      open = open?.within;
      return;
    }
    const raw = value.slice(start, end);
    const [type, text] = READERS[token]?.(raw) ?? ['sign', raw];
    const word: Word = { type, text, within: open, arguments: [], start, end };
    words.push(word);
    open?.arguments.push(word);
    if (type === 'call') open = word;
  });
  return words;
}
