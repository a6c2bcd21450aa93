import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isSamePage } from '../addresses.js';
import { ActionButton } from './action-button.js';
import { submitting, useFollowing } from './hooks.js';
import { act, chat, loop, setup } from './store.js';
import { gaps } from './verdict.js';
import { isAstray, shownAddress } from './whereabouts.js';

const TOPICS: Record<string, string> = { Aside: 'files set aside', Dispute: 'disputes', Left: 'skipped gaps' };

export function LoopPanel(): JSX.Element {
  const { implementers, editable } = setup.value;
  const { isRunning, steps, ending, address } = loop.value;
  const isElsewhere = address !== undefined && !isSamePage(address, shownAddress.value);
  const [implementer, setImplementer] = useState(implementers[0] ?? '');
  const [typed, setTyped] = useState<string>();
  const log = useFollowing<HTMLDivElement>();
  const globs = typed ?? (editable.length > 0 ? editable : filesAtFault()).join(', ');
  // A comma between braces belongs to its glob.
  const split = (globs.match(/(?:\{[^}]*\}|[^,])+/g) ?? []).map((glob) => glob.trim()).filter(Boolean);
  const run = (): Promise<boolean> =>
    act(isRunning ? { type: 'stop-loop' } : { type: 'refine', implementer, editable: split });
  return (
    <form class="loop" aria-label="Refine loop" onSubmit={submitting(run)}>
      {(steps.length > 0 || ending) && (
        <div ref={log} class="steps label" role="log">
          {steps.map((step) => (
            <p class="muted">{step}</p>
          ))}
          {ending && (
            <p>
              <strong class={ending.state === 'APPROVED' ? 'good' : 'bad'}>
                {ending.state}
                {ending.forced && ' (forced)'}
              </strong>{' '}
              {ending.reason} {ending.next}
            </p>
          )}
        </div>
      )}
      {ending && ending.leftovers.length > 0 && (
        <details class="label muted">
          <summary>Left for you: {ending.leftovers.flatMap(([label]) => TOPICS[label] ?? []).join(', ')}</summary>
          <div class="steps">
            {ending.leftovers.map(([, line]) => (
              <p>{line}</p>
            ))}
          </div>
        </details>
      )}
      {(isRunning || ending) && isElsewhere && <p class="label muted">This loop is for another page ({address}).</p>}
      {isRunning && <p class="label warn">Don't save yet: your edits may count as the loop's.</p>}
      <label class="field">
        <span class="label muted">May edit</span>
        <input
          class="code"
          value={globs}
          placeholder="src/**"
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <div class="field">
        <select
          aria-label="Implementer"
          value={implementer}
          onChange={(event) => setImplementer(event.currentTarget.value)}
        >
          {implementers.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <ActionButton
          context={String(isRunning)}
          isPrimary={!isRunning}
          disabled={chat.value.isWorking || (isAstray.value && !isRunning)}
        >
          {isRunning ? 'Stop the loop' : 'Run the loop'}
        </ActionButton>
      </div>
    </form>
  );
}

function filesAtFault(): string[] {
  const files = gaps.value.flatMap(({ occurrences }) => occurrences.flatMap(({ source }) => source?.file ?? []));
  const own = [...new Set(files)].filter((file) => !/^\w+:|^\.\./.test(file));
  // As a glob, `app/(shop)/page.tsx` would find nothing.
  return own.map((file) => file.replace(/[()[\]{}*?]/g, '\\$&'));
}
