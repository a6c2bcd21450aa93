import type { Design } from '../model/design.js';
import type { DesignResult } from '../model/result.js';
import type { Outcome } from '../refine/outcome.js';
import type { ChatSettings, Entry } from './chat/entries.js';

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
  /** Grows when an address is typed, which every tab then follows. */
  visits: number;
  /** Grows with each save that no dev server will bring to the page. */
  revision: number;
}

export interface CheckState {
  isChecking: boolean;
  result?: DesignResult;
  /** This page's scores, oldest first. */
  history: number[];
  problems: string[];
  error?: string;
}

export interface LoopState {
  isRunning: boolean;
  steps: string[];
  ending?: Pick<Outcome, 'state' | 'reason' | 'next'>;
}

export interface ChatState {
  isWorking: boolean;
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
  /** `closed` and `opened` are the gaps whose source is in this file. */
  effect?: { before: number; after: number; closed: string[]; opened: string[] };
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
  [entry: `entry/${number}`]: Entry;
  [run: `run/${number}`]: Run;
}

export type Publish = <Key extends keyof State>(key: Key, value: State[Key] | null) => void;

export interface FileText {
  text?: string;
  /** Why there is no text. */
  unshown?: string;
}
