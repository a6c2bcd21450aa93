import { type CapturePlan, capturePage } from '../capture/capture.js';
import type { Session } from '../capture/session.js';
import { blankPage } from '../criteria/blank-page.js';
import { componentsPresent, presence } from '../criteria/components/presence.js';
import { brokenLayout } from '../criteria/responsive/broken-layout.js';
import type { Scene } from '../criteria/scene/scene.js';
import { type Judgement, scoreCriteria, totalScore } from '../criteria/score.js';
import { locate, unlocated } from '../locate/locate.js';
import { readingAhead } from '../locate/read-cascades.js';
import type { Capture } from '../model/capture.js';
import { type Design, selectorsIn } from '../model/design.js';
import { InputError } from '../model/errors.js';
import type { Settings } from '../model/options.js';
import type { DesignResult, Gap, Unchecked } from '../model/result.js';
import type { Reference } from '../reference/reference.js';
import { runAxe } from './axe.js';
import { type Cause, groupByCause } from './causes.js';
import { type Coverage, rulesFor, sceneFor } from './coverage.js';
import { describeGaps, selectorsFrom, tagPaths } from './gaps.js';
import { applyRules, type Charge, chargesIn } from './judge.js';
import { applyLevels, isOn } from './levels.js';
import { toRule } from './plugins.js';
import { NO_DESIGN } from './reference.js';
import { whatDesignLeaves } from './silence.js';
import { sweep } from './sweep.js';
import { decide } from './verdict.js';
import { applyWaivers, type Waiving } from './waivers.js';

export interface Inspection {
  design: Design;
  coverage: Coverage;
  settings: Settings;
  root: string;
  reference?: Reference;
  /** For what a result leaves out. The page is still being visited when it is called. */
  observe?(evidence: Evidence): Promise<void> | void;
}

type Terms = Omit<Inspection, 'root'>;

/** What a result is made from. */
export interface Evidence extends Pick<Inspection, 'design' | 'settings'> {
  session: Session;
  capture: Capture;
  scene: Scene;
  causes: Cause[];
  judgements: Judgement[];
}

/** A result without its verdict. */
type Report = Omit<DesignResult, 'schema' | 'pass' | 'tier' | 'gate' | 'baseline'>;

const BLANK_PAGE: Judgement['rule'] = { id: 'blank-page', criterion: 'components', weight: 1 };

/** What the rules made of a capture. */
interface Judged {
  scene: Scene;
  isBlank: boolean;
  judgements: Judgement[];
  unchecked: Unchecked[];
}

/** What a capture has to hold for this inspection. */
export function planFor({ design, coverage, settings, reference }: Terms): CapturePlan {
  const isReferenceAlone = design === NO_DESIGN;
  const isWhole = coverage === 'design';
  return {
    widths: isReferenceAlone && reference?.width ? [reference.width] : settings.widths,
    reducedMotion: isWhole && design.motion.reducedMotion !== undefined,
    selectors: selectorsIn(design),
  };
}

/** The part of a check that needs the page: capture, judge, locate. */
export async function inspect(session: Session, inspection: Inspection): Promise<Report> {
  const { design, coverage, settings, root, reference, observe } = inspection;
  const capture = await capturePage(session, planFor(inspection));
  const judged = await judge(capture, inspection, readingAhead(session));
  const { scene, isBlank, judgements, unchecked } = judged;
  if (reference && !isBlank) {
    const compared = await reference.judge(session, scene, design === NO_DESIGN);
    judgements.push(...compared.judgements);
    unchecked.push(...compared.unchecked);
  }
  if (!isBlank) refuseSilence(applyLevels(judgements, settings), design, settings);

  const sweeps = settings.sweep && coverage === 'design' && !isBlank && isOn(brokenLayout, settings);
  const swept = sweeps && session.originalViewport ? await sweep(session, scene) : undefined;
  if (swept) judgements.push({ rule: brokenLayout, findings: swept.findings });
  if (swept?.isComplete === false)
    unchecked.push({
      what: 'the exact ends of some ranges',
      why: `the sweep stopped after ${swept.tried.length} widths`,
    });
  if (settings.accessibility && !isBlank) judgements.push(await runAxe(session, scene));

  const graded = applyLevels(judgements, settings);
  const found = groupByCause(await locate(chargesIn(graded), session, root));
  const waiving = await applyWaivers(found, isBlank ? [] : settings.waivers, session);
  const { causes } = waiving;
  await observe?.({ design, settings, session, capture, scene, causes, judgements: withoutCost(graded, waiving) });
  const gaps = await describeGaps(causes, selectorsFrom(session.remote), swept?.tried);
  return reportOn({ ...judged, judgements: graded }, waiving, gaps, inspection);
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
  const report = reportOn({ ...judged, judgements: graded }, waiving, gaps, inspection);
  return { result: decide({ gate: settings.gate, ...report }, settings.failOn), causes: waiving.causes };
}

/** The rules see the capture and the design, and never the page. */
async function judge(capture: Capture, terms: Terms, onCharges?: (charges: Charge[]) => void): Promise<Judged> {
  const { design, coverage, settings } = terms;
  const scene = sceneFor(coverage, design, capture, settings.require);
  const blank = blankPage(capture);
  if (blank) return { scene, isBlank: true, judgements: [{ rule: BLANK_PAGE, findings: [blank] }], unchecked: [] };
  const rules = [
    ...(design === NO_DESIGN ? [presence] : rulesFor(coverage)),
    ...(coverage === 'design' ? settings.plugins.map(toRule) : []),
  ].filter((rule) => isOn(rule, settings));
  return { scene, isBlank: false, ...(await applyRules(rules, scene, onCharges)) };
}

function reportOn(judged: Judged, waiving: Waiving, gaps: Gap[], { design, coverage, settings }: Terms): Report {
  const { scene, isBlank, judgements, unchecked } = judged;
  const criteria = scoreCriteria(withoutCost(judgements, waiving), settings.weights);
  const leftOpen = coverage === 'design' && !isBlank ? whatDesignLeaves(design, criteria) : [];
  return {
    score: totalScore(criteria) ?? 0,
    criteria,
    widths: scene.capture.views.map(({ width }) => width),
    gaps,
    unchecked: [...scene.capture.unchecked, ...unchecked, ...leftOpen],
    components: componentsPresent(scene).filter((name) =>
      design.components.some((component) => component.name === name),
    ),
    waivers: waiving.report,
  };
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
    throw new InputError(`${file} gives nothing to check here: none of its values applies to what is shown${unless}.`);
  if (checked.every(({ criterion }) => weights[criterion] === 0))
    throw new InputError(`The option "weights" leaves nothing of ${file} to check.`);
}
