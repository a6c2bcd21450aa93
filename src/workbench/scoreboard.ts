import { InputError } from '../model/errors.js';
import type { Gap } from '../model/result.js';
import { formatScore } from '../report/text.js';
import type { WatchEvent } from '../watch/watch.js';
import type { CheckState, LoopState, Publish } from './state.js';

const KEPT_SCORES = 60;
const KEPT_STEPS = 50;
const UNCHECKED: CheckState = { isChecking: true, history: [], problems: [] };

/** Turns a watch's events into what a tab shows of the score and the loop. */
export class Scoreboard {
  check = UNCHECKED;
  private loop: LoopState = { isRunning: false, steps: [] };
  /** By URL. */
  private readonly histories = new Map<string, number[]>();

  constructor(private readonly publish: Publish) {
    this.update({}, {});
  }

  gap(id: string): Gap {
    const gap = this.check.result?.gaps.find((one) => one.id === id);
    if (!gap) throw new InputError('The page no longer has that gap.');
    return gap;
  }

  turnTo(url: string): void {
    this.check = UNCHECKED;
    this.update({ history: this.histories.get(url) ?? [] }, {});
  }

  beginLoop(): void {
    this.update({}, { isRunning: true, steps: [], ending: undefined });
  }

  /** Its ending spoke of files that have since been put back. */
  forgetLoop(): void {
    this.update({}, { steps: [], ending: undefined });
  }

  hear(event: WatchEvent, url: string): void {
    const step = (text: string): void => this.update({}, { steps: [...this.loop.steps, text].slice(-KEPT_STEPS) });
    switch (event.type) {
      case 'checking':
        this.update({ isChecking: true }, {});
        break;
      case 'error':
        if (this.loop.isRunning) step(event.message);
        this.update({ isChecking: false, error: event.message, result: undefined }, {});
        break;
      case 'verdict': {
        const { result, change } = event.pages[0] ?? {};
        const earlier = this.histories.get(url) ?? [];
        const isNews = result && (change !== 0 || event.changed.length > 0);
        const history = isNews ? [...earlier, result.score].slice(-KEPT_SCORES) : earlier;
        this.histories.set(url, history);
        this.update({ isChecking: false, error: undefined, result, history, problems: event.problems }, {});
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
        const ending = outcome && { state: outcome.state, reason: outcome.reason, next: outcome.next };
        this.update({}, { isRunning: false, ending });
        break;
      }
    }
  }

  private update(check: Partial<CheckState>, loop: Partial<LoopState>): void {
    this.check = { ...this.check, ...check };
    this.loop = { ...this.loop, ...loop };
    this.publish('check', this.check);
    this.publish('loop', this.loop);
  }
}
