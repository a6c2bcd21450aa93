import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { reachOf } from '../chat/reach.js';
import { chat, entries } from './store.js';

const QUIET_SECONDS = 20;

export const isAsking = computed(
  () => chat.value.isWorking && entries.value.some(({ tool }) => tool?.status === 'asking'),
);

/** What the agent is doing, for as long as its turn lasts. */
export function AgentStatus(): JSX.Element {
  const running = entries.value.flatMap(({ tool }) => (tool?.status === 'running' ? tool : []));
  const last = entries.value.at(-1);
  const progress = [last?.id, last?.text.length, running.length, isAsking.value].join();
  const [quietAt, setQuietAt] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setQuietAt(progress), QUIET_SECONDS * 1000);
    return () => clearTimeout(timer);
  }, [progress]);

  if (chat.value.isStopping) return <p class="label muted">Stopping…</p>;
  if (isAsking.value) return <p class="label muted">Waiting for your answer</p>;
  return (
    <>
      <p class="label muted">Working…</p>
      {running.some(({ name }) => reachOf(name) === 'folder') && (
        <p class="label warn">Don't save yet: while this tool runs, your edits count as the agent's.</p>
      )}
      {quietAt === progress && (
        <p class="label warn">
          Nothing has come from {running.length > 0 ? 'this tool' : 'Claude Code'} for over {QUIET_SECONDS} seconds. You
          can wait, or press Stop and send your message again. The edits so far stay under Changes.
        </p>
      )}
    </>
  );
}
