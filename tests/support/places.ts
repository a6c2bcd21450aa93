import type { Page } from '@playwright/test';
import { scoreDesign } from 'playwright-design-gate';
import type { Folder } from './folder.js';

/** Checks the page as part of the project in `folder`, and gives each place as `file: the text there (note)`. */
export async function placesIn(page: Page, folder: Folder, widths = [1280]): Promise<string[]> {
  process.env.DESIGN_GATE_ROOT = folder.root;
  const { gaps } = await scoreDesign(page, 'DESIGN.md', { widths }).finally(() => {
    delete process.env.DESIGN_GATE_ROOT;
  });
  const places = gaps
    .flatMap(({ occurrences }) => occurrences)
    .map(({ source, note }) => {
      const line = source && folder.has(source.file) ? folder.read(source.file).split('\n')[source.line - 1] : '';
      const rest = line?.slice((source?.column ?? 1) - 1) ?? '';
      const text = rest.match(note?.startsWith('class ') ? /^[^\s"'`;]*/ : /^[^;,"}\r]*/)?.[0].trim();
      return [source && `${source.file}:${source.line} ${text}`, note && `(${note})`].filter(Boolean).join(' ');
    });
  return [...new Set(places)].sort();
}
