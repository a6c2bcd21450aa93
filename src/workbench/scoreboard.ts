import { InputError } from '../model/errors.js';
import type { DesignResult, Gap } from '../model/result.js';
import type { Check } from '../refine/assertion.js';
import { leftoverRows } from '../refine/leftovers.js';
import type { Outcome } from '../refine/outcome.js';
import { formatScore } from '../report/text.js';
import { explainVerdict } from '../report/verdict.js';
import type { WatchEvent } from '../watch/watch.js';
import { isSamePage, pageOf } from './addresses.js';
import type { CheckState, LoopState, Publish } from './state.js';

const KEPT_SCORES = 60;
const KEPT_STEPS = 50;
const UNCHECKED: CheckState = { isChecking: true, history: [], problems: [] };

/** Turns a watch's events into what a tab shows of the score and the loop. */
export class Scoreboard {
  check = UNCHECKED;
  private loop: LoopState = { isRunning: false, steps: [] };
  /** What the first check after the loop found. The loop's ending holds for as long as later checks find the same. */
  private endedOn?: string;
  /** By page. */
  private readonly histories = new Map<string, number[]>();

  constructor(private readonly publish: Publish) {
    this.update({}, {});
  }

  gap(id: string): Gap {
    const gap = this.check.result?.gaps.find((one) => one.id === id);
    if (!gap) throw new InputError('The page no longer has that gap.');
    return gap;
  }

  turnTo(address: string): void {
    // Any other ending has a reason that the user may not have read yet. It stays, and names its page.
    if (this.loop.ending?.state === 'APPROVED' || !this.loop.ending) this.forgetLoop();
    this.check = UNCHECKED;
    this.update({ history: this.histories.get(pageOf(address)) ?? [] }, {});
  }

  beginLoop(address: string): void {
    this.endedOn = undefined;
    this.update({}, { isRunning: true, address, steps: [], ending: undefined });
  }

  /** The preview shows each round's edit, so the score beside it has to. */
  showRound(check: Check): void {
    this.update({ isChecking: false, ...verdictOf(check) }, {});
  }

  /** For when the loop's ending is about another page, or about files that have changed since. */
  forgetLoop(): void {
    this.update({}, { steps: [], ending: undefined });
  }

  hear(event: WatchEvent, address: string): void {
    const step = (text: string): void => this.update({}, { steps: [...this.loop.steps, text].slice(-KEPT_STEPS) });
    switch (event.type) {
      case 'checking':
        this.update({ isChecking: true }, {});
        break;
      case 'error':
        if (this.loop.isRunning) step(event.message);
        this.update({ isChecking: false, error: event.message, result: undefined }, {});
        this.reviewEnding(address);
        break;
      case 'verdict': {
        const [page] = event.pages;
        const earlier = this.histories.get(pageOf(address)) ?? [];
        const isNews = page && (page.result.score !== earlier.at(-1) || event.changed.length > 0);
        const history = isNews ? [...earlier, page.result.score].slice(-KEPT_SCORES) : earlier;
        this.histories.set(pageOf(address), history);
        this.update({ isChecking: false, ...(page && verdictOf(page)), history, problems: event.problems }, {});
        this.reviewEnding(address);
        break;
      }
      case 'refining':
        step(event.step);
        break;
      case 'round':
        step(`Round ${event.round}: ${formatScore(event.score)}`);
        break;
      case 'refined': {
        const { outcome } = event;
        this.update({}, { isRunning: false, ending: outcome && endingOf(outcome), disputed: outcome?.disputed });
        break;
      }
    }
  }

  private reviewEnding(address: string): void {
    const { isRunning, ending, address: own = address } = this.loop;
    if (isRunning || !ending || !isSamePage(own, address)) return;
    const { result } = this.check;
    const found = findingsOf(result);
    this.endedOn ??= found;
    const isBelied = ending.state === 'APPROVED' && !ending.forced && !result?.pass;
    if (isBelied || found !== this.endedOn) this.forgetLoop();
  }

  private update(check: Partial<CheckState>, loop: Partial<LoopState>): void {
    this.check = { ...this.check, ...check };
    this.loop = { ...this.loop, ...loop };
    this.publish('check', this.check);
    this.publish('loop', this.loop);
  }
}

function verdictOf({ result, failOn }: Pick<Check, 'result' | 'failOn'>): Partial<CheckState> {
  return { result, reason: explainVerdict(result, failOn), error: undefined };
}

function endingOf(outcome: Outcome): LoopState['ending'] {
  const { state, reason, next, forced } = outcome;
  return { state, reason, next, forced, leftovers: leftoverRows(outcome) };
}

function findingsOf(result: DesignResult | undefined): string {
  return JSON.stringify([result?.pass, result?.score, result?.gaps.map(({ id }) => id)]);
}
