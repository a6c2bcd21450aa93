/** A fault in what the user gave us. Its message is complete, so no stack trace is shown with it. */
export class InputError extends Error {
  override name = 'DesignGateError';
}

/** None of the design's values applies to what is shown. */
export class NothingToCheckError extends InputError {}

/** Something that is needed is missing, such as a browser, a key or a program. */
export class BlockedError extends Error {
  readonly reason: string;
  /** What the user can do about it. */
  readonly next: string;

  constructor(reason: string, next: string) {
    super(`${reason} ${next}`);
    this.reason = reason;
    this.next = next;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Playwright's message without the call's name, the address and the log. */
export function firstLine(error: unknown): string {
  const [line = ''] = messageOf(error).split('\n');
  return line.replace(/^\w+\.\w+: | at \w+:\/\/.*|\.$/g, '');
}

/** Such as `ENOENT`. Empty for an error that is not the system's. */
export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

export function isReadOnly(error: unknown): boolean {
  return ['EACCES', 'EPERM', 'EROFS'].includes(codeOf(error));
}
