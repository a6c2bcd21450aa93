import type { Capture, Environment, View } from '../model/capture.js';
import type { Unchecked } from '../model/result.js';
import { findFailedSheets } from './failed-sheets.js';
import { firstLook } from './first-look.js';
import { readFonts } from './fonts.js';
import type { Session } from './session.js';
import { StateSampler } from './states.js';
import { uncaughtErrors } from './uncaught-errors.js';
import { findVoidDeclarations } from './variable-uses.js';
import { captureViews } from './widths.js';

export interface CapturePlan {
  widths: number[];
  /** Whether the width that the page stands at is judged too. */
  withOwnWidth?: boolean;
  reducedMotion: boolean;
  /** Those that the design names. */
  selectors?: string[];
}

/** What is read at the page's own width. */
export interface Beginning extends Pick<Capture, 'variables' | 'unchecked'> {
  environment: Environment;
  first?: View;
  sampler?: StateSampler;
}

/** Gets each view, with the widest, while the browser is busy with the next. */
export type Meanwhile = (view: View, widest: View, environment: Environment) => void;

const NO_ERRORS: Unchecked = {
  what: 'whether a script has crashed the page',
  why: 'that needs Chromium, or Playwright 1.59 or later',
};

/** Reads the page at each width into plain data. */
export async function capturePage(session: Session, plan: CapturePlan): Promise<Capture> {
  return finishCapture(session, await beginCapture(session), plan);
}

/** Reads the page as it stands, since a resize may close its menus and dialogs. */
export async function beginCapture(session: Session): Promise<Beginning> {
  const { remote, devtools } = session;
  const unchecked: Unchecked[] = [];
  if (!(await session.settling.forFonts()))
    unchecked.push({ what: 'web fonts', why: 'they were still loading after 5 seconds' });
  const facts = await session.sheetFacts();
  const sampler = devtools && new StateSampler(session, facts.stateful);
  const first = await firstLook(session);
  if (first) await sampler?.sample(first);
  const { variables, environment } = await remote.ask(
    ({ page }, names: string[]) => ({ variables: page.readVariables(names), environment: page.readEnvironment() }),
    facts.variables,
  );
  return { environment, first, sampler, variables, unchecked };
}

export async function finishCapture(
  session: Session,
  beginning: Beginning,
  plan: CapturePlan,
  meanwhile?: Meanwhile,
): Promise<Capture> {
  const { remote, target } = session;
  const { sampler, variables, environment } = beginning;
  const { views, unchecked } = await captureViews(session, beginning, plan, meanwhile);
  const facts = await session.sheetFacts();
  const [fonts, selected, failedSheets, voidDeclarations, errors] = await Promise.all([
    readFonts(remote, views, facts.fontFaces),
    select(session, views, plan.selectors ?? []),
    findFailedSheets(session),
    findVoidDeclarations(remote, facts.doubtfulUses),
    session.isStatic ? [] : uncaughtErrors(session),
  ]);
  const reducedMotion = plan.reducedMotion
    ? await captureReducedMotion(session, environment.prefersReducedMotion)
    : undefined;
  return {
    ...environment,
    ...fonts,
    wholePage: !target.locator,
    views,
    states: sampler?.styles,
    layered: sampler?.layered ?? [],
    reducedMotion,
    keyframes: facts.keyframes,
    edges: facts.edges,
    followsColorScheme: facts.followsColorScheme,
    variables,
    variablesAt: session.ownWidth,
    selected,
    failedSheets,
    voidDeclarations,
    errors: errors ?? [],
    speaksOfFailure: errors?.length ? await remote.ask(({ page }) => page.speaksOfFailure()) : undefined,
    unchecked: [
      ...beginning.unchecked,
      ...unchecked,
      ...(errors ? [] : [NO_ERRORS]),
      ...(await whatWasNotSeen(session, views)),
    ],
  };
}

async function whatWasNotSeen({ devtools, settling, remote, isStatic }: Session, views: View[]): Promise<Unchecked[]> {
  const moving = isStatic ? [] : await remote.ask((probe) => probe.activity.movingParts(probe.isJudged));
  const hasFrames = views.some(({ elements }) => elements.some(({ tag, painted }) => painted && tag === 'iframe'));
  return [
    !devtools && { what: 'hover, focus and active states, and source lines', why: 'they need Chromium' },
    settling.isRestless && {
      what: 'the page at rest',
      why: 'its scripts never stop moving it, so it was judged in motion',
    },
    moving.length > 0 && {
      what: `the other states of ${moving.join(', ')}`,
      why: 'it keeps changing, as a carousel does, and was judged as it stood; exclude it for a steady result',
    },
    hasFrames && { what: 'the content of iframes', why: 'it is judged only through a Locator inside the frame' },
  ].filter((item) => item !== false);
}

async function select({ remote }: Session, views: View[], selectors: string[]): Promise<Capture['selected']> {
  if (selectors.length === 0) return {};
  const ids = new Set<number>();
  for (const { elements } of views) for (const { id, pseudo } of elements) if (!pseudo) ids.add(id);
  const question = JSON.stringify({ ids: [...ids], selectors: selectors.map((selector) => [selector]) });
  const matches: number[][] = JSON.parse(await remote.ask((probe, json: string) => probe.matching(json), question));
  return Object.fromEntries(selectors.map((selector, index) => [selector, matches[index] ?? []]));
}

async function captureReducedMotion(session: Session, isOnAlready: boolean): Promise<View | undefined> {
  await session.resize(session.ownWidth);
  if (isOnAlready) return session.view();
  await session.emulation.reduceMotion(true);
  const view = await session.view();
  await session.emulation.reduceMotion(false);
  return view;
}
