import type { Rect } from '../../report/boxes.js';

/** From the workbench to the previewed page, which can read it. */
export type Order =
  | { type: 'measure'; wanted: [gap: string, selectors: string[]][]; isPicking: boolean; server?: string }
  | { type: 'reveal'; selectors: string[] }
  | { type: 'where' }
  | { type: 'reload' };

/** From the previewed page, which can forge it. Boxes are measured from the corner of its viewport. */
export type OverlayMessage =
  | { type: 'at'; path: string }
  | { type: 'boxes'; boxes: Record<string, Rect[]>; hovered?: Rect }
  | { type: 'revealed'; isFound: boolean }
  | { type: 'leaving'; url: string }
  | { type: 'picked'; selector: string }
  | { type: 'escape' }
  | { type: 'font'; family: string; weight: string; bytes: ArrayBuffer };
