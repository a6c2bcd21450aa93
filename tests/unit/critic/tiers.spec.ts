import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { CRITIC_MODELS } from '../../../dist/claude/models.js';
import { intentOf } from '../../../dist/critic/intent.js';
import type { Screen } from '../../../dist/critic/screens.js';
import { loadDesignFrom } from '../../../dist/design/load.js';
import { DESIGN } from '../../support/bakery.js';
import { BRIEF, grey, NO_REMARKS, seedOf, sheet, taskOf } from '../../support/critic.js';
import type { MessagesRequest } from '../../support/messages-rules.js';
import { imagesIn, type MessagesServer, type Reply, textIn } from '../../support/messages-server.js';
import { screensOf, test } from './consultation.js';

const shadesIn = (request: MessagesRequest): number[] =>
  imagesIn(request).map((png) => PNG.sync.read(png).data[0] ?? 0);

/** A judge of pairs who likes the lighter picture, wherever it stands. */
function prefersLighter(margin: string): (request: MessagesRequest) => Reply {
  return (request) => {
    const [a = 0, b = 0] = shadesIn(request);
    const look = (shade: number): object => ({ rules: [], nudges: [`Nudge for ${shade}`] });
    return { json: { difference: 'One is murky.', better: a > b ? 'A' : 'B', margin, A: look(a), B: look(b) } };
  };
}

test("the intent is the design's words, without its code", async ({ folder }) => {
  const prose =
    '# Bakery\n\nLike a paper bag.\n\n- Never use stock photos of wheat.\n\n```css\n.secret { top: 0 }\n```\n';
  const text = `${DESIGN.replace('name: Bakery', '$&\ndescription: Warm and plain.')}\n${prose}\n<!-- private -->\n`;
  folder.write({ 'DESIGN.md': `\ufeff${text.replaceAll('\n', '\r\n')}` });
  const intent = await intentOf(await loadDesignFrom('DESIGN.md', folder.root));
  expect(intent).toMatchObject({
    description: 'Warm and plain.',
    prose: 'Bakery\nLike a paper bag.\nNever use stock photos of wheat.',
    colors: expect.arrayContaining(['primary: #7c2d12']),
    rules: ['Never use stock photos of wheat.'],
  });
  expect(await intentOf(await loadDesignFrom(text, folder.root), text)).toEqual(intent);
});

test('spot is one fast call, with a tally, two nudges at most and no number', async ({ api, ask, said }) => {
  const rules = [
    { number: 2, verdict: 'broken' },
    { number: 1, verdict: 'kept' },
    { number: 9, verdict: 'broken' },
  ];
  api.reply({ json: { rules, nudges: ['One', 'Two\n\u001b[2J', 'Three'] } });
  const report = await ask('spot', 100);
  expect(report).toMatchObject({ status: 'approved', calls: 1, rules: { kept: 1, broken: 1, unclear: 1 } });
  expect(report.findings.map(({ message }) => message)).toEqual([
    'Not kept: Use one button a screen.',
    'One',
    'Two [2J',
  ]);
  expect([report.score, said]).toEqual([undefined, []]);
  expect(api.requests.map(({ model }) => model)).toEqual([CRITIC_MODELS.spot]);
  expect(JSON.stringify(api.requests[0]?.output_config)).not.toMatch(/score/);
});

test('spot shows the accepted version in either place, and never says which it is', async ({ api, ask }) => {
  api.reply({ json: NO_REMARKS });
  await ask('spot', 200);
  api.always(prefersLighter('clear'));
  const places = new Set<number>();
  for (let shade = 1; places.size < 2 && shade < 60; shade++) {
    const report = await ask('spot', shade);
    expect(report).toMatchObject({ status: 'objected', comparison: 'worse' });
    expect(report.findings.at(-1)?.message).toBe(`Nudge for ${shade}`);
    const shades = shadesIn(api.requests[shade] as MessagesRequest);
    expect(shades).toContain(200);
    places.add(shades.indexOf(200));
  }
  expect(places.size).toBe(2);
  const texts = new Set(api.requests.slice(1).map(textIn));
  expect(texts.size).toBe(1);
  expect([...texts][0]).not.toMatch(/accepted|baseline|earlier|previous/i);
});

test('only a sound version that is no worse becomes the accepted one, unless it is updated', async ({ api, ask }) => {
  const rivalOf = async (...args: Parameters<typeof ask>): Promise<number | undefined> => {
    await ask(...args);
    return shadesIn(api.requests.at(-1) as MessagesRequest).find((shade) => shade !== args[1]);
  };
  api.always((request) => (taskOf(request) === 'pair' ? prefersLighter('slight')(request) : { json: NO_REMARKS }));
  await ask('spot', 100);
  expect(await ask('spot', 90)).toMatchObject({ status: 'approved', comparison: 'slightly worse' });
  expect(await rivalOf('spot', 150, { isSound: false })).toBe(100);
  expect(await rivalOf('spot', 120)).toBe(100);
  expect(await ask('spot', 120)).toMatchObject({ status: 'approved', calls: 0 });
  expect(await rivalOf('spot', 20)).toBe(120);
  await ask('spot', 20, { updateBaseline: true });
  expect(await rivalOf('spot', 30)).toBe(20);
});

test('review is three calls that hold the intent, the rubric, the pictures and no past', async ({ api, ask, said }) => {
  api.reply(sheet(6, ['high', 'craft', 'The footer is ragged.']), sheet(8.5), sheet(7, ['low', 'fit', 'Too glossy.']));
  const first = await ask('review', 100, { surface: 'private-name' });
  expect(first).toMatchObject({ status: 'approved', score: { model: CRITIC_MODELS.review, median: 7, spread: 2.5 } });
  expect(first.findings.map(({ severity }) => severity)).toEqual(['medium', 'low']);
  expect(said).toEqual([`The critic's review takes 3 calls to ${CRITIC_MODELS.review}.`]);
  expect(first.model).toContain('opus');

  api.reply(sheet(4, ['high', 'craft', 'Text is cut off.']), sheet(4, ['high', 'hierarchy', 'No title.']), sheet(5));
  const second = await ask('review', 50, { surface: 'private-name' });
  expect(second).toMatchObject({ status: 'objected', calls: 3, baseline: first.score });
  expect(second.findings.map(({ topic }) => topic)).toEqual(['hierarchy', 'craft', 'comparison']);

  expect(api.requests.map(shadesIn)).toEqual([[100], [100], [100], [50], [50], [50]]);
  const [text = '', ...others] = new Set(api.requests.map(textIn));
  expect(others).toEqual([]);
  for (const word of ['paper bag', 'hierarchy', 'craft', 'distinctiveness', 'fit', 'states'])
    expect(text).toContain(word);
  expect(text).not.toMatch(/private-name|\bround\b/i);
  expect(api.requests.every(({ messages, tools }) => messages.length === 1 && !tools)).toBe(true);

  // A retry can't roll for another verdict.
  expect(await ask('review', 50, { surface: 'private-name' })).toMatchObject({ status: 'objected', calls: 0 });
});

test('a long page goes in parts that the API will not shrink', async ({ api, ask }) => {
  api.reply({ json: NO_REMARKS });
  await ask('spot', 0, { screens: [{ view: 'phone', png: grey(9, 375, 5000) }] });
  const sizes = api.requests.flatMap(imagesIn).map((png) => PNG.sync.read(png).height);
  expect(sizes).toEqual([1560, 1560, 1560]);
});

test('a critic that fails or refuses is unavailable, and leaves no record', async ({ api, ask, folder }) => {
  const failures: [Reply, RegExp][] = [
    [{ stop: 'refusal' }, /declined/],
    [{ ...sheet(9), stop: 'max_tokens' }, /cut off/],
    [sheet(11), /form that was asked for/],
    [{ text: 'Looks great!' }, /form that was asked for/],
    [{ ...sheet(9), stream: 'dropped' }, /broke off/],
    [{ status: 401 }, /refused the key/],
  ];
  for (const [index, [reply, reason]] of failures.entries()) {
    api.reply(sheet(9), sheet(9), reply);
    const report = await ask('review', index);
    expect(report).toMatchObject({ status: 'unavailable', reason: expect.stringMatching(reason), findings: [] });
    expect(report.score).toBeUndefined();
  }
  delete process.env.ANTHROPIC_API_KEY;
  expect(await ask('spot', 1)).toMatchObject({ status: 'unavailable', reason: expect.stringContaining('API_KEY') });
  expect(folder.has('design-record')).toBe(false);
});

test('nothing dearer than spot runs unless it is agreed to or, with no one to ask, named', async ({ api, ask }) => {
  api.always((request) => (taskOf(request) === 'review' ? sheet(7) : { json: NO_REMARKS }));
  const questions: string[] = [];
  const answering = (answer: boolean, surface: string): Parameters<typeof ask>[2] => ({
    surface,
    host: { say() {}, confirm: async (question) => questions.push(question) > 0 && answer },
  });
  expect(await ask(true, 1, { surface: 'a' })).toMatchObject({
    tier: 'spot',
    notes: [expect.stringMatching(/3 calls/)],
  });
  expect(await ask(true, 2, answering(false, 'b'))).toMatchObject({ tier: 'spot', status: 'approved' });
  expect(await ask('review', 3, answering(false, 'c'))).toMatchObject({ status: 'unavailable', calls: 0 });
  expect(await ask('redesign', 3, answering(false, 'c'))).toMatchObject({ status: 'unavailable', calls: 0 });
  expect(api.requests.map(taskOf)).toEqual(['spot', 'spot']);

  expect(await ask(true, 4, answering(true, 'd'))).toMatchObject({ tier: 'review', calls: 3 });
  expect(await ask(true, 4, answering(true, 'd'))).toMatchObject({ tier: 'spot', calls: 1 });
  expect(questions.map((text) => text.match(/takes (.*) calls/)?.[1])).toEqual(['3', '3', '20 to 28', '3']);
});

/** A mock-up's HTML holds its shade, and the critic's mark for a picture is a tenth of its shade. */
function scriptRedesign(api: MessagesServer, drafts: number[], revisions: number[]): void {
  api.always((request) => {
    const task = taskOf(request);
    if (task === 'review') return sheet((shadesIn(request)[0] ?? 0) / 10, ['low', 'craft', 'Earlier critique.']);
    if (task === 'brief') return BRIEF;
    const shade = (task === 'draft' ? drafts : revisions).shift();
    return { json: { name: `Look ${shade}`, idea: `Idea ${shade}.`, html: `<p>mock-up ${shade}</p>` } };
  });
}

const render = async (html: string): Promise<Screen[]> => screensOf(Number(html.match(/mock-up (\d+)/)?.[1]));

test('redesign scores three seeded directions, and revises the best until it stops gaining', async ({
  api,
  ask,
  folder,
}) => {
  scriptRedesign(api, [40, 70, 60], [80, 78]);
  const report = await ask('redesign', 50, { render });
  const [best] = report.directions ?? [];
  expect(report).toMatchObject({ status: 'approved', calls: 24, score: { median: 5 } });
  expect(report.directions?.map(({ scores }) => scores.map(({ median }) => median))).toEqual([[7, 8, 7.8], [6], [4]]);
  expect(folder.read(best?.file ?? '')).toContain('mock-up 80');
  expect(report.findings[0]).toMatchObject({
    topic: 'redesign',
    message: expect.stringContaining('"Look 70" scores 8.0'),
  });

  const of = (task: string): MessagesRequest[] => api.requests.filter((request) => taskOf(request) === task);
  expect(new Set(of('review').map(textIn)).size).toBe(1);
  expect(of('review').map(textIn).join()).not.toMatch(/mock-up|Earlier critique|Look \d|Flour sacks/);
  expect(of('revise').map(textIn)[1]).toMatch(/Flour sacks.*mock-up 80.*Earlier critique/s);
  const rejected = folder.read(report.record ?? '').split('## Rejected directions')[1];
  expect(rejected).toMatch(/\| Look 60 \| Idea 60\. \| claude-opus[\w-]+ \| 6\.0 \| 0\.0 \| \d{4}-\d\d-\d\d \|/);
  expect(rejected).not.toContain('Look 70');

  expect(await ask('redesign', 55, { render, isInLoop: true })).toMatchObject({
    calls: 3,
    directions: report.directions,
  });
  scriptRedesign(api, [20, 30, 40], [50, 60, 70, 90]);
  expect(await ask('redesign', 56, { render })).toMatchObject({ calls: 27 });
  expect(of('brief')).toHaveLength(1);
  expect(new Set(of('draft').map(seedOf)).size).toBeGreaterThan(4);
  expect(of('draft').map(textIn).at(-1)).toContain('Idea 60.');
});
