import type { PageElement, View } from '../../model/capture.js';
import type { Severity } from '../../model/result.js';
import type { Color } from '../../values/color.js';
import type { Fault } from '../finding.js';
import type { Cause } from './causes.js';

/** Something that a person would see as broken at one width. */
export interface Breakage {
  element: PageElement;
  fault: Fault;
}

export interface Stage {
  view: View;
  /** The page with the most room, to tell what a narrow screen has caused from what is meant. */
  widest: View;
  blank: Color;
}

export type Detector = (stage: Stage) => Breakage[];

export function breakageFrom({ element, blame, target, excess }: Cause, role: string, severity: Severity): Breakage {
  const { property, from } = blame;
  return {
    element,
    fault: {
      severity,
      role,
      property,
      current: from,
      target,
      excess,
      blames: [blame],
      isWrongToken: true,
    },
  };
}
