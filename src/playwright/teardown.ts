let onTestsEnded: (() => Promise<void>) | undefined;

/** Links the reporter to the global teardown, which Playwright loads apart from it in the same process. */
export function whenTestsEnd(callback: (() => Promise<void>) | undefined): void {
  onTestsEnded = callback;
}

export async function testsEnded(): Promise<void> {
  await onTestsEnded?.();
}
