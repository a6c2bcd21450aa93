import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Run } from '../state.js';
import { ActionButton } from './action-button.js';
import { submitting, useFollowing } from './hooks.js';
import { act, isConnected, runs, setup } from './store.js';

export function ConsoleView(): JSX.Element {
  const [command, setCommand] = useState('');
  const run = async (): Promise<void> => {
    if (await act({ type: 'run', command })) setCommand((now) => (now === command ? '' : now));
  };
  return (
    <section class="view" aria-label="Console">
      <form class="toolbar" onSubmit={submitting(run)}>
        <input
          class="code grow"
          aria-label="Command"
          placeholder="npm run dev"
          required
          spellcheck={false}
          value={command}
          onInput={(event) => setCommand(event.currentTarget.value)}
        />
        <ActionButton isPrimary>Run</ActionButton>
      </form>
      <div class="sheet">
        {runs.value.length === 0 && (
          <p class="muted">
            A command runs in {setup.value.folder}, in a shell with no input. Several can run at once.
          </p>
        )}
        {runs.value.toReversed().map((one) => (
          <RunCard key={one.id} run={one} />
        ))}
      </div>
    </section>
  );
}

function RunCard({ run: { id, command, output, isCut, ending } }: { run: Run }): JSX.Element {
  const screen = useFollowing<HTMLPreElement>();
  // A progress bar draws its line again after a carriage return.
  const shown = output
    .split(/\r*\n/)
    .map((line) => line.split('\r').findLast(Boolean))
    .join('\n');
  return (
    <article class="card" aria-label={command}>
      <header class="row">
        <p class="code grow">$ {command}</p>
        <span class={`label ${ending ? (ending.endsWith('code 0') ? 'good' : 'bad') : 'muted'}`}>
          {ending ?? (isConnected.value ? 'running' : 'no longer followed')}
        </span>
        {!ending && (
          <ActionButton context={String(runs.value.at(-1)?.id)} onAct={() => act({ type: 'stop-run', run: id })}>
            Stop
          </ActionButton>
        )}
      </header>
      {isCut && <p class="label muted">Only the end of the output is kept.</p>}
      {output && (
        <pre ref={screen} class="terminal">
          {shown}
        </pre>
      )}
    </article>
  );
}
