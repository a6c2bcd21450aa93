import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { type Pinned, pinAnnotations } from '../check/annotations.js';
import type { Evidence } from '../check/inspect.js';
import { withGaps } from '../check/verdict.js';
import { ANNOTATION_RULE, type Gap } from '../model/result.js';
import type { CheckerMode } from '../watch/checker.js';

export const note = z.object({ id: z.string(), address: z.string(), selector: z.string(), comment: z.string() });

type Note = z.infer<typeof note>;

/** What the user has asked for at elements. Each is a gap until an agent has had it and its element has changed. */
export class Notes {
  /** By gap id: how the element was when an agent got the note. */
  private readonly handedOver = new Map<string, string>();
  private readonly addressed = new Set<string>();
  private pinned: Pinned[] = [];

  constructor(private all: Note[] = []) {}

  get open(): Note[] {
    return this.all.filter(({ id }) => !this.addressed.has(id));
  }

  get hasAddressed(): boolean {
    return this.addressed.size > 0;
  }

  add(fields: Omit<Note, 'id'>): void {
    this.all.push({ id: randomUUID().slice(0, 8), ...fields });
  }

  remove(gapId: string): void {
    const pin = this.pinned.find(({ gap }) => gap.id === gapId);
    this.all = this.all.filter(({ id }) => id !== pin?.annotation.id);
  }

  handOver(gaps: Gap[]): void {
    for (const { gap, digest } of this.pinned) {
      if (gaps.some(({ id }) => id === gap.id)) this.handedOver.set(gap.id, digest);
    }
  }

  /** All changes have been kept, so no later edit reopens or closes a note. */
  settle(): void {
    this.all = this.open;
    this.handedOver.clear();
  }

  /** Has one check of this page report its open notes. */
  modeFor(address: string): CheckerMode {
    const notes = this.all.filter((one) => one.address === address);
    if (notes.length === 0) return {};
    let open: Pinned[] = [];
    const observe = async (evidence: Evidence): Promise<void> => {
      const pinned = await pinAnnotations(notes, evidence);
      open = pinned.filter(({ gap, digest }) => (this.handedOver.get(gap.id) ?? digest) === digest);
      for (const { id } of notes) {
        const isOpen = open.some(({ annotation }) => annotation.id === id);
        if (isOpen) this.addressed.delete(id);
        else if (this.handedOver.has(`${ANNOTATION_RULE}/${id}`)) this.addressed.add(id);
      }
      this.pinned = pinned;
    };
    return {
      observe,
      exempt: () => new Set(open.flatMap(({ covers }) => covers)),
      amend: (result) =>
        withGaps(
          result,
          open.map(({ gap }) => gap),
          'blocker',
        ),
    };
  }
}
