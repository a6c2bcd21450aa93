import { computed } from '@preact/signals';
import { type JSX, render } from 'preact';
import { ChangesView } from './changes.js';
import { ChatPanel } from './chat.js';
import { ConsoleView } from './console.js';
import { DesignView } from './design.js';
import { FilesView } from './files.js';
import { GapList } from './gaps.js';
import { LoopPanel } from './loop.js';
import { PreviewView } from './preview.js';
import { ScorePanel } from './score.js';
import { BASE, changes, connect, failure, isConnected, runs, setup, state, VIEWS, view } from './store.js';

const isReady = computed(() => state.value !== undefined);

function App(): JSX.Element {
  if (!isReady.value) return <Alerts />;
  document.title = `${setup.value.folder} · Workbench`;
  return (
    <>
      <Bar />
      <Alerts />
      <div class="panes">
        <aside class="verdict" aria-label="Verdict">
          <ScorePanel />
          <GapList />
          <LoopPanel />
        </aside>
        <main>
          <PreviewView />
          {view.value === 'Changes' && <ChangesView />}
          {view.value === 'Files' && <FilesView />}
          {view.value === 'Design' && <DesignView />}
          {view.value === 'Console' && <ConsoleView />}
        </main>
        <ChatPanel />
      </div>
    </>
  );
}

function Bar(): JSX.Element {
  const counts: Record<string, number> = {
    Changes: changes.value.length,
    Console: runs.value.filter(({ ending }) => !ending).length,
  };
  return (
    <header class="bar">
      <p class="brand code clipped">
        design-gate <span>/ {setup.value.folder}</span>
      </p>
      <nav aria-label="Views">
        {VIEWS.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={view.value === name && 'page'}
            onClick={() => (view.value = name)}
          >
            <span>{name}</span>
            {Boolean(counts[name]) && <span class="badge">{counts[name]}</span>}
          </button>
        ))}
      </nav>
    </header>
  );
}

function Alerts(): JSX.Element {
  return (
    <div class="alerts" role="alert">
      {!isConnected.value && <p>The workbench has stopped. Start it again, and open the address that it prints.</p>}
      {failure.value && (
        <p>
          {failure.value}
          <button type="button" class="secondary" onClick={() => (failure.value = undefined)}>
            Dismiss
          </button>
        </p>
      )}
    </div>
  );
}

// Takes the token out of the address bar.
history.replaceState(null, '', BASE);
connect();
render(<App />, document.body);
