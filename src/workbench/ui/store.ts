import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Action } from '../actions.js';
import type { Entry } from '../chat/entries.js';
import type { Run, State } from '../state.js';
import { type News, openStream } from './stream.js';

export const VIEWS = ['Preview', 'Changes', 'Notes', 'Files', 'Design', 'Console'] as const;
export const BASE = new URL('..', import.meta.url).pathname;

/** Absent until the server has sent it. */
export const state = signal<State | undefined>(undefined);
export const isConnected = signal(true);
export const failure = signal<string | undefined>(undefined);
export const view = signal<(typeof VIEWS)[number]>('Preview');
export const selectedGap = signal<string | undefined>(undefined);
export const openFile = signal<{ name: string; line?: number } | undefined>(undefined);

export const [setup, page, check, design, loop, chat, changes, discards, notes] = [
  slice('setup'),
  slice('page'),
  slice('check'),
  slice('design'),
  slice('loop'),
  slice('chat'),
  slice('changes'),
  slice('discards'),
  slice('notes'),
];
export const entries = listOf<Entry>('entry/');
export const runs = listOf<Run>('run/');

export function connect(): void {
  if ('SharedWorker' in window)
    new SharedWorker(`${BASE}static/shared-stream.js`).port.onmessage = ({ data }) => hear(data);
  else openStream(new URL(`${BASE}events`, location.href), hear);
}

function hear(news: News): void {
  isConnected.value = news !== undefined;
  if (news) {
    const fields = Object.entries({ ...(news.isWhole ? {} : state.value), ...JSON.parse(news.json) });
    state.value = Object.fromEntries(fields.filter(([, value]) => value !== null)) as unknown as State;
  } else if (state.value) state.value = withoutLiveParts(state.value);
}

/** With the workbench gone, no score is known to hold and nothing is known to run. */
function withoutLiveParts(last: State): State {
  return {
    ...last,
    check: { isChecking: false, history: [], problems: [], error: 'The page is no longer checked.' },
    loop: { isRunning: false, steps: [] },
    chat: { ...last.chat, isWorking: false },
  };
}

/** Resolves to whether it was done. If not, the reason is shown. */
export async function act(action: Action): Promise<boolean> {
  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(action) };
  const response = await fetch(`${BASE}action`, init).catch(() => undefined);
  failure.value = response?.ok ? undefined : ((await response?.text()) ?? 'The workbench did not answer.');
  return response?.ok ?? false;
}

export async function read<Result>(path: string): Promise<Result> {
  const response = await fetch(BASE + path);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export function showSource(name: string, line?: number): void {
  openFile.value = { name, line };
  showView('Files');
}

export function showView(name: (typeof VIEWS)[number]): void {
  view.value = name;
  // In a narrow window the views are at the top, and the gaps and the chat below them.
  scrollTo({ top: 0 });
}

/** To be read only once there is a state. */
function slice<Key extends keyof State>(key: Key): ReadonlySignal<State[Key]> {
  return computed(() => (state.value as State)[key]);
}

function listOf<Item extends { id: number }>(prefix: string): ReadonlySignal<Item[]> {
  return computed(() =>
    Object.entries(state.value ?? {})
      .flatMap(([key, item]) => (key.startsWith(prefix) ? (item as Item) : []))
      .sort((a, b) => a.id - b.id),
  );
}
