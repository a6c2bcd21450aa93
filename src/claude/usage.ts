import type { Usage as ApiUsage } from '@anthropic-ai/sdk/resources/messages';

/** Tokens. The four kinds don't overlap. */
export interface Usage {
  input: number;
  output: number;
  cacheWrite: number;
  cacheRead: number;
}

type Reported = Partial<
  Pick<ApiUsage, 'input_tokens' | 'output_tokens' | 'cache_creation_input_tokens' | 'cache_read_input_tokens'>
>;

export function usageOf(reported: Reported): Usage {
  return {
    input: reported.input_tokens ?? 0,
    output: reported.output_tokens ?? 0,
    cacheWrite: reported.cache_creation_input_tokens ?? 0,
    cacheRead: reported.cache_read_input_tokens ?? 0,
  };
}
