import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { validate } from '../model/validate.js';
import { isNested } from '../refine/options.js';
import { artifactOptionsSchema, callerFindingsSchema } from '../review/options.js';
import { review } from '../review/review.js';
import type { ServedProject } from './project.js';
import { criticArgument, designArgument, images, screenshotsArgument, text } from './replies.js';

/** It has no `restart`: more rounds are for a person to grant. */
const inputSchema = z.strictObject({
  file: z.string().min(1).describe('The path of one static HTML file.'),
  design: designArgument,
  critic: criticArgument,
  findings: callerFindingsSchema
    .optional()
    .describe('What a reviewer who did not build it saw in the screenshots. An empty list approves.'),
  reviewToken: z.string().optional().describe('Of the version that `findings` are about, from the last reply.'),
  fontHosts: z.array(z.string()).optional().describe('Hosts that fonts may come from. Default: Google Fonts.'),
  disclose: z.boolean().optional().describe('Ship with the open medium findings as disclosures.'),
  screenshots: screenshotsArgument,
});

export function addReviewTool(server: McpServer, project: ServedProject): void {
  const description =
    'Lints and renders one static, self-contained HTML artifact with scripts and network off, and says whether it ' +
    "may ship. Shipping needs a review of the current version, by `critic` or by your reviewer's `findings`. " +
    'Each version of the file is a round, and there are six.';
  server.registerTool(
    'design_review',
    { title: 'Review an HTML artifact', description, inputSchema, annotations: { destructiveHint: false } },
    async ({ screenshots, fontHosts, design, ...request }, { mcpReq: { signal } }) => {
      project.path(request.file);
      // An agent within the loop is not given the critic: its calls would be outside the loop's budget.
      if (isNested()) request.critic = undefined;
      const said: string[] = [];
      const { result, screens } = await review(
        { ...request, ...validate(artifactOptionsSchema, { fontHosts }), design: project.design(design) },
        { root: project.root, browser: () => project.sealed.get(), host: { say: (line) => said.push(line) }, signal },
      );
      const json = JSON.stringify({ ...result, notes: [...said, ...result.notes] });
      return { content: [...text(json), ...images(screenshots ? screens : [])] };
    },
  );
}
