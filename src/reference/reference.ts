import type { Session } from '../capture/session.js';
import type { Scene } from '../criteria/scene/scene.js';
import type { Judgement } from '../criteria/score.js';
import type { Gap, Unchecked } from '../model/result.js';

/** PNG images by file name. */
export type SliderImages = Record<string, Buffer>;

export interface ReferenceResult {
  judgements: Judgement[];
  unchecked: Unchecked[];
}

/** A picture of the design, ready to hold a page against. */
export interface Reference {
  name: string;
  /** Absolute paths of the files that it is made of. */
  files: string[];
  /** The one width that an image shows. */
  width?: number;
  /** With `isAlone`, no design judges the page beside it. */
  judge(session: Session, scene: Scene, isAlone: boolean): Promise<ReferenceResult>;
  /** Expected, actual and diff, at a width at which the worst of its gaps shows. Empty if they can't be taken. */
  pictures(gaps: Gap[]): Promise<SliderImages>;
  close(): Promise<void>;
}
