/** Tokens. The four kinds don't overlap. */
export interface Usage {
  input: number;
  output: number;
  cacheWrite: number;
  cacheRead: number;
}

/** As the API names them. The SDK's type won't do: users' types reach this file, and they don't have the SDK. */
type Reported = Partial<
  Record<'input_tokens' | 'output_tokens' | 'cache_creation_input_tokens' | 'cache_read_input_tokens', number | null>
>;

export function usageOf(reported: Reported): Usage {
  return {
    input: reported.input_tokens ?? 0,
    output: reported.output_tokens ?? 0,
    cacheWrite: reported.cache_creation_input_tokens ?? 0,
    cacheRead: reported.cache_read_input_tokens ?? 0,
  };
}
