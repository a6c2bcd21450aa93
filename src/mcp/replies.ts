import type { CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { type Screen, screenBlocks } from '../critic/screens.js';
import { CRITIC_TIERS } from '../model/critic.js';

type Content = CallToolResult['content'];

export const designArgument = z
  .string()
  .min(1)
  .optional()
  .describe("A design system's name, or the path of a DESIGN.md. Default: the project's DESIGN.md.");

export const screenshotsArgument = z.boolean().default(true).describe('False leaves the images out.');

export const criticArgument = z
  .enum(CRITIC_TIERS)
  .optional()
  .describe(
    'Has an independent model judge the screenshots, paid for with ANTHROPIC_API_KEY. spot is 1 call to a fast ' +
      'model, review 3 calls to a large one, redesign many more. Ask the user before naming review or redesign.',
  );

export function text(...parts: (string | undefined)[]): Content {
  return [{ type: 'text', text: parts.filter(Boolean).join('\n\n') }];
}

/** With captions, and cut into parts that a model sees at their true size. */
export function images(screens: Screen[]): Content {
  return screenBlocks(screens).flatMap((block): Content => {
    if (block.type === 'text') return text(block.text);
    const isPng = block.type === 'image' && block.source.type === 'base64';
    return isPng && 'data' in block.source ? [{ type: 'image', mimeType: 'image/png', data: block.source.data }] : [];
  });
}
