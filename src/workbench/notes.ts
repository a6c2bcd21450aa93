import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { type Pinned, pinAnnotations } from '../check/annotations.js';
import type { Evidence } from '../check/inspect.js';
import { ANNOTATION_RULE, type Gap } from '../model/result.js';
import type { CheckerMode } from '../run/checker.js';

export const note = z.object({ id: z.string(), address: z.string(), selector: z.string(), comment: z.string() });

type Note = z.infer<typeof note>;

/** What the user has asked for at elements. Each is a gap until an agent has had it and its element has changed. */
export class Notes {
  /** By gap id: how the element was when an agent got the note. */
  private handedOver = new Map<string, string>();
  private readonly addressed = new Set<string>();
  private pinned: Pinned[] = [];

  constructor(private all: Note[] = []) {}

  get open(): Note[] {
    return this.all.filter(({ id }) => !this.addressed.has(id));
  }

  get hasAddressed(): boolean {
    return this.addressed.size > 0;
  }

  /** An agent has had a note, and no check has told yet what came of that. */
  get awaitsCheck(): boolean {
    return this.open.some(({ id }) => this.handedOver.has(`${ANNOTATION_RULE}/${id}`));
  }

  add(fields: Omit<Note, 'id'>): void {
    this.all.push({ id: randomUUID().slice(0, 8), ...fields });
  }

  remove(gapId: string): void {
    const pin = this.pinned.find(({ gap }) => gap.id === gapId);
    this.all = this.all.filter(({ id }) => id !== pin?.annotation.id);
  }

  handOver(gaps: Gap[]): void {
    const given = this.pinned.filter(({ gap }) => gaps.some(({ id }) => id === gap.id));
    // A new map, so that a check under way can't take these for ignored.
    this.handedOver = new Map(this.handedOver);
    for (const { gap, digest } of given) this.handedOver.set(gap.id, digest);
  }

  /** All changes have been kept, so no later edit reopens or closes a note. */
  settle(): void {
    this.all = this.open;
    this.handedOver.clear();
  }

  /** Has one check of this page report its open notes. */
  modeFor(address: string, isEditing: boolean): CheckerMode {
    const notes = this.all.filter((one) => one.address === address);
    if (notes.length === 0) return {};
    const finished = isEditing ? undefined : this.handedOver;
    const annotations = async (evidence: Evidence): Promise<Pinned[]> => {
      const pinned = await pinAll(notes, evidence);
      const open = pinned.filter(({ gap, digest }) => (this.handedOver.get(gap.id) ?? digest) === digest);
      for (const { annotation } of pinned) this.addressed.add(annotation.id);
      for (const { annotation, gap } of open) {
        this.addressed.delete(annotation.id);
        // The agent has left the element as it was, so a later change is someone else's.
        finished?.delete(gap.id);
      }
      this.pinned = pinned;
      return open;
    };
    return { annotations };
  }
}

/** The check may lack an element that the preview had, as in a dialog. Its note then belongs to the whole page. */
async function pinAll(notes: Note[], evidence: Evidence): Promise<Pinned[]> {
  const placed = await pinAnnotations(notes, evidence);
  const astray = notes
    .filter(({ id }) => !placed.some(({ annotation }) => annotation.id === id))
    .map(({ id, comment, selector }) => ({ id, comment, hint: `A fresh load of the page has no ${selector}` }));
  return astray.length > 0 ? [...placed, ...(await pinAnnotations(astray, evidence))] : placed;
}
