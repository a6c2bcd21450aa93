import type { Locator, Page } from '@playwright/test';
import { capturePage } from '../capture/capture.js';
import { Session } from '../capture/session.js';
import { toTarget } from '../capture/target.js';
import { blankPage } from '../criteria/blank-page.js';
import { ALL_RULES } from '../criteria/rules.js';
import { stageScene } from '../criteria/scene/scene.js';
import { scoreCriteria, totalScore } from '../criteria/score.js';
import { loadDesignFrom } from '../design/load.js';
import { locate } from '../locate/locate.js';
import type { Design } from '../model/design.js';
import { InputError } from '../model/errors.js';
import { type MatchOptions, resolveOptions, type Settings } from '../model/options.js';
import type { DesignResult } from '../model/result.js';
import { projectRoot } from '../model/root.js';
import { groupByCause } from './causes.js';
import { describeGaps } from './gaps.js';
import { applyRules, chargesIn } from './judge.js';
import { whatDesignLeaves } from './silence.js';
import { decide } from './verdict.js';

/** Scores a page, or a part of it, against a design. The page is left as it was. */
export function scoreDesign(
  target: Page | Locator,
  source: string | Design,
  options?: MatchOptions,
): Promise<DesignResult> {
  return check(target, source, options, projectRoot());
}

/** The one pipeline: read, capture, judge, locate. Paths start at `root`. */
export async function check(
  receiver: unknown,
  source: string | Design,
  options: unknown,
  root: string,
): Promise<DesignResult> {
  const target = toTarget(receiver);
  const settings = resolveOptions(options);
  const design = typeof source === 'string' ? await loadDesignFrom(source, root) : source;
  const result = await Session.visit(target, settings, (session) => inspect(session, design, settings, root));
  // Plain JSON, with no undefined in it.
  return JSON.parse(JSON.stringify(result));
}

async function inspect(session: Session, design: Design, settings: Settings, root: string): Promise<DesignResult> {
  const capture = await capturePage(session, {
    widths: settings.widths,
    reducedMotion: design.motion.reducedMotion !== undefined,
  });
  const blank = blankPage(capture);
  const { judgements, unchecked } = blank
    ? {
        judgements: [{ rule: { id: 'blank-page', criterion: 'components', weight: 1 } as const, findings: [blank] }],
        unchecked: [],
      }
    : applyRules(ALL_RULES, stageScene(design, capture, settings.require));

  const criteria = scoreCriteria(judgements, settings.weights);
  const score = blank ? 0 : totalScore(criteria);
  if (score === null) throw new InputError('Nothing to check.');
  const gaps = await describeGaps(groupByCause(await locate(chargesIn(judgements), session, root)), session.remote);
  return {
    schema: 1,
    ...decide(score, gaps, settings),
    score,
    gate: settings.gate,
    criteria,
    widths: capture.views.map(({ width }) => width),
    gaps,
    unchecked: [...capture.unchecked, ...unchecked, ...(blank ? [] : whatDesignLeaves(design, criteria))],
  };
}
