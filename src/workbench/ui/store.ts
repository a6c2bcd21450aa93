import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Gap } from '../../model/result.js';
import type { Action } from '../actions.js';
import type { Entry } from '../chat/entries.js';
import type { Run, State } from '../state.js';

export const VIEWS = ['Preview', 'Changes', 'Files', 'Design', 'Console'] as const;
export const BASE = new URL('..', import.meta.url).pathname;

/** Absent until the server has sent it. */
export const state = signal<State | undefined>(undefined);
export const isConnected = signal(true);
export const failure = signal<string | undefined>(undefined);
export const view = signal<(typeof VIEWS)[number]>('Preview');
export const selectedGap = signal<string | undefined>(undefined);
export const openFile = signal<{ name: string; line?: number } | undefined>(undefined);

export const [setup, page, check, design, loop, chat, changes] = [
  slice('setup'),
  slice('page'),
  slice('check'),
  slice('design'),
  slice('loop'),
  slice('chat'),
  slice('changes'),
];
export const entries = listOf<Entry>('entry/');
export const runs = listOf<Run>('run/');
export const gaps = computed((): Gap[] => check.value.result?.gaps.filter(({ accepted }) => !accepted) ?? []);

export function connect(): void {
  const events = new EventSource(`${BASE}events`);
  let isWhole = true;
  events.addEventListener('message', ({ data }) => {
    const fields = Object.entries({ ...(isWhole ? {} : state.value), ...JSON.parse(data) });
    state.value = Object.fromEntries(fields.filter(([, value]) => value !== null)) as unknown as State;
    isWhole = false;
    isConnected.value = true;
  });
  events.addEventListener('error', () => {
    isWhole = true;
    isConnected.value = false;
  });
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
  view.value = 'Files';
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
