import { z } from 'zod';
import { sumBy } from '../model/collections.js';
import { CRITIC_SEVERITIES, type CriticFinding, type CriticScore } from '../model/critic.js';
import { type Caller, dataBlock } from './caller.js';
import type { Intent } from './intent.js';
import { finding, INTENT_LABEL, STANCE, TOPICS, worstFirst } from './rubric.js';
import { scoreOf } from './scores.js';
import { type Screen, screenBlocks } from './screens.js';
import { sentence } from './text.js';

export const REVIEWERS = 3;
const MOST_PER_TOPIC = 3;

const TASK = `${STANCE}

First list your findings, at most six, each with its place on the screen and what to aim for. Suggest no code.
- high: you would not let it ship. It is broken, unreadable, misleading, or plainly at odds with the intent.
- medium: a user would notice, and it should be mended.
- low: polish.
Good work may have no findings. Then score each line of the rubric from 1 to 10: 3 is careless, 5 is a competent
template, 7 is considered work that is ready to ship, and 9 is the best of its field.
Give null for states if the screenshots show nothing that has any.`;

const mark = z.number().min(1).max(10);

const sheet = z.object({
  findings: z.array(
    z.object({
      topic: z.enum(TOPICS),
      message: sentence('Where, what is wrong and what to aim for, in under 40 words'),
      severity: z.enum(CRITIC_SEVERITIES),
    }),
  ),
  scores: z.object({ hierarchy: mark, craft: mark, distinctiveness: mark, fit: mark, states: mark.nullable() }),
});

type Sheet = z.infer<typeof sheet>;

export interface Review {
  score: CriticScore;
  findings: CriticFinding[];
}

/** Three identical calls at once. Throws unless all three answer, since two have no median. */
export async function review(caller: Caller, intent: Intent, screens: Screen[]): Promise<Review> {
  const content = [dataBlock(INTENT_LABEL, intent), ...screenBlocks(screens)];
  const sheets = await Promise.all(Array.from({ length: REVIEWERS }, () => caller.ask(sheet, TASK, content)));
  return { score: scoreOf(caller.model, sheets.map(overall)), findings: merge(sheets) };
}

function overall({ scores }: Sheet): number {
  const marks = Object.values(scores).filter((one) => one !== null);
  return sumBy(marks, (one) => one) / marks.length;
}

/** The reviews say the same in different words, so the sternest speaks for each topic. One alone can't block. */
function merge(sheets: Sheet[]): CriticFinding[] {
  const objectors = sheets.filter(({ findings }) => findings.some(({ severity }) => severity === 'high'));
  const isUpheld = objectors.length > REVIEWERS / 2;
  return TOPICS.flatMap((topic) => {
    const lists = sheets.map(({ findings }) => findings.filter((one) => one.topic === topic).sort(worstFirst));
    const [worst] = lists.flat().sort(worstFirst);
    const sternest = lists.find(([first]) => first === worst) ?? [];
    return sternest
      .slice(0, MOST_PER_TOPIC)
      .map(({ severity, message }) => finding(severity === 'high' && !isUpheld ? 'medium' : severity, topic, message));
  }).sort(worstFirst);
}
