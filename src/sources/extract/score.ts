import { ALL_RULES } from '../../criteria/rules.js';
import { stageScene } from '../../criteria/scene/scene.js';
import { scoreCriteria, totalScore } from '../../criteria/score.js';
import type { Capture } from '../../model/capture.js';
import type { Design } from '../../model/design.js';
import { resolveOptions } from '../../model/options.js';
import { findingsOf } from './survey.js';

interface Standing {
  score: number;
  /** The ids of the rules that found a blocker. */
  blockedBy: string[];
}

/** What `check` would say of a page that has been captured already. */
export function scoreCapture(design: Design, capture: Capture): Standing {
  const scene = stageScene(design, capture);
  const judgements = ALL_RULES.map((rule) => ({ rule, findings: findingsOf(rule, scene) }));
  const blocked = judgements.filter(({ findings }) => findings.some(({ fault }) => fault?.severity === 'blocker'));
  return {
    score: totalScore(scoreCriteria(judgements, resolveOptions().weights)) ?? 0,
    blockedBy: blocked.map(({ rule }) => rule.id),
  };
}
