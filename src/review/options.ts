import { z } from 'zod';
import { CRITIC_SEVERITIES, type CriticOption, criticOptionSchema } from '../model/critic.js';

export const DEFAULT_FONT_HOSTS = ['fonts.googleapis.com', 'fonts.gstatic.com'];

export interface ArtifactOptions {
  /** The hosts that fonts and their stylesheets may come from. It replaces the default, which is Google Fonts. */
  fontHosts?: string[];
  /** Also have the critic judge the screenshots. */
  critic?: CriticOption;
  /** In milliseconds, for each step of rendering; 0 turns it off. */
  timeout?: number;
}

export interface SelfContainedOptions extends ArtifactOptions {
  /** A finding of this severity or worse fails. Defaults to `high`. */
  failOn?: (typeof CRITIC_SEVERITIES)[number];
}

const fontHost = z
  .string()
  .trim()
  .transform((host) => (host.includes('://') ? host : `https://${host}`))
  .refine((url) => URL.canParse(url) && !url.includes('*'), 'expected a host, such as fonts.bunny.net')
  .transform((url) => new URL(url).host);

export const artifactOptionsSchema = z.strictObject({
  fontHosts: z.array(fontHost).optional(),
  critic: criticOptionSchema.optional(),
  timeout: z.number().min(0).optional(),
});

/** What a reviewer of the caller's own saw. An empty list is a review with nothing to mend. */
export const callerFindingsSchema = z
  .array(
    z.object({
      id: z.string().trim().min(1).optional(),
      severity: z.enum(CRITIC_SEVERITIES),
      message: z.string().trim().min(1),
    }),
  )
  .max(50);

export type CallerFindings = z.infer<typeof callerFindingsSchema>;
