import { dirname, resolve } from 'node:path';
import { pinAnnotations } from '../check/annotations.js';
import { decide } from '../check/verdict.js';
import { readParts } from '../consistency/parts.js';
import type { ConfiguredSource } from '../design/source.js';
import { isOnServer } from '../model/address.js';
import { InputError } from '../model/errors.js';
import type { MatchOptions } from '../model/options.js';
import type { PageParts } from '../model/parts.js';
import type { Gap } from '../model/result.js';
import type { Check } from '../refine/assertion.js';
import { isNested } from '../refine/options.js';
import type { Outcome } from '../refine/outcome.js';
import { withDifferences } from '../refine/site.js';
import { counted, plain, someOf } from '../report/text.js';
import { targetOf } from '../site/addresses.js';
import { readSite, type Site, tickPages } from '../site/site-file.js';
import { type Checker, type CheckerMode, openChecker } from './checker.js';
import { Feedback, type Pins } from './feedback.js';
import { isSentToSignIn } from './redirect.js';
import { toUrl } from './visit.js';

export interface PagesRequest {
  /** The page or, with `site`, the URL or folder that its pages are under. */
  target?: string;
  site?: string | true;
  feedback?: 'drawbridge';
  design?: ConfiguredSource | false;
  match: MatchOptions;
}

interface Listed {
  title: string;
  url: string;
  siteFolder?: string;
}

/** What `check` and `loop` look at: one page or all those of a SITE.md, with the annotations on them. */
export class Pages {
  /** By check. The loop may go back to an earlier one. */
  private readonly pins = new WeakMap<Check, Pins>();
  private hasBegun = false;

  private constructor(
    private readonly listed: Listed[],
    private readonly checker: Checker,
    readonly site?: Site,
    private readonly feedback?: Feedback,
  ) {}

  /** Finds faults in the input before it starts a browser. */
  static async open(given: PagesRequest): Promise<Pages> {
    // In `--site http://localhost:5173`, the flag has taken what is meant as the base.
    const isBase = typeof given.site === 'string' && given.target === undefined && isOnServer(given.site);
    const request = isBase ? { ...given, target: String(given.site), site: true as const } : given;
    const { target, design, match } = request;
    if (target === undefined && !request.site)
      throw new InputError('Name the page: a URL, an HTML file or a folder. For those of a SITE.md, give --site.');
    const forOnePage = (['baseline', 'reference'] as const).find((name) => request.site && match[name]);
    const advice = forOnePage === 'baseline' ? ' If it comes from the config, give --no-baseline.' : '';
    if (forOnePage) throw new InputError(`A ${forOnePage} is of one page, so it can't be used with --site.${advice}`);

    const site = request.site ? await readSite(request.site, process.cwd()) : undefined;
    const listed = site ? pagesOf(site, target) : [{ title: target ?? '', url: toUrl(target ?? '') }];
    const feedback = request.feedback && (await Feedback.open(process.cwd()));
    return new Pages(listed, await openChecker(listed[0]?.url ?? '', design, match), site, feedback);
  }

  async check(mode: CheckerMode = {}): Promise<Check[]> {
    const pins: Pins = new Map();
    const checks: Check[] = [];
    for (const page of this.listed) checks.push(await this.checkOne(page, pins, mode));

    const addressed = this.feedback?.review(pins) ?? [];
    const closed = [...pins.values()]
      .flat()
      .flatMap(({ annotation, gap }) => (addressed.includes(annotation) ? gap.id : []));
    const all = withDifferences(
      checks.map((check) => {
        const gaps = check.result.gaps.filter(({ id }) => !closed.includes(id));
        return { ...check, result: decide({ ...check.result, gaps }, check.failOn) };
      }),
    );
    for (const check of all) this.pins.set(check, pins);
    return all;
  }

  /** The loop is about to work on what the last check found. */
  async begin(): Promise<void> {
    if (!this.hasBegun) await this.feedback?.begin();
    this.hasBegun = true;
  }

  agentHasEdited(gaps: Gap[], [check]: Check[]): void {
    const before = check && this.pins.get(check);
    if (before) this.feedback?.handedOver(gaps, before);
  }

  /** Brings SITE.md and the annotations up to date. Returns what to tell the user of that. */
  async conclude({ state, assertions }: Outcome): Promise<string[]> {
    const { site, feedback } = this;
    const notes: string[] = [];
    const orNote = (error: unknown): undefined => {
      if (!(error instanceof InputError)) throw error;
      notes.push(error.message);
      return undefined;
    };
    if (site && state !== 'ERROR' && !isNested()) {
      // A page that led to the sign-in page has not been seen.
      const approved = assertions.flatMap(({ title, result }) =>
        result && !isSentToSignIn(result.redirectedFrom, result.url) ? [[title, result.pass] as const] : [],
      );
      await tickPages(site, new Map(approved), process.cwd()).catch(orNote);
    }
    const done = this.hasBegun ? await feedback?.end(state === 'APPROVED').catch(orNote) : undefined;
    if (done?.length) notes.push(`Moved ${counted(done.length, 'annotation')} to done.`);
    const unplaced = feedback?.unplaced.map(({ comment }) => `"${plain(comment, 40)}"`) ?? [];
    if (unplaced.length > 0 && assertions.length > 0)
      notes.push(
        `Left ${counted(unplaced.length, 'annotation')} whose element is on no checked page: ${someOf(unplaced)}.`,
      );
    return notes;
  }

  close(): Promise<void> {
    return this.checker.close();
  }

  private async checkOne({ title, url, siteFolder }: Listed, pins: Pins, mode: CheckerMode): Promise<Check> {
    const { site, feedback } = this;
    const seen: { parts?: PageParts } = {};
    const check = await this.checker.check({
      ...mode,
      url,
      siteFolder,
      async observe(evidence) {
        if (site) seen.parts = await readParts(evidence, { root: process.cwd(), site, address: title });
      },
      async annotations(evidence) {
        if (!feedback) return [];
        const pinned = await pinAnnotations(feedback.annotations, evidence);
        pins.set(url, pinned);
        return feedback.openOn(url, pinned);
      },
    });
    return { ...check, ...seen, title };
  }
}

function pagesOf(site: Site, base: string | undefined): Listed[] {
  const listed = site.pages.map((page) => {
    const target = targetOf(page, site, base);
    try {
      return {
        title: page.address,
        url: toUrl(target),
        siteFolder: resolve(base ?? dirname(site.path)),
        line: page.line,
      };
    } catch {
      const advice = 'For pages on a server, give its URL: --site http://localhost:5173.';
      throw new InputError(`${site.name}:${page.line}: there is no file for "${page.address}". ${advice}`);
    }
  });
  const again = listed.find(({ url }, index) => listed.findIndex((other) => other.url === url) < index);
  if (again) throw new InputError(`${site.name}:${again.line} lists "${again.title}" a second time.`);
  return listed;
}
