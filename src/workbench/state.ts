import type { Design } from '../model/design.js';
import type { DesignResult } from '../model/result.js';
import type { Outcome } from '../refine/outcome.js';
import type { ChatSettings, Entry } from './chat/entries.js';
import type { Note } from './notes/notes.js';

export interface Setup {
  folder: string;
  previewPort: number;
  widths: number[];
  /** The names that the loop's button takes, the one from the command line first. */
  implementers: string[];
  editable: string[];
}

export interface PageState {
  /** As the address field shows it. */
  address: string;
  /** On the preview's origin. */
  path: string;
  /** The dev server's origin. */
  server?: string;
  /** The dev server that was shown before the folder's files were. */
  formerServer?: string;
  /** Nothing answers at `server`. */
  isDown: boolean;
  /** Grows with each move to an address, which every tab then follows. */
  visits: number;
  /** The tab that made the last move, and whether by a link, in which case it is there already. */
  mover?: { tab?: string; isThere: boolean };
  /** Grows with each save that no dev server will bring to the page. */
  revision: number;
}

export interface CheckState {
  isChecking: boolean;
  result?: DesignResult;
  /** Why it passes or fails. */
  reason?: string;
  /** This page's scores, oldest first. */
  history: number[];
  problems: string[];
  error?: string;
}

export interface LoopState {
  isRunning: boolean;
  /** The page that it works on, or last did. */
  address?: string;
  steps: string[];
  ending?: Pick<Outcome, 'state' | 'reason' | 'next' | 'forced'> & { leftovers: [label: string, line: string][] };
  /** The gaps that the last loop's agent objects to. */
  disputed?: Outcome['disputed'];
}

export interface ChatState {
  isWorking: boolean;
  isStopping: boolean;
  /** There is an earlier conversation to return to. */
  hasPrevious: boolean;
  settings: ChatSettings;
  /** Why there is no agent to talk to. */
  missing?: string;
}

export interface DiffLine {
  kind: 'same' | 'added' | 'removed';
  /** In the file as it is now or, for a removed line, as it was. */
  number: number;
  text: string;
}

export interface ChangedFile {
  name: string;
  by: string[];
  status: 'created' | 'edited' | 'deleted';
  hunks: DiffLine[][];
  /** Why there is no diff. */
  unshown?: string;
  /** The user has edited the same lines, so it can't be discarded. */
  isEntangled: boolean;
  /** It changed under a shell tool or the loop, when a save of the user's looks the same. */
  mayHoldSaves: boolean;
  effect?: Effect;
}

/** What the checks of one page have shown of a file's change. The gaps are those whose source is in the file. */
export interface Effect {
  address: string;
  scores: ScoreStep[];
  closed: string[];
  /** Still open, with another wrong value. */
  changed: string[];
  opened: string[];
}

export interface ScoreStep {
  before: number;
  after: number;
  /** Where more than the one change lies between the two checks: all files that were edited or saved. */
  files?: string[];
}

export interface Discard {
  id: number;
  names: string[];
}

export interface Run {
  id: number;
  command: string;
  /** The end of what it has printed. */
  output: string;
  isCut: boolean;
  /** Absent while it runs. */
  ending?: string;
}

/** All that a tab shows. It is sent a key at a time, and null removes a key. */
export interface State {
  setup: Setup;
  page: PageState;
  check: CheckState;
  design: Pick<Design, 'name' | 'tokens' | 'textStyles'>;
  loop: LoopState;
  chat: ChatState;
  changes: ChangedFile[];
  discards: Discard[];
  /** The open ones, of all pages. */
  notes: Note[];
  [entry: `entry/${number}`]: Entry;
  [run: `run/${number}`]: Run;
}

export type Publish = <Key extends keyof State>(key: Key, value: State[Key] | null) => void;

export interface FileText {
  text?: string;
  /** Why there is no text. */
  unshown?: string;
}
