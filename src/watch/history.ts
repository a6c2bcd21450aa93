import type { FailOn } from '../model/options.js';
import type { DesignResult, Gap } from '../model/result.js';
import type { Check } from '../refine/assertion.js';
import { mergeGaps } from '../report/gaps.js';

export interface PageUpdate {
  title: string;
  url: string;
  failOn: FailOn;
  result: DesignResult;
  /** The score less the one before it. Absent the first time. */
  change?: number;
}

export interface Update {
  /** Worst first. */
  pages: PageUpdate[];
  opened: Gap[];
  closed: Gap[];
}

/** Remembers each page's last result, to say what a new one changes. */
export class ResultHistory {
  private readonly known = new Map<string, DesignResult>();

  /** A page that went unchecked this time, as when its test broke, closes no gap. */
  add(checks: Check[]): Update {
    const before = mergeGaps(checks.map(({ key }) => this.known.get(key)?.gaps ?? []));
    const now = mergeGaps(checks.map(({ result }) => result.gaps));
    const pages = checks.map(({ key, title, url, failOn, result }): PageUpdate => {
      const earlier = this.known.get(key);
      this.known.set(key, result);
      const change = earlier && Math.round((result.score - earlier.score) * 100) / 100;
      return { title, url, failOn, result, change };
    });
    pages.sort(
      (a, b) =>
        Number(a.result.pass) - Number(b.result.pass) ||
        a.result.score - b.result.score ||
        a.title.localeCompare(b.title),
    );
    return { pages, opened: without(now, before), closed: without(before, now) };
  }
}

function without(gaps: Gap[], others: Gap[]): Gap[] {
  const ids = new Set(others.map(({ id }) => id));
  return gaps.filter(({ id }) => !ids.has(id));
}
