import { pinAnnotations } from '../check/annotations.js';
import { decide } from '../check/verdict.js';
import { readParts } from '../consistency/parts.js';
import type { ConfiguredSource } from '../design/source.js';
import { InputError, NothingToCheckError } from '../model/errors.js';
import type { PageParts } from '../model/parts.js';
import { DIFFERENCE_RULE, type Gap } from '../model/result.js';
import type { Check } from '../refine/assertion.js';
import { isNested } from '../refine/options.js';
import type { Outcome } from '../refine/outcome.js';
import { withDifferences } from '../refine/site.js';
import { counted, plain, someOf } from '../report/text.js';
import { tickPages } from '../site/site-file.js';
import { type Checker, type CheckerMode, openChecker } from './checker.js';
import { Feedback, type Pins } from './feedback.js';
import { type Listed, type Listing, type ListRequest, listPages } from './listing.js';
import { isSentToSignIn } from './redirect.js';
import { drawnStory, explainBlank, type Story } from './storybook/story.js';
import { WarmBrowser } from './warm-browser.js';

export interface PagesRequest extends ListRequest {
  feedback?: 'drawbridge';
  design?: ConfiguredSource | false;
}

export interface PagesMode extends CheckerMode {
  /** Called before each page, with words for a status line. */
  onProgress?(doing: string): void;
}

/**
 * What `check` and `loop` look at: one page, those of a SITE.md or a Storybook's stories, with the annotations on them.
 */
export class Pages {
  /** The annotations that each check found. The loop may go back to an earlier check. */
  private readonly pins = new WeakMap<Check, Pins>();
  private hasBegun = false;

  /** The stories to which nothing of the design applied in the last check. */
  private unjudged: string[] = [];

  private constructor(
    private readonly listing: Listing,
    private readonly checker: Checker,
    private readonly feedback?: Feedback,
  ) {}

  /** Finds faults in the input before it starts a browser, unless that has to ask a Storybook for its stories. */
  static async open(request: PagesRequest): Promise<Pages> {
    const root = process.cwd();
    const browser = new WarmBrowser();
    try {
      const listing = await listPages(request, browser);
      const feedback = request.feedback && (await Feedback.open(root));
      const checker = await openChecker(listing.pages[0]?.url ?? '', request.design, request.match, root, browser);
      return new Pages(listing, checker, feedback);
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  async check({ onProgress, ...mode }: PagesMode = {}): Promise<Check[]> {
    const { name, pages } = this.listing;
    const pins: Pins = new Map();
    const checks: Check[] = [];
    this.unjudged = [];
    for (const [index, page] of pages.entries()) {
      onProgress?.(`Checking ${name}${pages.length > 1 ? `: ${index + 1} of ${pages.length}` : ''}`);
      try {
        checks.push(await this.checkOne(page, pins, mode));
      } catch (error) {
        if (!page.isStory || !(error instanceof InputError)) throw error;
        // One story may have nothing to judge, such as a lone icon. If all are like that, the design is the wrong one.
        const isLast = this.unjudged.push(page.title) === pages.length;
        if (isLast || !(error instanceof NothingToCheckError)) throw new InputError(`${page.title}: ${error.message}`);
      }
    }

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
    // A difference shows only once every page has been checked, and so after the screenshots.
    for (const [index, check] of mode.screenshots === false ? [] : all.entries()) {
      if (check.result.gaps.some(({ rule }) => rule === DIFFERENCE_RULE))
        all[index] = await this.checker.picture(check);
    }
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
    const { listing, feedback, unjudged } = this;
    const { site } = listing;
    const notes = [...listing.notes];
    if (unjudged.length > 0) notes.push(`Not judged, as nothing of the design applies: ${someOf(unjudged)}.`);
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

  private async checkOne({ title, isStory, ...page }: Listed, pins: Pins, mode: CheckerMode): Promise<Check> {
    const {
      listing: { site },
      feedback,
    } = this;
    const { url } = page;
    const seen: { parts?: PageParts } = {};
    let story: Story | undefined;
    const findStory: CheckerMode['subject'] = async (opened, timeout) => {
      story = await drawnStory(opened, timeout);
      return story.subject;
    };
    const check = await this.checker.check({
      ...mode,
      ...page,
      subject: isStory ? findStory : undefined,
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
    const result = story ? this.checker.login.hide(explainBlank(check.result, story)) : check.result;
    return { ...check, ...seen, result, title };
  }
}
