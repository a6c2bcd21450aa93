import type { McpServer } from '@modelcontextprotocol/server';
import type { Page } from '@playwright/test';
import { z } from 'zod';
import type { Screen } from '../critic/screens.js';
import { matchOptionsSchema } from '../model/options.js';
import { formatResult } from '../report/summary.js';
import { openChecker } from '../run/checker.js';
import { configure } from '../run/config.js';
import { Advisor } from './advisor.js';
import type { ServedProject } from './project.js';
import { criticArgument, designArgument, images, screenshotsArgument, text } from './replies.js';

const GLANCES = [
  { view: 'desktop', width: 1280, height: 1000 },
  { view: 'phone', width: 375, height: 1500 },
] as const;

const inputSchema = z.strictObject({
  page: z.string().min(1).describe('The URL of a running page, or the path of an HTML file.'),
  design: designArgument,
  ...matchOptionsSchema.omit({ plugins: true }).shape,
  exclude: z.array(z.string().min(1)).optional().describe('Selectors of subtrees that are not judged.'),
  critic: criticArgument,
  screenshots: screenshotsArgument,
});

export function addCheckTool(server: McpServer, project: ServedProject): void {
  const advisor = new Advisor();
  const description =
    'Scores a rendered page against a design, from 0 to 10, and lists the worst gaps with the file and line to edit. ' +
    'Call it after each change to the UI, until it passes or says to stop.';
  server.registerTool(
    'design_check',
    { title: 'Check a page against its design', description, inputSchema, annotations: { destructiveHint: false } },
    async ({ page: target, design, screenshots, ...options }, { mcpReq: { signal } }) => {
      const url = project.url(target);
      if (options.reference) project.confine(options.reference);
      if (typeof options.baseline === 'string') project.path(options.baseline);
      const match = { ...configure(project.root, options).match, ...project.access([url], options) };
      const source = match.reference ? project.design(design) : project.requireDesign(design);
      const checker = await openChecker(url, source ?? false, match, project.root, project.browser);
      const said: string[] = [];
      const screens: Screen[] = [];
      const check = await checker.check({
        signal,
        screenshots: false,
        critic: { signal, isInLoop: true, host: { say: (line) => said.push(line) } },
        onChecked: async (page) => void screens.push(...(screenshots ? await glance(page) : [])),
      });
      const advice = advisor.add({ ...check, key: JSON.stringify([url, source, options]), title: target });
      return { content: [...text(formatResult(check.result, check.failOn), ...said, advice), ...images(screens)] };
    },
  );
}

/** The top of the page. It only illustrates a verdict, so a picture that can't be taken is left out. */
async function glance(page: Page): Promise<Screen[]> {
  const screens: Screen[] = [];
  try {
    for (const { view, width, height } of GLANCES) {
      await page.setViewportSize({ width, height: 900 });
      const clip = { x: 0, y: 0, width, height };
      screens.push({ view, png: await page.screenshot({ fullPage: true, clip, animations: 'disabled' }) });
    }
  } catch {}
  return screens;
}
