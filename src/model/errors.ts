/** A fault in what the user gave us. Its message is complete, so no stack trace is shown with it. */
export class InputError extends Error {
  override name = 'DesignGateError';
}
