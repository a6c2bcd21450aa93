import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { loadDesignFrom } from '../design/load.js';
import type { Capture } from '../model/capture.js';
import { InputError } from '../model/errors.js';
import { resolveOptions } from '../model/options.js';
import { formatScore, plain } from '../report/text.js';
import { saveFile } from '../sources/draft/save.js';
import { writeDesign } from '../sources/draft/write.js';
import { captureForExtract } from '../sources/extract/capture.js';
import { extractDesign } from '../sources/extract/extract.js';
import { scoreCapture } from '../sources/extract/score.js';
import { siteName } from '../sources/extract/site-name.js';
import type { ServedProject } from './project.js';
import { text } from './replies.js';

const inputSchema = z.strictObject({
  pages: z.array(z.string().min(1)).min(1).max(10).describe('URLs or HTML files of one site.'),
  out: z.string().min(1).optional().describe('A new .md file to write, such as DESIGN.md. Default: return the text.'),
  exclude: z.array(z.string().min(1)).optional().describe('Selectors of subtrees to leave out.'),
});

export function addExtractTool(server: McpServer, project: ServedProject): void {
  const description = 'Writes a DESIGN.md from what existing pages show. It never replaces a file.';
  server.registerTool(
    'design_extract',
    { title: 'Extract a design from pages', description, inputSchema, annotations: { destructiveHint: false } },
    async ({ pages, out, exclude }, { mcpReq: { signal } }) => {
      const urls = pages.map((page) => project.url(page));
      const path = out && project.path(out);
      if (path && extname(path).toLowerCase() !== '.md') throw new InputError(`${out} is not a .md file.`);
      if (path && existsSync(path))
        throw new InputError(`${out} already exists. Name another file, or leave "out" out.`);

      const settings = resolveOptions({ exclude });
      const captures: Capture[] = [];
      for (const url of urls) {
        captures.push(
          await project.withPage(url, { ...settings, signal }, (page) => captureForExtract(page, settings)),
        );
      }
      const markdown = writeDesign(await extractDesign(captures, siteName(new URL(urls[0] ?? ''))));
      if (path) await saveFile(path, markdown, false);

      const design = await loadDesignFrom(markdown, project.root);
      const scores = captures.map(
        (capture, index) =>
          `${plain(pages[index] ?? '')} scores ${formatScore(scoreCapture(design, capture).score)} against it.`,
      );
      const notes = new Set(
        captures.flatMap(({ unchecked }) => unchecked.map(({ what, why }) => `Not read: ${plain(what)}: ${why}.`)),
      );
      return { content: [...text(out ? `Wrote ${plain(out)}.` : markdown), ...text([...scores, ...notes].join('\n'))] };
    },
  );
}
