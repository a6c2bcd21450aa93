import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Annotation } from '../../annotations/drawbridge.js';
import { type Pinned, pinAnnotations } from '../../check/annotations.js';
import type { Evidence } from '../../check/inspect.js';
import { ANNOTATION_RULE, type Gap } from '../../model/result.js';
import type { CheckerMode } from '../../run/checker.js';
import { isSamePage } from '../addresses.js';
import { anchor, relocate } from './anchor.js';

export const note = z.object({
  id: z.string(),
  address: z.string(),
  selector: z.string(),
  comment: z.string(),
  anchor: anchor.optional(),
});

export type Note = z.infer<typeof note>;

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

  /** An agent has had a note, and no check has told yet what came of that. */
  get awaitsCheck(): boolean {
    return this.open.some(({ id }) => this.handedOver.has(`${ANNOTATION_RULE}/${id}`));
  }

  add(fields: Omit<Note, 'id'>): void {
    const isTwin = ({ address, selector, comment }: Note): boolean =>
      isSamePage(address, fields.address) && selector === fields.selector && comment === fields.comment;
    if (!this.open.some(isTwin)) this.all.push({ id: randomUUID().slice(0, 8), ...fields });
  }

  remove(gapId: string): void {
    this.all = this.all.filter(({ id }) => `${ANNOTATION_RULE}/${id}` !== gapId);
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
    const notes = this.all.filter((one) => isSamePage(one.address, address));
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

/** Moves each note along with its element. If the check lacks that, as in a dialog, the note is on the whole page. */
async function pinAll(notes: Note[], evidence: Evidence): Promise<Pinned[]> {
  const annotations: Annotation[] = [];
  for (const note of notes) {
    const { id, comment, selector, anchor } = note;
    const place = await evidence.session.remote.ask(relocate, { selector, anchor });
    Object.assign(note, place);
    const hint = `A fresh load of the page lacks its element, which was ${selector}`;
    annotations.push(place ? { id, comment, selector: place.selector } : { id, comment, hint });
  }
  return pinAnnotations(annotations, evidence);
}
