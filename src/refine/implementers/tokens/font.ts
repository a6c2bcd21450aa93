import { after, over, type Splice, type Word } from './words.js';

const SIZE = /^([\d.]+[a-z%]+|(calc|clamp|min|max)\(.*|(x+-)?(small|large)r?|medium)$/is;
const WEIGHT = /^(\d+|bold|bolder|lighter)$/i;

/** Changes one part of a `font` shorthand. `write` gives the new text, from the old if there is any. */
export function spliceFont(layers: Word[][], property: string, write: (old?: Word) => string): Splice[] {
  const [words = []] = layers;
  const sizeAt = words.findIndex(({ resolved }) => SIZE.test(resolved) && !/deg$/i.test(resolved));
  const size = words[sizeAt];
  if (!size) return [];
  const height = words[sizeAt + 1]?.text.trim() === '/' ? words[sizeAt + 2] : undefined;
  const before = words.slice(0, sizeAt);
  const weight = before.find(({ resolved }) => WEIGHT.test(resolved)) ?? before.find(({ text }) => text === 'normal');

  switch (property) {
    case 'font-size':
      return over([size], write(size));
    case 'font-weight':
      return weight ? over([weight], write(weight)) : [{ start: size.start, end: size.start, text: `${write()} ` }];
    case 'line-height':
      if (height) return over([height], write(height));
      // Sass would divide a bare variable by what follows the slash.
      return size.text.includes('$') && !size.text.startsWith('#{')
        ? over([size], `#{${size.text}}/${write()}`)
        : after(size, `/${write()}`);
    case 'font-family':
      return over(layers.flat().slice(sizeAt + (height ? 3 : 1)), write());
    default:
      return [];
  }
}
