import { computed } from '@preact/signals';
import { type JSX, render } from 'preact';
import { isAsking } from './agent-status.js';
import { ChangesView } from './changes.js';
import { ChatPanel } from './chat.js';
import { ConsoleView } from './console.js';
import { DesignView } from './design.js';
import { FilesView } from './files.js';
import { GapList } from './gaps.js';
import { LoopPanel } from './loop.js';
import { NotesView } from './notes.js';
import { PreviewView } from './preview.js';
import { ScorePanel } from './score.js';
import {
  BASE,
  changes,
  connect,
  failure,
  isConnected,
  notes,
  runs,
  setup,
  showView,
  state,
  VIEWS,
  view,
} from './store.js';

const isReady = computed(() => state.value !== undefined);

function App(): JSX.Element {
  if (!isReady.value) return <Alerts />;
  document.title = `${isAsking.value ? 'Waiting for you · ' : ''}${setup.value.folder} · Workbench`;
  return (
    <>
      <div class="top">
        <Bar />
        <Alerts />
      </div>
      <div class={`panes ${isConnected.value ? '' : 'outdated'}`}>
        <aside class="verdict" aria-label="Verdict">
          <ScorePanel />
          <GapList />
          <LoopPanel />
        </aside>
        <main>
          <PreviewView />
          {view.value === 'Changes' && <ChangesView />}
          {view.value === 'Notes' && <NotesView />}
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
    Notes: notes.value.length,
    Console: runs.value.filter(({ ending }) => !ending && isConnected.value).length,
  };
  return (
    <header class="bar">
      <p class="brand code clipped">
        design-gate <span>/ {setup.value.folder}</span>
      </p>
      {isAsking.value && (
        <button type="button" class="waiting" onClick={showQuestion}>
          Claude is waiting
        </button>
      )}
      <nav aria-label="Views">
        {VIEWS.map((name) => (
          <button key={name} type="button" aria-current={view.value === name && 'page'} onClick={() => showView(name)}>
            <span>{name}</span>
            {Boolean(counts[name]) && <span class="badge">{counts[name]}</span>}
          </button>
        ))}
      </nav>
    </header>
  );
}

function showQuestion(): void {
  document.querySelector('.asking')?.scrollIntoView({ block: 'center' });
}

function Alerts(): JSX.Element {
  return (
    <div class="alerts" role="alert">
      {!isConnected.value && (
        <p>
          The workbench has stopped, so this tab is out of date. Start it again, and open the address that it prints.
        </p>
      )}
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
