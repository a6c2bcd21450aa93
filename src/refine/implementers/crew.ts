import type { Gap } from '../../model/result.js';
import type { Check } from '../assertion.js';
import { type Allowance, Budget } from '../budget/budget.js';
import { DEFAULT_MAX_GAPS, type LoopOptions } from '../options.js';
import type { Situation } from '../prompt/situation.js';
import type { Project } from '../workspace/project.js';
import { createAgent } from './create.js';
import type { Agent, Briefing, Implementer, Task } from './implementer.js';

const MOST_FREE_TURNS = 3;

/** Its parsers are loaded when it first edits, since most runs only report. */
const tokensImplementer: Implementer = {
  name: 'tokens',
  confined: true,
  announcesWrites: true,
  prepare() {},
  edit: async (task) => (await import('./tokens/tokens.js')).repairValues(task),
};

/** What an agent can do in a round besides editing. */
type Voice = Pick<Briefing, 'log' | 'dispute'>;

export interface Turn {
  implementer: Implementer;
  prompt?: string;
  /** The gaps that an agent is told of. */
  told?: Gap[];
  warning?: string;
  /** `tokens` going ahead of an agent. It uses up no round, and if it changes nothing the next turn follows at once. */
  free?: boolean;
  /** If it gains nothing, the next round goes to a stronger model. */
  mayEscalate?: boolean;
}

/** Decides who edits in a round, with which model, and what they are shown. */
export class Crew {
  private readonly options: LoopOptions;
  private readonly agent?: Agent;
  private readonly budget: Budget;
  private readonly triedByTokens = new Set<string>();
  private readonly freeTurns = new Map<string, number>();
  /** Each assertion's score at the start of the agent's last turn. */
  private readonly scores = new Map<string, number>();

  constructor(project: Project, options: LoopOptions) {
    this.options = options;
    this.agent = createAgent(options);
    this.budget = new Budget(project.root, options);
  }

  /** Throws a BlockedError if the implementer that the user named lacks something. */
  prepare(project: Project): void {
    this.agent?.prepare(project);
  }

  /** The critic's calls come out of the same budget as the agent's. */
  payCritic({ result: { critic } }: Check, round: number): void {
    if (critic?.calls) this.budget.spend({ round, by: 'critic', model: critic.model, ...critic.tokens });
  }

  /** Throws a PausedError in place of a turn that the budget can't pay for. */
  async *turns(task: Task, checks: Check[], situation: Situation, voice: Voice): AsyncGenerator<Turn> {
    // It parses stylesheets, which a run that only reports has no need of.
    const { composePrompt } = await import('../prompt/compose.js');
    const { agent, options } = this;
    const { round, note } = situation;
    if (!agent) {
      yield { implementer: tokensImplementer, prompt: composePrompt(task, checks, options, situation).prompt };
      return;
    }
    const tokensFirst = options.tokensFirst ?? typeof options.implementer === 'string';
    if (tokensFirst && this.claimFreeTurn(task.gaps, checks)) yield { implementer: tokensImplementer, free: true };

    const allowance = this.budget.allowance();
    const { prompt, gaps } = composePrompt(task, checks, options, situation, allowance.maxGaps);
    const tier = allowance.strongModel && (note || this.isHard(gaps, checks)) ? 'strong' : 'fast';
    const briefing: Omit<Briefing, keyof Task> = {
      ...voice,
      prompt,
      tier,
      pictures: () => picturesWithin(allowance, gaps.slice(0, options.maxGaps ?? DEFAULT_MAX_GAPS), checks),
      spend: (usage) => this.budget.spend({ round, by: agent.name, ...usage }),
      isBudgetSpent: () => this.budget.isSpent,
    };
    for (const { key, result } of checks) this.scores.set(key, result.score);
    const implementer: Implementer = { ...agent, edit: (given) => agent.edit({ ...given, ...briefing }) };
    const mayEscalate = tier === 'fast' && allowance.strongModel && agent.hasTwoModels;
    yield { implementer, prompt, told: gaps, warning: allowance.warning, mayEscalate };
  }

  private claimFreeTurn(gaps: Gap[], checks: Check[]): boolean {
    const untried = gaps.filter(
      ({ id, occurrences }) => !this.triedByTokens.has(id) && occurrences.some(({ changes }) => changes?.length),
    );
    const taken = (key: string): number => this.freeTurns.get(key) ?? 0;
    if (untried.length === 0 || checks.every(({ key }) => taken(key) >= MOST_FREE_TURNS)) return false;
    for (const { id } of untried) this.triedByTokens.add(id);
    for (const { key } of checks) this.freeTurns.set(key, taken(key) + 1);
    return true;
  }

  /** A gap that no change of value closes, a critic's objection, or an agent's round that gained nothing. */
  private isHard(gaps: Gap[], checks: Check[]): boolean {
    const isValue = ({ occurrences }: Gap): boolean => occurrences.some(({ changes }) => changes?.length);
    if (checks.some(({ result }) => result.critic?.status === 'objected')) return true;
    return !gaps.every(isValue) || checks.some(({ key, result }) => result.score <= (this.scores.get(key) ?? -1));
  }
}

async function picturesWithin(allowance: Allowance, gaps: Gap[], checks: Check[]): ReturnType<Briefing['pictures']> {
  if (!allowance.images) return [];
  const { criticisedPage, cropsOf, phoneScreenshot } = await import('../prompt/pictures.js');
  return [
    ...cropsOf(gaps, checks),
    ...criticisedPage(checks),
    ...(allowance.phoneScreenshot ? phoneScreenshot(checks) : []),
  ];
}
