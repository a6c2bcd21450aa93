import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { ACCESS_OPTIONS } from '../model/access-options.js';
import { InputError } from '../model/errors.js';
import { resolveOptions } from '../model/options.js';
import { formatScore, plain } from '../report/text.js';
import { extractFromPages } from '../run/extract.js';
import { saveFile } from '../sources/draft/save.js';
import type { ServedProject } from './project.js';
import { text } from './replies.js';

const inputSchema = z.strictObject({
  pages: z.array(z.string().min(1)).min(1).max(10).describe('URLs or HTML files of one site.'),
  out: z.string().min(1).optional().describe('A new .md file to write, such as DESIGN.md. Default: return the text.'),
  exclude: z.array(z.string().min(1)).optional().describe('Selectors of subtrees to leave out.'),
  ...ACCESS_OPTIONS,
});

export function addExtractTool(server: McpServer, project: ServedProject): void {
  const description = 'Writes a DESIGN.md from what existing pages show. It never replaces a file.';
  server.registerTool(
    'design_extract',
    { title: 'Extract a design from pages', description, inputSchema, annotations: { destructiveHint: false } },
    async ({ pages, out, exclude, ...given }, { mcpReq: { signal } }) => {
      const listed = pages.map((page) => ({ page, url: project.url(page) }));
      const path = out && project.path(out);
      if (path && extname(path).toLowerCase() !== '.md') throw new InputError(`${out} is not a .md file.`);
      if (path && existsSync(path))
        throw new InputError(`${out} already exists. Name another file, or omit "out" to get the text.`);

      const access = project.access(
        listed.map(({ url }) => url),
        given,
      );
      const settings = { ...resolveOptions({ exclude, ...access }), signal };
      const {
        markdown,
        pages: scored,
        notes,
      } = await extractFromPages(listed, settings, project.browser, project.root);
      if (path) await saveFile(path, markdown, false);
      const lines = [
        ...scored.map(({ page, score }) => `${plain(page)} scores ${formatScore(score)} against it.`),
        ...notes.map((note) => `Not read: ${plain(note, 400)}`),
      ];
      return { content: [...text(out ? `Wrote ${plain(out)}.` : markdown), ...text(lines.join('\n'))] };
    },
  );
}
