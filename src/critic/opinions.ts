import type { CriticReport, CriticTier, Direction } from '../model/critic.js';
import { InputError } from '../model/errors.js';
import type { Caller } from './caller.js';
import type { Intent } from './intent.js';
import type { Past } from './record/record.js';
import { callsToExplore, explore, type Studio } from './redesign/redesign.js';
import { REVIEWERS, review } from './review.js';
import { atRest, type Screen } from './screens.js';
import { spot } from './spot.js';
import { Store } from './store.js';
import { hashOf } from './text.js';

/** What is judged. Of all this, a request holds only the intent and the screens. */
export interface Exhibit {
  root: string;
  /** The name under which the record keeps this page or element. */
  surface: string;
  intent: Intent;
  screens: Screen[];
  /** Takes screenshots of a mock-up. `redesign` needs it. */
  render?: Studio['render'];
  /** In a loop, directions are explored once and not again for each version. */
  isInLoop?: boolean;
}

type Opinion = Pick<CriticReport, 'findings' | 'score' | 'comparison' | 'rules' | 'directions'>;

/** Asks about each version once. Asking again would cost money, and let a retry roll for a better verdict. */
export class Opinions {
  readonly version: string;
  private readonly store: Store;
  /** The accepted screenshots, unless they are these. */
  private readonly rival?: Screen[];

  constructor(
    private readonly subject: Exhibit,
    private readonly tier: CriticTier,
    private readonly caller: Caller,
    private readonly past: Past,
  ) {
    const { root, intent, screens } = subject;
    this.store = new Store(root);
    this.version = hashOf(JSON.stringify(intent), pixelsOf(screens));
    const isUnchanged = past.accepted && pixelsOf(past.accepted) === pixelsOf(atRest(screens));
    this.rival = tier === 'spot' && !isUnchanged ? past.accepted : undefined;
  }

  /** The fewest and the most. */
  async callsNeeded(): Promise<[number, number]> {
    const { store, tier } = this;
    const own = (await store.recall(this.key(this.rival))) ? 0 : tier === 'spot' ? 1 : REVIEWERS;
    if (tier !== 'redesign' || (await this.knownDirections())) return [own, own];
    const [least, most] = await callsToExplore(store, this.subject.intent, this.caller.model);
    return [own + least, own + most];
  }

  async get(): Promise<Opinion> {
    const opinion = (await this.store.recall<Opinion>(this.key(this.rival))) ?? (await this.ask());
    return this.tier === 'redesign' ? { ...opinion, directions: await this.directions() } : opinion;
  }

  private async ask(): Promise<Opinion> {
    const { caller, rival, store } = this;
    const { intent, screens } = this.subject;
    const opinion: Opinion = await (this.tier === 'spot'
      ? spot(caller, intent, screens, rival)
      : review(caller, intent, screens));
    await store.keep(this.key(rival), opinion);
    // Once this version is accepted it has no rival, and the rest of the opinion still holds.
    if (rival) {
      const findings = opinion.findings.filter(({ topic }) => topic !== 'comparison');
      await store.keep(this.key(), { rules: opinion.rules, findings });
    }
    return opinion;
  }

  private async directions(): Promise<Direction[]> {
    const known = await this.knownDirections();
    if (known) return known;
    const { caller, store, version } = this;
    const { render } = this.subject;
    if (!render) throw new InputError('The critic can\'t render mock-ups here. Name the tier "review" or "spot".');
    const directions = await explore({ ...this.subject, render, caller, store, rejected: this.past.rejected });
    await store.keep(this.directionsKey, { version, directions });
    return directions;
  }

  private async knownDirections(): Promise<Direction[] | undefined> {
    const known = await this.store.recall<{ version: string; directions: Direction[] }>(this.directionsKey);
    return this.subject.isInLoop || known?.version === this.version ? known?.directions : undefined;
  }

  private get directionsKey(): string {
    const { surface, intent } = this.subject;
    return `directions/${hashOf(surface, JSON.stringify(intent), this.caller.model)}`;
  }

  private key(rival: Screen[] = []): string {
    const kind = this.tier === 'spot' ? 'spot' : 'review';
    return `opinions/${hashOf(kind, this.caller.model, this.version, pixelsOf(rival))}`;
  }
}

function pixelsOf(screens: Screen[]): string {
  return hashOf(...screens.map(({ png }) => png));
}
