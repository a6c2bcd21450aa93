import { capturePage } from '../capture/capture.js';
import type { Session } from '../capture/session.js';
import { blankPage } from '../criteria/blank-page.js';
import { componentsPresent, presence } from '../criteria/components/presence.js';
import { brokenLayout } from '../criteria/responsive/broken-layout.js';
import type { Scene } from '../criteria/scene/scene.js';
import { type Judgement, scoreCriteria, totalScore } from '../criteria/score.js';
import { locate } from '../locate/locate.js';
import { readingAhead } from '../locate/read-cascades.js';
import type { Capture } from '../model/capture.js';
import type { Design } from '../model/design.js';
import { InputError } from '../model/errors.js';
import type { Settings } from '../model/options.js';
import type { DesignResult } from '../model/result.js';
import type { Reference } from '../reference/reference.js';
import { runAxe } from './axe.js';
import { type Cause, groupByCause } from './causes.js';
import { type Coverage, rulesFor, sceneFor } from './coverage.js';
import { describeGaps } from './gaps.js';
import { applyRules, chargesIn } from './judge.js';
import { applyLevels, isOn } from './levels.js';
import { toRule } from './plugins.js';
import { NO_DESIGN } from './reference.js';
import { whatDesignLeaves } from './silence.js';
import { sweep } from './sweep.js';
import { applyWaivers } from './waivers.js';

export interface Inspection {
  design: Design;
  coverage: Coverage;
  settings: Settings;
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
}

/** A result without its verdict. */
type Report = Omit<DesignResult, 'schema' | 'pass' | 'tier' | 'gate' | 'baseline'>;

const BLANK_PAGE: Judgement['rule'] = { id: 'blank-page', criterion: 'components', weight: 1 };

/** The part of a check that needs the page: capture, judge, locate. */
export async function inspect(session: Session, inspection: Inspection): Promise<Report> {
  const { design, coverage, settings, root, reference, observe } = inspection;
  const isReferenceAlone = design === NO_DESIGN;
  const isWhole = coverage === 'design';
  const capture = await capturePage(session, {
    widths: isReferenceAlone && reference?.width ? [reference.width] : settings.widths,
    reducedMotion: isWhole && design.motion.reducedMotion !== undefined,
  });
  const scene = sceneFor(coverage, design, capture, settings.require);
  const blank = blankPage(capture);
  const rules = [
    ...(isReferenceAlone ? [presence] : rulesFor(coverage)),
    ...(isWhole ? settings.plugins.map(toRule) : []),
  ];
  const { judgements, unchecked } = blank
    ? { judgements: [{ rule: BLANK_PAGE, findings: [blank] }], unchecked: [] }
    : await applyRules(
        rules.filter((rule) => isOn(rule, settings)),
        scene,
        readingAhead(session),
      );
  if (reference && !blank) {
    const compared = await reference.judge(session, scene, isReferenceAlone);
    judgements.push(...compared.judgements);
    unchecked.push(...compared.unchecked);
  }
  if (!blank) refuseSilence(applyLevels(judgements, settings), design, settings);

  const sweeps = settings.sweep && isWhole && !blank && isOn(brokenLayout, settings);
  const swept = sweeps && session.originalViewport ? await sweep(session, scene) : undefined;
  if (swept) judgements.push({ rule: brokenLayout, findings: swept.findings });
  if (swept?.isComplete === false)
    unchecked.push({
      what: 'the exact ends of some ranges',
      why: `the sweep stopped after ${swept.tried.length} widths`,
    });
  if (settings.accessibility && !blank) judgements.push(await runAxe(session, scene));

  const graded = applyLevels(judgements, settings);
  const found = groupByCause(await locate(chargesIn(graded), session, root));
  const { causes, waived, report } = await applyWaivers(found, blank ? [] : settings.waivers, session);
  const counted = graded.map(({ rule, findings }) => ({
    rule,
    findings: findings.map((finding) => (waived.has(finding) ? { ...finding, credit: 1 } : finding)),
  }));
  await observe?.({ design, settings, session, capture, scene, causes, judgements: counted });
  const criteria = scoreCriteria(counted, settings.weights);
  return {
    score: totalScore(criteria) ?? 0,
    criteria,
    widths: capture.views.map(({ width }) => width),
    gaps: await describeGaps(causes, session.remote, swept?.tried),
    unchecked: [...capture.unchecked, ...unchecked, ...(isWhole && !blank ? whatDesignLeaves(design, criteria) : [])],
    components: componentsPresent(scene).filter((name) =>
      design.components.some((component) => component.name === name),
    ),
    waivers: report,
  };
}

/** Layout is checked whatever the design says, so it alone is no evidence that the page matches. */
function refuseSilence(judgements: Judgement[], design: Design, { weights, rules }: Settings): void {
  const checked = judgements
    .filter(({ findings }) => findings.some(({ prominence }) => prominence > 0))
    .map(({ rule }) => rule);
  const file = design.tokens[0]?.source.file ?? design.name;
  const unless = Object.values(rules).includes('off') ? ', except through rules that are off' : '';
  if (checked.every((rule) => rule === brokenLayout))
    throw new InputError(`${file} gives nothing to check here: none of its values applies to what is shown${unless}.`);
  if (checked.every(({ criterion }) => weights[criterion] === 0))
    throw new InputError(`The option "weights" leaves nothing of ${file} to check.`);
}
