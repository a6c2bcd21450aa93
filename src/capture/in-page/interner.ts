/** Numbers distinct values, so that each is built and sent once. */
export class Interner<Value> {
  #indexes = new Map<string, number>();
  #unsent: Value[] = [];

  indexOf(key: string, build: () => Value): number {
    let index = this.#indexes.get(key);
    if (index === undefined) {
      index = this.#indexes.size;
      this.#indexes.set(key, index);
      this.#unsent.push(build());
    }
    return index;
  }

  takeUnsent(): Value[] {
    return this.#unsent.splice(0);
  }
}
