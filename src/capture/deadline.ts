import { InputError } from '../model/errors.js';

/** Playwright doesn't enforce the timeout of a custom matcher, and a call into a frozen page never returns. */
export class Deadline {
  #end: number;

  constructor(private readonly timeout: number) {
    this.#end = timeout > 0 ? performance.now() + timeout : Number.POSITIVE_INFINITY;
  }

  /** Starts `work` if there is time left, and gives up on it when there is none. */
  async guard<Result>(doing: string, work: () => Promise<Result>): Promise<Result> {
    const left = this.#end - performance.now();
    const outcome = left > 0 ? await within(left, work()) : undefined;
    if (outcome) return outcome.value;
    throw new InputError(
      `Timeout ${this.timeout}ms exceeded while ${doing}. If the page is only slow, raise the "timeout" option.`,
    );
  }
}

const LONGEST_TIMER = 2 ** 31 - 1;

/** The outcome of `work`, or undefined if it takes longer than this. */
export async function within<Result>(
  milliseconds: number,
  work: Promise<Result>,
): Promise<{ value: Result } | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), Math.min(milliseconds, LONGEST_TIMER));
  });
  try {
    return await Promise.race([work.then((value) => ({ value })), expiry]);
  } finally {
    clearTimeout(timer);
  }
}
