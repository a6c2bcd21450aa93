import type { Capture, View } from '../model/capture.js';
import type { Unchecked } from '../model/result.js';
import { firstLook } from './first-look.js';
import { readFonts } from './fonts.js';
import type { Session } from './session.js';
import { StateSampler } from './states.js';

export interface CapturePlan {
  widths: number[];
  reducedMotion: boolean;
  /** Those that the design names. */
  selectors?: string[];
}

/** Reads the page at each width into plain data. */
export async function capturePage(session: Session, plan: CapturePlan): Promise<Capture> {
  const { remote, devtools, target } = session;
  const unchecked: Unchecked[] = [];
  if (!(await session.settling.forFonts()))
    unchecked.push({ what: 'web fonts', why: 'they were still loading after 5 seconds' });

  const facts = await session.sheetFacts();
  unchecked.push(...(await failedStylesheets(session)));
  const sampler = devtools && new StateSampler(session, facts.stateful);
  const variables = await remote.ask((probe, names: string[]) => probe.page.readVariables(names), facts.variables);
  const views = await captureViews(session, plan.widths, sampler, unchecked);
  const environment = await remote.ask((probe) => probe.page.readEnvironment());
  const reducedMotion = plan.reducedMotion
    ? await captureReducedMotion(session, environment.prefersReducedMotion)
    : undefined;

  if (!devtools)
    unchecked.push({ what: 'hover, focus and active states, and source lines', why: 'they need Chromium' });
  if (session.settling.isRestless) {
    unchecked.push({ what: 'the page at rest', why: 'its scripts never stop moving it, so it was judged in motion' });
  }
  if (views.some(({ elements }) => elements.some(({ tag, painted }) => painted && tag === 'iframe'))) {
    unchecked.push({ what: 'the content of iframes', why: 'it is judged only through a Locator inside the frame' });
  }
  return {
    ...environment,
    ...(await readFonts(remote, views, facts.fontFaces)),
    wholePage: !target.locator,
    views,
    states: sampler?.styles,
    reducedMotion,
    keyframes: facts.keyframes,
    edges: facts.edges,
    followsColorScheme: facts.followsColorScheme,
    variables,
    variablesAt: session.originalViewport?.width ?? 0,
    selected: await select(session, views, plan.selectors ?? []),
    unchecked,
  };
}

async function select({ remote }: Session, views: View[], selectors: string[]): Promise<Capture['selected']> {
  if (selectors.length === 0) return {};
  const ids = [
    ...new Set(views.flatMap(({ elements }) => elements.filter(({ pseudo }) => !pseudo).map(({ id }) => id))),
  ];
  const question = JSON.stringify({ ids, selectors: selectors.map((selector) => [selector]) });
  const matches: number[][] = JSON.parse(await remote.ask((probe, json: string) => probe.matching(json), question));
  return Object.fromEntries(selectors.map((selector, index) => [selector, matches[index] ?? []]));
}

async function failedStylesheets({ devtools, remote }: Session): Promise<Unchecked[]> {
  const sheets = (await devtools?.stylesheets()) ?? [];
  if (!sheets.some(({ failedToLoad }) => failedToLoad)) return [];
  // The protocol gives a sheet that failed the address of its document.
  const linked = await remote.ask(() =>
    [...document.querySelectorAll<HTMLLinkElement>('link[rel~=stylesheet]')].map(({ href }) => href),
  );
  return linked
    .filter((href) => !sheets.some(({ url, failedToLoad }) => url === href && !failedToLoad))
    .map((href) => ({ what: `the stylesheet ${href}`, why: 'it failed to load' }));
}

async function captureViews(
  session: Session,
  widths: number[],
  sampler: StateSampler | undefined,
  unchecked: Unchecked[],
): Promise<View[]> {
  const { originalViewport, target } = session;
  const ownWidth = originalViewport?.width ?? (await session.remote.ask(() => innerWidth));
  const first = await firstLook(session, ownWidth);
  if (first) await sampler?.sample(first);
  if (!originalViewport) {
    unchecked.push({ what: 'other widths', why: 'the page has no fixed viewport, so its size could not be restored' });
    return first ? [first] : [];
  }

  const views = first && widths.includes(ownWidth) ? [first] : [];
  const gone: number[] = [];
  // Wider ones first: a narrow screen is the more likely to close or remount something.
  for (const width of widths.filter((other) => other !== ownWidth).toReversed()) {
    const view = await session.viewAt(width);
    if (view) await sampler?.sample(view);
    if (view) views.push(view);
    else gone.unshift(width);
  }
  if (gone.length > 0)
    unchecked.push({ what: `${target.locator} at ${gone.join(', ')}px`, why: 'it is gone or hidden there' });
  if (first && views.length === 0) views.push(first);
  return views.sort((a, b) => a.width - b.width);
}

async function captureReducedMotion(session: Session, isOnAlready: boolean): Promise<View | undefined> {
  const width = session.originalViewport?.width ?? 0;
  if (isOnAlready) return session.viewAt(width);
  await session.emulateReducedMotion(true);
  const view = await session.viewAt(width);
  await session.emulateReducedMotion(false);
  return view;
}
