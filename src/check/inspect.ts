import { beginCapture, type CapturePlan, finishCapture } from '../capture/capture.js';
import type { Session } from '../capture/session.js';
import { componentsPresent } from '../criteria/components/presence.js';
import { brokenLayout } from '../criteria/responsive/broken-layout.js';
import type { Scene } from '../criteria/scene/scene.js';
import { type Judgement, scoreCriteria, totalScore } from '../criteria/score.js';
import { unlocated } from '../locate/locate.js';
import { readingAhead } from '../locate/read-cascades.js';
import type { Capture } from '../model/capture.js';
import { groupBy, minBy } from '../model/collections.js';
import { type Design, selectorsIn } from '../model/design.js';
import { InputError, NothingToCheckError } from '../model/errors.js';
import type { Settings } from '../model/options.js';
import type { DesignResult, Gap } from '../model/result.js';
import type { Reference } from '../reference/reference.js';
import { type Attributed, attribute, type Pass } from './attribution.js';
import { runAxe } from './axe.js';
import { type Cause, groupByCause } from './causes.js';
import { describeGaps, selectorsFrom, tagPaths } from './gaps.js';
import { chargesIn, type Judged, judge, judgingAhead, type Terms } from './judge.js';
import { applyLevels, isOn } from './levels.js';
import { NO_DESIGN } from './reference.js';
import { whatDesignLeaves } from './silence.js';
import { sweep } from './sweep.js';
import { tryThemes } from './themes.js';
import { decide } from './verdict.js';
import { applyWaivers, type Waiving } from './waivers.js';

export interface Inspection extends Terms {
  root: string;
  reference?: Reference;
  /** For what a result leaves out. The page is still being visited when it is called. */
  observe?(evidence: Evidence): Promise<void> | void;
}

/** What a result is made from. */
export interface Evidence extends Pick<Inspection, 'design' | 'settings'> {
  session: Session;
  capture: Capture;
  scene: Scene;
  causes: Cause[];
  judgements: Judgement[];
  /** One for each theme. `capture` and `scene` are those of the first. */
  passes: Pass[];
}

/** A result without its verdict. */
type Report = Omit<DesignResult, 'schema' | 'pass' | 'tier' | 'gate' | 'baseline'>;

/** What a capture has to hold for this inspection. */
export function planFor({ design, coverage, settings, reference }: Omit<Inspection, 'root'>): CapturePlan {
  const isReferenceAlone = design === NO_DESIGN;
  const isWhole = coverage === 'design';
  return {
    widths: isReferenceAlone && reference?.width ? [reference.width] : settings.widths,
    withOwnWidth: settings.withOwnWidth && !reference,
    reducedMotion: isWhole && design.motion.reducedMotion !== undefined,
    selectors: selectorsIn(design),
  };
}

/** The part of a check that needs the page: capture, judge and locate, in each theme. */
export async function inspect(session: Session, inspection: Inspection): Promise<Report> {
  const { design, settings, observe } = inspection;
  const plan = planFor(inspection);
  const beginning = await beginCapture(session);
  const themes = await tryThemes(session, beginning, design, design === NO_DESIGN ? false : settings.themes);

  const others: Attributed[] = [];
  // The theme that was tried last is still showing.
  for (const { name, change, heldTo, ...other } of themes.others.toReversed()) {
    await session.emulation.showTheme(change);
    const seen = await finishCapture(
      session,
      other.beginning,
      { ...plan, reducedMotion: false },
      judgingAhead(inspection),
    );
    const judged = await judge({ ...seen, theme: heldTo }, inspection, readingAhead(session));
    others.unshift(await attribute({ ...judged, theme: name }, session, inspection));
  }
  await session.emulation.showTheme();

  const capture = await finishCapture(session, beginning, plan, judgingAhead(inspection));
  const judged = await judge(capture, inspection, readingAhead(session));
  const { scene, isBlank } = judged;
  const sweptWidths = isBlank ? undefined : await addLiveJudgements(judged, session, inspection);
  const unchecked = [...judged.unchecked, ...themes.unchecked];
  const own = await attribute({ ...judged, unchecked, theme: themes.own }, session, inspection);
  const passes: [Attributed, ...Attributed[]] = [own, ...others];

  const found = groupByCause(passes.flatMap(({ entries }) => entries));
  const waiving = await applyWaivers(found, isBlank ? [] : settings.waivers, session);
  const { causes } = waiving;
  await observe?.({
    design,
    settings,
    session,
    capture,
    scene,
    causes,
    passes,
    judgements: worstOf(passes, waiving, settings),
  });
  const gaps = await describeGaps(causes, selectorsFrom(session.remote), { sweptWidths, themes: passes.length });
  return reportOn(passes, waiving, gaps, inspection);
}

/** Adds what the reference, the sweep and axe-core find. Returns the widths of the sweep, if there was one. */
async function addLiveJudgements(
  { scene, judgements, unchecked }: Judged,
  session: Session,
  { design, coverage, settings, reference }: Inspection,
): Promise<number[] | undefined> {
  if (reference) {
    const compared = await reference.judge(session, scene, design === NO_DESIGN);
    judgements.push(...compared.judgements);
    unchecked.push(...compared.unchecked);
  }
  refuseSilence(applyLevels(judgements, settings), design, settings);

  const sweeps = settings.sweep && coverage === 'design' && isOn(brokenLayout, settings);
  const swept = sweeps && session.originalViewport ? await sweep(session, scene) : undefined;
  if (swept) judgements.push({ rule: brokenLayout, findings: swept.findings });
  if (swept?.isComplete === false)
    unchecked.push({
      what: 'the exact ends of some ranges',
      why: `the sweep stopped after ${swept.tried.length} widths`,
    });
  if (settings.accessibility) judgements.push(await runAxe(session, scene));
  return swept?.tried;
}

/**
 * Judges a capture with no browser. Its gaps have no source lines, and their selectors name tags alone. Without the
 * lines, faults that one declaration causes on different elements may be several gaps.
 */
export async function checkCapture(
  capture: Capture,
  design: Design,
  settings: Settings,
): Promise<{ result: DesignResult; causes: Cause[] }> {
  const live = (['reference', 'sweep', 'accessibility', 'baseline', 'critic'] as const).find((name) => settings[name]);
  if (live)
    throw new InputError(`The option "${live}" is for a check of the page, and a capture is judged without it.`);
  const inspection = { design, settings, coverage: 'design' } as const;
  const judged = await judge(capture, inspection);
  const graded = applyLevels(judged.judgements, settings);
  if (!judged.isBlank) refuseSilence(graded, design, settings);
  const waiving = await applyWaivers(
    groupByCause(unlocated(chargesIn(graded))),
    judged.isBlank ? [] : settings.waivers,
  );
  const gaps = await describeGaps(waiving.causes, tagPaths);
  const report = reportOn([{ ...judged, judgements: graded }], waiving, gaps, inspection);
  return { result: decide({ gate: settings.gate, ...report }, settings.failOn), causes: waiving.causes };
}

/** The first pass is of the theme that the page stood in. */
function reportOn(
  passes: [Pass, ...Pass[]],
  waiving: Waiving,
  gaps: Gap[],
  { design, coverage, settings }: Terms,
): Report {
  const [{ scene, isBlank, tokenUse }] = passes;
  const criteria = scoreCriteria(worstOf(passes, waiving, settings), settings.weights);
  const leftOpen = coverage === 'design' && !isBlank ? whatDesignLeaves(design, criteria) : [];
  const unchecked = [...passes.flatMap((pass) => [...pass.scene.capture.unchecked, ...pass.unchecked]), ...leftOpen];
  return {
    score: totalScore(criteria) ?? 0,
    criteria,
    widths: scene.capture.views.map(({ width }) => width),
    themes: passes.flatMap(({ theme }) => theme ?? []),
    gaps,
    unchecked: [...groupBy(unchecked, ({ what, why }) => `${what} ${why}`).values()].map(([first]) => first),
    components: componentsPresent(scene).filter((name) =>
      design.components.some((component) => component.name === name),
    ),
    tokenUse,
    waivers: waiving.report,
  };
}

/** The judgements of the theme with the lowest score. */
function worstOf(passes: Pass[], waiving: Waiving, { weights }: Settings): Judgement[] {
  const all = passes.map(({ judgements }) => withoutCost(judgements, waiving));
  return (all.length > 1 ? minBy(all, (one) => totalScore(scoreCriteria(one, weights)) ?? 10) : all[0]) ?? [];
}

function withoutCost(judgements: Judgement[], { waived }: Waiving): Judgement[] {
  return judgements.map(({ rule, findings }) => ({
    rule,
    findings: findings.map((finding) => (waived.has(finding) ? { ...finding, credit: 1 } : finding)),
  }));
}

/** Layout is checked whatever the design says, so it alone is no evidence that the page matches. */
function refuseSilence(judgements: Judgement[], design: Design, { weights, rules }: Settings): void {
  const checked = judgements
    .filter(({ findings }) => findings.some(({ prominence, fault }) => prominence > 0 || fault?.stated))
    .map(({ rule }) => rule);
  const file = design.tokens[0]?.source.file ?? design.name;
  const unless = Object.values(rules).includes('off') ? ', except through rules that are off' : '';
  if (checked.every((rule) => rule === brokenLayout))
    throw new NothingToCheckError(
      `${file} gives nothing to check here: none of its values applies to what is shown${unless}.`,
    );
  if (checked.every(({ criterion }) => weights[criterion] === 0))
    throw new InputError(`The option "weights" leaves nothing of ${file} to check.`);
}
