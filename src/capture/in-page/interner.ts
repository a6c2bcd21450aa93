/** Numbers distinct values, so that each is built and sent once. */
export class Interner<Value> {
  #indexes = new Map<string, number>();
  readonly values: Value[] = [];
  #sent = 0;

  indexOf(key: string, build: () => Value): number {
    let index = this.#indexes.get(key);
    if (index === undefined) {
      index = this.#indexes.size;
      this.#indexes.set(key, index);
      this.values.push(build());
    }
    return index;
  }

  takeUnsent(): Value[] {
    const unsent = this.values.slice(this.#sent);
    this.#sent = this.values.length;
    return unsent;
  }
}
