import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { type Annotation, moveTasks, openAnnotations } from '../annotations/drawbridge.js';
import type { Pinned } from '../check/annotations.js';
import type { Gap } from '../model/result.js';
import { writeWhole } from '../model/write.js';

/** An annotation that an agent has had, and how its element was on each page before the edit. */
const handover = z.object({ id: z.string(), comment: z.string(), digests: z.record(z.string(), z.string()) });
const stored = z.object({ schema: z.literal(1), handovers: z.array(handover) });

type Handover = z.infer<typeof handover>;

/** By the key of each page. */
export type Pins = Map<string, Pinned[]>;

/**
 * The annotations that were open when a run began. No arithmetic can tell whether a wish is met, so one counts as
 * addressed once an agent has been given it and its element has changed with that agent's edit.
 */
export class Feedback {
  private addressed: Annotation[] = [];
  private seen = new Set<Annotation>();

  private constructor(
    private readonly root: string,
    readonly annotations: Annotation[],
    private handovers: Handover[],
  ) {}

  static async open(root: string): Promise<Feedback> {
    const annotations = await openAnnotations(root);
    // Without this record, an annotation is merely given to the agent again.
    const { handovers } = await readFile(recordIn(root), 'utf8')
      .then((text) => stored.parse(JSON.parse(text)))
      .catch(() => ({ handovers: [] }));
    const current = handovers.filter((one) =>
      annotations.some(({ id, comment }) => id === one.id && comment === one.comment),
    );
    return new Feedback(root, annotations, current);
  }

  /** Those whose element was on no page. */
  get unplaced(): Annotation[] {
    return this.annotations.filter((one) => !this.seen.has(one) && !this.addressed.includes(one));
  }

  /** Of one page's annotations, those that this page alone doesn't show to be addressed. */
  openOn(page: string, pinned: Pinned[]): Pinned[] {
    return pinned.filter(({ annotation }) => !this.hasChanged(annotation, page, pinned));
  }

  /** Takes in a round's pages, and returns the annotations that are addressed. A selector may fit several pages. */
  review(pins: Pins): Annotation[] {
    for (const { annotation } of [...pins.values()].flat()) this.seen.add(annotation);
    this.addressed = this.annotations.filter((one) =>
      [...pins].some(([page, pinned]) => this.hasChanged(one, page, pinned)),
    );
    const wasIgnored = ({ id, digests }: Handover): boolean =>
      !this.addressed.some((one) => one.id === id) && Object.keys(digests).every((page) => pins.has(page));
    // A later change of the element is someone else's, and must not count.
    this.handovers = this.handovers.filter((one) => !wasIgnored(one));
    return this.addressed;
  }

  /** An agent has edited files for these gaps. `before` is what the pages showed until then. */
  handedOver(gaps: Gap[], before: Pins): void {
    for (const annotation of this.annotations) {
      const digests = [...before].flatMap(([page, pinned]) =>
        pinned
          .filter((one) => one.annotation === annotation && gaps.some(({ id }) => id === one.gap.id))
          .map(({ digest }) => [page, digest]),
      );
      if (digests.length === 0) continue;
      const { id, comment } = annotation;
      this.handovers = [
        ...this.handovers.filter((one) => one.id !== id),
        { id, comment, digests: Object.fromEntries(digests) },
      ];
    }
  }

  begin(): Promise<void> {
    return moveTasks(this.root, [...this.seen], 'doing');
  }

  /** Returns the annotations that are now done. The others keep their progress for the next run. */
  async end(isApproved: boolean): Promise<Annotation[]> {
    const done = isApproved ? this.addressed : [];
    await moveTasks(this.root, done, 'done');
    const handovers = this.handovers.filter(({ id }) => !done.some((one) => one.id === id));
    writeWhole(recordIn(this.root), `${JSON.stringify({ schema: 1, handovers }, null, 2)}\n`);
    return done;
  }

  private hasChanged(annotation: Annotation, page: string, pinned: Pinned[]): boolean {
    const before = this.handovers.find(({ id }) => id === annotation.id)?.digests[page];
    return before !== undefined && before !== pinned.find((one) => one.annotation === annotation)?.digest;
  }
}

function recordIn(root: string): string {
  return join(root, '.pdl', 'feedback.json');
}
