import { expect, test } from '@playwright/test';
import { type DesignResult, scoreDesign } from 'playwright-design-gate';
import { openLibrary, scoreLibrary } from '../support/library.js';

const GREEN = '#0f8a4f';
const strays = ({ gaps }: DesignResult): unknown[] =>
  gaps.filter(({ current }) => current === GREEN).map(({ widths }) => widths);

test("judges the test's own width beside the eight, unless widths are given", async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 900 });
  const css = `@media (min-width: 850px) and (max-width: 950px) { .intro { color: ${GREEN} } }`;
  const result = await scoreLibrary(page, { css }, { widths: undefined });
  expect(result.widths).toEqual([320, 375, 414, 768, 900, 1024, 1280, 1440, 1920]);
  expect(strays(result)).toEqual([[900]]);
  expect((await scoreLibrary(page, { css }, { widths: [375] })).widths).toEqual([375]);
});

test('what a resize closes is judged as it stood, also at a width that was not given', async ({ page }) => {
  const html = `<p id="ask" style="color: ${GREEN}">Renew the loan?</p><script>onresize = () => { ask.hidden = true }</script>`;
  expect(strays(await scoreLibrary(page, { html }, { widths: [375] }))).toEqual([[1280]]);
});

test('visits each width once', async ({ page }) => {
  const html = '<script>window.seen = []; onresize = () => seen.push(innerWidth)</script>';
  await scoreLibrary(page, { html, css: `.intro { color: ${GREEN} }` }, { widths: undefined });
  expect(await page.evaluate('seen')).toEqual([1920, 1440, 1024, 768, 414, 375, 320, 1280]);
});

test.describe('waits for what a resize starts', () => {
  const css = `.phone .intro { color: ${GREEN} }`;
  const FIT = 'const fit = () => document.body.classList.toggle("phone", innerWidth < 600);';
  for (const [what, script] of Object.entries({
    'a debounce of a second': 'let timer; onresize = () => { clearTimeout(timer); timer = setTimeout(fit, 1000) }',
    'a timer that a media query sets': 'matchMedia("(max-width: 600px)").onchange = () => setTimeout(fit, 200)',
    'a second frame': 'onresize = () => requestAnimationFrame(() => requestAnimationFrame(fit))',
    'a request': 'onresize = () => fetch("http://127.0.0.1/menu").then(fit)',
  })) {
    test(what, async ({ page }) => {
      await page.route('**/menu', (route) =>
        setTimeout(() => route.fulfill({ headers: { 'access-control-allow-origin': '*' } }).catch(() => {}), 200),
      );
      const result = await scoreLibrary(page, { css, html: `<script>{ ${FIT} ${script} }</script>` });
      expect(strays(result)).toEqual([[375]]);
      expect(result.unchecked.map(({ why }) => why).join()).not.toContain('keeps changing');
    });
  }

  test("and not for the page's own timers, which it leaves as they were", async ({ page }) => {
    const html = `<script>const native = setTimeout; window.ticks = 0;
      (function poll() { ticks++; setTimeout(poll, 900) })(); onresize = () => setTimeout(() => {}, 60000)</script>`;
    await scoreLibrary(page, { html }, { widths: undefined });
    // Waiting for it would take three of its turns at each of the widths.
    expect(await page.evaluate('ticks')).toBeLessThan(12);
    expect(await page.evaluate('native === setTimeout')).toBe(true);
  });
});

test('names what keeps changing', async ({ page }) => {
  const html = `<p id="slide">One</p><div aria-roledescription="carousel" id="offers">Drills</div>
    <script>setInterval(() => slide.classList.toggle('next'), 70)</script>`;
  const { unchecked } = await scoreLibrary(page, { html }, { widths: undefined });
  expect(unchecked.map(({ what }) => what)).toContain('the other states of #offers, #slide');
});

test("a Locator in an iframe is judged at the frame's width", async ({ page }) => {
  const inner = `<style>@media (max-width: 400px) { p { color: ${GREEN} } }</style><p>Map</p>`;
  const html = `<iframe srcdoc="${inner}" style="border: 0; width: min(600px, 100%)"></iframe>`;
  const { design } = await openLibrary(page, { html });
  const result = await scoreDesign(page.frameLocator('iframe').locator('p'), design, { widths: [375, 1024, 1440] });
  expect(result.widths).toEqual([335, 600]);
  expect(strays(result)).toEqual([[335]]);
});

test('leaves a countdown running, and it still ends by itself', async ({ page }) => {
  const css = '@keyframes drain { to { opacity: 0.9 } } #fade { transition: opacity 20s }';
  const html = `<p id="undo">Undo</p><p id="fade">Saved</p><script>window.ended = [];
    for (const type of ['animationend', 'transitionend']) addEventListener(type, ({ target }) => target.id && ended.push(type));</script>`;
  const { design } = await openLibrary(page, { css, html });
  // Slowed down, so that they outlast the check on any machine.
  await page.evaluate(`undo.style.animation = 'drain 3s'; getComputedStyle(fade).opacity; fade.style.opacity = 0.9;
    undo.animate({ order: 1 }, 2500).finished.then(() => ended.push('promise'));
    for (const one of document.getAnimations()) one.playbackRate = 0.01`);
  await scoreDesign(page, design, { widths: [375] });
  expect(await page.evaluate('ended')).toEqual([]);
  await page.evaluate('for (const one of document.getAnimations()) one.playbackRate = 100');
  await expect.poll(() => page.evaluate('ended.sort()')).toEqual(['animationend', 'promise', 'transitionend']);
});

test('scrolls only to what waits to be scrolled to', async ({ page }) => {
  const css = `.mail { height: 400px } .mail b { opacity: 0 } .mail:hover b { opacity: 1 } #late { opacity: 0; color: ${GREEN} }`;
  const inbox = '<p class="mail">A reminder <b>Archive</b></p>'.repeat(20);
  const script = `<script>window.read = new Set();
    const observer = new IntersectionObserver((entries) => entries.filter((one) => one.isIntersecting).forEach(({ target }) => { read.add(target); target.style.opacity = 1 }));
    document.querySelectorAll('.mail, #late').forEach((one) => observer.observe(one))</script>`;
  await scoreLibrary(page, { css, html: inbox + script });
  expect(await page.evaluate('read.size')).toBe(2);
  expect(strays(await scoreLibrary(page, { css, html: `${inbox}<p id="late">Fees</p>${script}` }))).toHaveLength(1);
  expect(await page.evaluate('read.size')).toBeLessThan(7);
});

test("a dev server's overlay is not judged", async ({ page }) => {
  const html = `<nextjs-portal></nextjs-portal><script>document.querySelector('nextjs-portal').attachShadow({ mode: 'open' })
    .innerHTML = '<p style="position: fixed; top: 0; color: ${GREEN}">1 issue</p>'
      + '<style>:host { --font-stack-sans: serif }</style>'</script>`;
  expect(await scoreLibrary(page, { html })).toMatchObject({ score: 10, gaps: [] });
  const { gaps } = await scoreLibrary(page, { html, css: 'main p { font-family: var(--font-stack-san) }' });
  expect(gaps).toContainEqual(expect.objectContaining({ rule: 'undefined-variable', target: 'a defined variable' }));
});
