import type { Location } from '../model/location.js';

/** Turns offsets in a text into lines and columns, and back. */
export class Lines {
  #starts: number[];

  constructor(text: string) {
    this.#starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  }

  locationAt(file: string, offset: number): Required<Location> {
    let index = 0;
    for (let step = 2 ** 30; step >= 1; step /= 2)
      if ((this.#starts[index + step] ?? Infinity) <= offset) index += step;
    return { file, line: index + 1, column: offset - (this.#starts[index] ?? 0) + 1 };
  }

  offsetAt({ line, column = 1 }: Omit<Location, 'file'>): number {
    return (this.#starts[line - 1] ?? Number.NaN) + column - 1;
  }
}

export function locationIn({ file, text }: { file: string; text: string }, offset: number): Location {
  return new Lines(text.slice(0, offset)).locationAt(file, offset);
}
