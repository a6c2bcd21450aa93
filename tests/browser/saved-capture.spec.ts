import { expect, type Page, test } from '@playwright/test';
import { type DesignResult, loadDesign } from 'playwright-design-gate';
import { restoreCapture, saveCapture } from '../../dist/capture/saved.js';
import { check } from '../../dist/check/check.js';
import { checkCapture } from '../../dist/check/inspect.js';
import type { Capture } from '../../dist/model/capture.js';
import { resolveOptions } from '../../dist/model/options.js';
import { openLibrary, TWO_WIDTHS } from '../support/library.js';

const OPTIONS = { widths: TWO_WIDTHS };
const throughJson = (capture: Capture) => JSON.parse(JSON.stringify(saveCapture(capture)));

async function captured(page: Page): Promise<{ capture: Capture; live: DesignResult; design: string }> {
  const { design } = await openLibrary(page, {
    design: '## Motion\n\n- Respect `prefers-reduced-motion`.',
    css: `.go { background: #1d4ed8 } .bar { position: sticky; top: 0 } .tile { overflow: hidden }
      @keyframes in { from { opacity: 0 } } @media (min-width: 600px) { h1::after { content: "!" } }`,
  });
  const captures: Capture[] = [];
  const live = await check(page, design, OPTIONS, process.cwd(), {
    observe: ({ capture }) => void captures.push(capture),
  });
  return { capture: captures[0], live, design };
}

test('a saved capture comes back whole, and is judged as the page was, with no page', async ({ page }) => {
  const { capture, live, design } = await captured(page);
  await page.close();
  Object.assign(capture, { later: { a: [1] } });
  Object.assign(capture.views[0].elements[1], { later: 'too' });
  const restored = restoreCapture(throughJson(capture));
  expect(throughJson(restored)).toEqual(throughJson(capture));
  expect(restored).toMatchObject({ later: { a: [1] }, keyframes: capture.keyframes, states: capture.states });

  const outline = ({ views, reducedMotion }: Capture) =>
    [...views, reducedMotion].flatMap((view) =>
      view?.elements.map(({ parent, children, clipper, layer, ...own }) => ({
        ...own,
        links: [parent, clipper, layer, ...children].map((other) => other && view.elements.indexOf(other)),
      })),
    );
  expect(outline(restored)).toEqual(outline(capture));

  const { result } = await checkCapture(restored, await loadDesign(design), resolveOptions(OPTIONS));
  const withoutPlaces = ({ gaps, url, ...rest }: DesignResult) => ({
    ...rest,
    gaps: gaps.map(({ occurrences, ...gap }) => gap),
  });
  expect(live.pass).toBe(false);
  expect(withoutPlaces(result)).toEqual(withoutPlaces(live));
  expect(result.gaps[0].occurrences[0]).toMatchObject({ selector: 'html body main div button', count: 1 });
});

test('what cannot be judged from a saved capture is refused with its cause', async ({ page }) => {
  const { capture, design } = await captured(page);
  const saved = throughJson(capture);
  const [{ color, ...older }, ...styles] = saved.styles;
  expect(() => restoreCapture(null)).toThrow('not in format 1');
  expect(() => restoreCapture({ ...saved, schema: 2 })).toThrow('not in format 1');
  expect(() => restoreCapture({ ...saved, views: [] })).toThrow('"views" is damaged');
  expect(() => restoreCapture({ ...saved, styles: [older, ...styles] })).toThrow('lacks the property color');
  expect(() => restoreCapture({ ...saved, styles: [saved.styles[0]] })).toThrow('refers to what it does not hold');

  const judge = async (options: object) => checkCapture(capture, await loadDesign(design), resolveOptions(options));
  await expect(judge({ sweep: true })).rejects.toThrow('The option "sweep"');
  await expect(judge({ waivers: [{ selector: '.go', reason: 'Agreed.' }] })).rejects.toThrow('needs the page');
});
