import type { Usage } from '../../claude/usage.js';
import { PausedError } from '../ending.js';
import type { LoopOptions } from '../options.js';
import { appendUsage, entriesOn, type UsageEntry } from './ledger.js';

const DEFAULTS = { runBudget: 500_000, dayBudget: 2_000_000 };
const PAUSE_PAST = 0.95;

/** What a round may cost. */
export interface Allowance {
  phoneScreenshot: boolean;
  images: boolean;
  strongModel: boolean;
  maxGaps: number;
  /** What the user is told about the cuts. */
  warning?: string;
}

const FULL: Allowance = { phoneScreenshot: true, images: true, strongModel: true, maxGaps: Number.POSITIVE_INFINITY };

/** Each step keeps the cuts of those before it. */
const STEPS: { past: number; cut: Partial<Allowance>; effect: string }[] = [
  { past: 0.6, cut: { phoneScreenshot: false }, effect: 'No phone screenshot is sent' },
  { past: 0.75, cut: { images: false }, effect: 'No images are sent' },
  {
    past: 0.85,
    cut: { strongModel: false, maxGaps: 2 },
    effect: 'A round gets the fast model, two gaps and no images',
  },
];

interface Limit {
  option: keyof typeof DEFAULTS;
  spent: number;
  size: number;
}

/** The tokens that a run and a day may use. Whichever is nearer its end decides. */
export class Budget {
  private spentInRun = 0;

  constructor(
    private readonly root: string,
    private readonly options: LoopOptions,
  ) {}

  get isSpent(): boolean {
    return shareOf(this.tightest()) >= 1;
  }

  spend(entry: Omit<UsageEntry, 'schema' | 'time'>): void {
    this.spentInRun += cost(entry);
    appendUsage(this.root, entry);
  }

  /** What the next round may cost. Throws a PausedError if there can be none. */
  allowance(): Allowance {
    const limit = this.tightest();
    const share = shareOf(limit);
    const [spent, size] = [limit.spent, limit.size].map((count) => count.toLocaleString('en-US'));
    const state = `${Math.floor(share * 100)}% of "${limit.option}" is spent (${spent} of ${size} tokens).`;
    if (share > PAUSE_PAST) {
      throw limit.option === 'dayBudget'
        ? new PausedError(state, 'Raise "dayBudget" or wait until tomorrow')
        : new PausedError(`${state} A resumed run starts with a full budget.`, 'Review the edits so far');
    }
    const passed = STEPS.filter(({ past }) => share > past);
    return Object.assign({ ...FULL }, ...passed.map(({ cut, effect }) => ({ ...cut, warning: `${state} ${effect}.` })));
  }

  private tightest(): Limit {
    const limit = (option: Limit['option'], spent: number): Limit => ({
      option,
      spent,
      size: this.options[option] ?? DEFAULTS[option],
    });
    const today = entriesOn(this.root, new Date()).reduce((total, entry) => total + cost(entry), 0);
    const [run, day] = [limit('runBudget', this.spentInRun), limit('dayBudget', today)];
    // Resuming renews the run's budget alone, so a day that is over is the one to name.
    return shareOf(day) > Math.min(PAUSE_PAST, shareOf(run)) ? day : run;
  }
}

function shareOf({ spent, size }: Limit): number {
  return spent / size;
}

/** An agent rereads its whole conversation from the cache at each step, at a fraction of the price. */
function cost({ input, output, cacheWrite, cacheRead }: Usage): number {
  return input + output + cacheWrite + Math.round(cacheRead / 10);
}
