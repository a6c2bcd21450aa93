import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { toStylesheet } from '../design/export/css.js';
import { toDesignTokens } from '../design/export/dtcg.js';
import { loadDesignFrom } from '../design/load.js';
import { openSystem } from '../design/systems/open.js';
import { searchSystems } from '../design/systems/search.js';
import { groupBy } from '../model/collections.js';
import type { Design } from '../model/design.js';
import { NO_COLORS, plain } from '../report/text.js';
import { formatDesign, formatWarning } from '../report/tokens.js';
import type { ServedProject } from './project.js';
import { designArgument, text } from './replies.js';

const MOST_SUMMARIES = 24;
const READ_ONLY = { readOnlyHint: true };

const FORMATS = {
  css: toStylesheet,
  rules: (design: Design): string => formatDesign(design, NO_COLORS).replace(/ {3,}/g, '  '),
  dtcg: (design: Design): string => JSON.stringify(toDesignTokens(design)),
};

export function addTokensTool(server: McpServer, project: ServedProject): void {
  const inputSchema = z.strictObject({
    design: designArgument,
    format: z
      .enum(['css', 'rules', 'dtcg'])
      .default('css')
      .describe('css: a :root block to paste. rules: also the roles, components and limits. dtcg: token JSON.'),
  });
  const description = "Gives a design's tokens. Call it before writing styles, and use these values and no others.";
  server.registerTool(
    'design_tokens',
    { title: "Read a design's tokens", description, inputSchema, annotations: READ_ONLY },
    async ({ design: source, format }) => {
      const design = await loadDesignFrom(project.requireDesign(source), project.root);
      const warnings = format === 'rules' ? [] : design.warnings.map((one) => `Warning: ${formatWarning(one)}`);
      return { content: [...text(FORMATS[format](design)), ...(warnings.length > 0 ? text(warnings.join('\n')) : [])] };
    },
  );
}

export function addSystemsTool(server: McpServer, project: ServedProject): void {
  const inputSchema = z.strictObject({
    query: z.string().optional().describe('Words that a name or summary must all have, such as "dark".'),
    name: z.string().min(1).optional().describe("Returns this system's whole DESIGN.md instead of a list."),
  });
  const description = 'Lists the design systems that the other tools take by name, or returns the DESIGN.md of one.';
  server.registerTool(
    'design_systems',
    { title: 'Choose a design system', description, inputSchema, annotations: READ_ONLY },
    async ({ query = '', name }) => {
      const daemon = process.env.OD_DAEMON_URL;
      if (name) return { content: text((await openSystem(project.confine(name), project.root, daemon)).text) };
      const found = await searchSystems(query.match(/\S+/g) ?? [], project.root, daemon);
      // A long list has no summaries.
      const lists = [...groupBy(found, ({ from }) => from)].map(([from, systems]) =>
        systems.length > MOST_SUMMARIES
          ? `${from}: ${systems.map((system) => plain(system.name, 40)).join(', ')}`
          : [`${from}:`, ...systems.map((one) => `- ${plain(one.name, 40)}: ${plain(one.summary ?? '', 140)}`)].join(
              '\n',
            ),
      );
      return { content: text(...lists, found.length === 0 ? 'No design system has all these words.' : undefined) };
    },
  );
}
