import type { PageElement, SheetPosition } from '../model/capture.js';
import type { State, Stated } from '../model/design.js';
import type { Action, Severity } from '../model/result.js';

/** A longhand whose value is at fault, and the value that would do, if there is one. */
export interface Blame {
  property: string;
  from: string;
  to?: string;
}

export interface Fault {
  severity: Severity;
  role?: string;
  property: string;
  state?: State;
  current: string;
  target: string;
  /** Stands for `current` in the gap's id, where that holds measured geometry. */
  identity?: string;
  stated?: Pick<Stated, 'name' | 'source' | 'quote'>;
  /** The design's value was guessed from prose, so the fault costs no score and fails nothing. */
  isGuess?: boolean;
  blames: readonly Blame[];
  /** The value is a token, but the wrong one: the place to edit is where it is used, not where it is defined. */
  isWrongToken?: boolean;
  /** Where it is written, for a fault of a stylesheet rather than of an element. */
  position?: SheetPosition;
  /** How many pixels stick out, for an overflow. */
  excess?: number;
  action?: Action;
  note?: string;
}

export interface Verdict {
  /** From 0 to 1. */
  credit: number;
  fault?: Fault;
}

/** An element, and the widths at which something holds of it. */
export interface Sighting {
  element: PageElement;
  widths: number[];
}

/** One thing that a rule looked at, whether or not it is at fault. */
export interface Finding extends Sighting, Verdict {
  /** Findings with the same value are repeats, which count less than linearly. */
  value: string;
  /** With 0, the finding leaves the score alone. */
  prominence: number;
}

export const MET: Verdict = { credit: 1 };

export function found({ element, widths }: Sighting, value: string, prominence: number, verdict: Verdict): Finding {
  const { credit, fault } = verdict;
  return { element, widths, value, prominence: fault?.isGuess ? 0 : prominence, credit, fault };
}

/** A gap that neither earns nor costs. */
export function remark(sighting: Sighting, fault: Fault): Finding {
  return found(sighting, fault.current, 0, { credit: 1, fault });
}

/** Something that makes a page broken, whatever its design says. */
export function broken(sighting: Sighting, fault: Omit<Fault, 'severity'>): Finding {
  return found(sighting, fault.current, 1, { credit: 0, fault: { severity: 'blocker', ...fault } });
}

/** A guess from running prose never blocks. */
export function blockerIfCertain({ certain }: { certain: boolean }): Severity {
  return certain ? 'blocker' : 'major';
}

/** Where the design says something, for a fault whose target is no token. */
export function citing({ source, quote }: Pick<Stated, 'source' | 'quote'>): Fault['stated'] {
  return { source, quote };
}

/** The fault as one that only a person can decide: minor, and with nothing for a tool to write. */
export function asNote(fault: Fault): Fault {
  return { ...fault, severity: 'minor', blames: withoutChanges(fault.blames) };
}

/** The fault of an element that is probably, but not surely, what the statement is about. */
export function atMostMajor(fault: Fault): Fault {
  return fault.severity === 'blocker' ? { ...fault, severity: 'major' } : fault;
}

/** The fault of a value that no token could replace: it names none. */
export function withoutTarget(fault: Fault, what: string): Fault {
  const stated = fault.stated && citing(fault.stated);
  return { ...fault, target: `${what} that the design states`, stated, blames: withoutChanges(fault.blames) };
}

/** The same blames without the values to put in, for a gap that only a person can decide. */
export function withoutChanges(blames: readonly Blame[]): Blame[] {
  return blames.map(({ property, from }) => ({ property, from }));
}
