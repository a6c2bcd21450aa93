import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliDecompressSync } from 'node:zlib';
import { expect, type Page } from '@playwright/test';
import type { DesignResult, MatchOptions } from 'playwright-design-gate';
import { restoreCapture, saveCapture } from '../../dist/capture/saved.js';
import type { Cause } from '../../dist/check/causes.js';
import { check } from '../../dist/check/check.js';
import { checkCapture, planFor } from '../../dist/check/inspect.js';
import { loadDesignFrom } from '../../dist/design/load.js';
import { resolveOptions } from '../../dist/model/options.js';

/** All that a case's capture depends on. */
export interface Inputs {
  files: Record<string, string>;
  options: MatchOptions;
  on?: string;
}

export interface Judged {
  result: DesignResult;
  /** The ids of the gaps that are on an element which `on` selects. */
  gapsOn: string[];
}

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const FILE = join(ROOT, 'tests/fixtures/captures.br');

/** Set by `npm run captures`: the folder in which each case leaves its line of the file. */
export const SAVE_TO = process.env.SAVE_CAPTURES_TO;

/** A change to how pages are captured makes every saved capture stale, and the cases go back to the browser. */
const CAPTURING_CODE = digest(
  readdirSync(join(ROOT, 'src/capture'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `capture/${name.replaceAll('\\', '/')}`)
    .concat('model/style.ts', 'values/box.ts')
    .sort()
    .map((name) => readFileSync(join(ROOT, 'src', name), 'utf8')),
);

let lines: Map<string, string> | undefined;

function savedLine(inputs: Inputs): string | undefined {
  lines ??= new Map(
    (existsSync(FILE) ? brotliDecompressSync(readFileSync(FILE)).toString().split('\n') : []).map((line) => [
      line.slice(0, line.indexOf(' ')),
      line.slice(line.indexOf(' ') + 1),
    ]),
  );
  return lines.get(keyOf(inputs));
}

export function isSaved(inputs: Inputs): boolean {
  return savedLine(inputs) !== undefined;
}

export async function judgeSaved(inputs: Inputs, line = savedLine(inputs) ?? ''): Promise<Judged> {
  const { plan, capture, idsOn } = JSON.parse(line);
  const design = await loadDesignFrom(inputs.files['DESIGN.md'] ?? '', ROOT);
  const settings = resolveOptions(inputs.options);
  expect(planFor({ design, settings, coverage: 'design' }), 'Run "npm run captures".').toEqual(plan);
  const { result, causes } = await checkCapture(restoreCapture(capture), design, settings);
  return { result, gapsOn: gapsOn(causes, idsOn) };
}

/** Saves the open page, unless its verdict needs the browser, as when source lines make one gap of several faults. */
export async function saveCase(page: Page, design: string, inputs: Inputs): Promise<void> {
  let [line, liveGapsOn] = ['', ['']];
  const result = await check(page, design, inputs.options, ROOT, {
    async observe({ session, capture, causes, ...terms }) {
      const idsOn = await session.withMatches(inputs.on ?? ':not(*)', (elements) =>
        session.remote.ask((probe, all: Element[]) => all.map((one) => probe.idOf(one)), elements),
      );
      line = JSON.stringify({ plan: planFor({ ...terms, coverage: 'design' }), capture: saveCapture(capture), idsOn });
      liveGapsOn = gapsOn(causes, idsOn);
    },
  });
  const isSame = verdictOf(await judgeSaved(inputs, line)) === verdictOf({ result, gapsOn: liveGapsOn });
  if (isSame) writeFileSync(join(SAVE_TO ?? '', keyOf(inputs)), `${keyOf(inputs)} ${line}`);
}

function gapsOn(causes: Cause[], ids: number[]): string[] {
  return causes
    .filter((cause) =>
      cause.some(({ suspect: { element } }) => ids.includes((element.pseudo ? element.parent : element)?.id ?? -1)),
    )
    .map(([{ suspect }]) => suspect.id);
}

function verdictOf({ result: { tier, score, gaps }, gapsOn }: Judged): string {
  return JSON.stringify([
    tier,
    score,
    gaps.map(({ severity, id, target }) => [severity, id, target]).sort(),
    gapsOn.sort(),
  ]);
}

function keyOf(inputs: Inputs): string {
  return digest([CAPTURING_CODE, inputs]);
}

function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}
