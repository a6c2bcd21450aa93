import type { CriticScore, Direction } from '../../model/critic.js';
import type { Caller } from '../caller.js';
import type { Intent } from '../intent.js';
import type { Past } from '../record/record.js';
import { REVIEWERS, type Review, review } from '../review.js';
import { isClearlyAbove } from '../scores.js';
import type { Screen } from '../screens.js';
import type { Store } from '../store.js';
import { fileNameOf, hashOf } from '../text.js';
import {
  type Commission,
  type Draft,
  drawDirection,
  type ReferenceBrief,
  reviseDirection,
  writeBrief,
} from './designer.js';
import { seedsFor } from './seeds.js';

const DIRECTIONS = 3;
const MOST_REVISIONS = 3;
const CALLS_A_MOCK_UP = 1 + REVIEWERS;

/** Keeps a mock-up as harmless in the user's browser as it was in ours. */
const POLICY = `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:">\n`;

export interface Studio {
  caller: Caller;
  store: Store;
  intent: Intent;
  surface: string;
  screens: Screen[];
  rejected: Past['rejected'];
  render(html: string): Promise<Screen[]>;
}

interface MockUp extends Review {
  draft: Draft;
  screens: Screen[];
  file: string;
}

/** The fewest and the most calls that exploring takes. */
export async function callsToExplore(store: Store, intent: Intent, model: string): Promise<[number, number]> {
  const forBrief = (await store.recall(briefKey(intent, model))) ? 0 : 1;
  const withRevisions = (count: number): number => forBrief + (DIRECTIONS + count) * CALLS_A_MOCK_UP;
  return [withRevisions(1), withRevisions(MOST_REVISIONS)];
}

/** Draws and scores three directions, then revises the best until its score stops moving. Best first. */
export async function explore(studio: Studio): Promise<Direction[]> {
  const { caller, intent, surface, screens, rejected } = studio;
  const commission = { intent, brief: await referenceBrief(studio) };
  const drawing = seedsFor(surface, rejected.length, DIRECTIONS).map(async (seed) =>
    judge(studio, await drawDirection(caller, commission, { screens, seed, rejected })),
  );
  const [first, ...others] = (await Promise.all(drawing)).sort((a, b) => b.score.median - a.score.median);
  return [...(first ? [await refine(studio, commission, first)] : []), ...others.map((one) => directionOf(one))];
}

function briefKey(intent: Intent, model: string): string {
  return `briefs/${hashOf(JSON.stringify(intent), model)}`;
}

async function referenceBrief({ caller, store, intent }: Studio): Promise<ReferenceBrief> {
  const key = briefKey(intent, caller.model);
  const brief = (await store.recall<ReferenceBrief>(key)) ?? (await writeBrief(caller, intent));
  await store.keep(key, brief);
  return brief;
}

async function refine(studio: Studio, commission: Commission, first: MockUp): Promise<Direction> {
  const scores = [first.score];
  let best = first;
  for (let isMoving = true; isMoving && scores.length <= MOST_REVISIONS; ) {
    const next = await judge(studio, await reviseDirection(studio.caller, commission, best));
    scores.push(next.score);
    isMoving = isClearlyAbove(next.score, best.score);
    if (next.score.median > best.score.median) best = next;
  }
  return directionOf(best, scores);
}

/** A mock-up is saved before it is scored, so that a later failure loses nothing that was paid for. */
async function judge({ caller, store, intent, surface, render }: Studio, draft: Draft): Promise<MockUp> {
  const name = `redesign/${fileNameOf(surface)}/${fileNameOf(draft.name, draft.html)}`;
  const file = await store.write(`${name}.html`, POLICY + draft.html);
  const screens = await render(POLICY + draft.html);
  for (const { view, png } of screens) await store.write(`${name}-${view}.png`, png);
  return { draft, screens, file, ...(await review(caller, intent, screens)) };
}

function directionOf({ draft: { name, idea }, score, file }: MockUp, scores: CriticScore[] = [score]): Direction {
  return { name, idea, score, scores, file };
}
