import { randomInt } from 'node:crypto';
import { z } from 'zod';
import type { Comparison, CriticReport } from '../model/critic.js';
import { type Caller, dataBlock } from './caller.js';
import type { Intent } from './intent.js';
import { finding, INTENT_LABEL, STANCE } from './rubric.js';
import { atRest, type Screen, screenBlocks } from './screens.js';
import { sentence } from './text.js';

const MOST_NUDGES = 2;

const TALLY = `For each numbered rule, say whether the screenshots show it kept or broken, or leave it unclear.
Give at most ${MOST_NUDGES} nudges: the small changes that would help most. Give none if none is needed. Give no score.`;

const ALONE = `${STANCE}\n\n${TALLY}`;

const PAIR = `${STANCE}

You see two versions of one screen, A and B, in random order. Say which serves the intent better, if either does.
Call the margin clear only if anyone would see it at once. Then, for each version on its own:
${TALLY}`;

const look = z.object({
  rules: z.array(z.object({ number: z.int(), verdict: z.enum(['kept', 'broken', 'unclear']) })),
  nudges: z.array(sentence('Where on the screen, and what to aim for, in under 25 words')),
});

const pair = z.object({
  difference: sentence('The difference that matters most, in under 30 words'),
  better: z.enum(['A', 'B', 'neither']),
  margin: z.enum(['slight', 'clear']),
  A: look,
  B: look,
});

type Spot = Pick<CriticReport, 'findings' | 'comparison' | 'rules'>;

/** One call. The model is never told which version is the new one, so it is asked about both. */
export async function spot(caller: Caller, intent: Intent, screens: Screen[], accepted?: Screen[]): Promise<Spot> {
  const rules = intent.rules.map((rule, index) => ({ number: index + 1, rule }));
  const brief = dataBlock(INTENT_LABEL, { ...intent, rules });
  if (!accepted) return tally(await caller.ask(look, ALONE, [brief, ...screenBlocks(atRest(screens))]), intent);

  const ours = randomInt(2) === 0 ? 'A' : 'B';
  const pictures = (['A', 'B'] as const).flatMap((label) =>
    screenBlocks(atRest(label === ours ? screens : accepted), `Version ${label}. `),
  );
  const reply = await caller.ask(pair, PAIR, [brief, ...pictures]);
  const comparison = compare(reply, ours);
  const own = tally(reply[ours], intent);
  if (comparison === 'better' || comparison === 'same') return { ...own, comparison };
  const message = `This version (${ours}) looks ${comparison} than the accepted one. ${reply.difference}`;
  const setback = finding(comparison === 'worse' ? 'high' : 'medium', 'comparison', message);
  return { ...own, comparison, findings: [setback, ...own.findings] };
}

function compare({ better, margin }: z.infer<typeof pair>, ours: 'A' | 'B'): Comparison {
  if (better === 'neither') return 'same';
  if (better === ours) return 'better';
  return margin === 'clear' ? 'worse' : 'slightly worse';
}

function tally(reply: z.infer<typeof look>, { rules }: Intent): Spot {
  const judged = (wanted: string): string[] =>
    rules.filter(
      (_, index) => (reply.rules.find(({ number }) => number === index + 1)?.verdict ?? 'unclear') === wanted,
    );
  const broken = judged('broken');
  return {
    rules: { kept: judged('kept').length, broken: broken.length, unclear: judged('unclear').length },
    findings: [
      ...broken.map((rule) => finding('medium', 'rule', `Not kept: ${rule}`)),
      ...reply.nudges.slice(0, MOST_NUDGES).map((nudge) => finding('low', 'nudge', nudge)),
    ],
  };
}
