import type { JSX } from 'preact';
import { counted, formatScore } from '../../report/text.js';
import type { ChangedFile, DiffLine } from '../state.js';
import { highlight } from './highlight.js';
import { Change } from './score.js';
import { act, changes, chat, loop } from './store.js';

const SIGNS = { same: ' ', added: '+', removed: '−' };

export function ChangesView(): JSX.Element {
  const files = changes.value;
  return (
    <section class="view" aria-label="Changes">
      <header class="toolbar">
        <h2 class="grow">{files.length > 0 ? counted(files.length, 'changed file') : 'No changes'}</h2>
        {files.length > 1 && <Choice files={files} suffix=" all" />}
      </header>
      <div class="sheet">
        {files.length === 0 && (
          <p class="muted">
            What the agent or the loop changes waits here, to be kept or discarded. Your own edits don't.
          </p>
        )}
        {files.map((file) => (
          <FileChange key={file.name} file={file} />
        ))}
      </div>
    </section>
  );
}

function Choice({ files, suffix = '' }: { files: ChangedFile[]; suffix?: string }): JSX.Element {
  const names = files.map(({ name }) => name);
  const isBarred = chat.value.isWorking || loop.value.isRunning || files.every(({ isEntangled }) => isEntangled);
  return (
    <div class="row">
      <button
        type="button"
        class="secondary"
        disabled={isBarred}
        onClick={() => act({ type: 'discard', files: names })}
      >
        Discard{suffix}
      </button>
      <button type="button" class="primary" onClick={() => act({ type: 'keep', files: names })}>
        Keep{suffix}
      </button>
    </div>
  );
}

function FileChange({ file }: { file: ChangedFile }): JSX.Element {
  const { name, status, by, effect, hunks, unshown, isEntangled, mayHoldSaves } = file;
  return (
    <article class="card" aria-label={name}>
      <header class="row">
        <div class="grow">
          <h2>{name}</h2>
          <p class="label muted">
            {status} by {by.join(' and ')}
            {effect && (
              <>
                {` · score ${formatScore(effect.before)} → ${formatScore(effect.after)} `}
                <Change from={effect.before} to={effect.after} />
              </>
            )}
          </p>
        </div>
        <Choice files={[file]} />
      </header>
      {isEntangled && (
        <p class="warn">You have since edited the same lines, so this can't be discarded without undoing your work.</p>
      )}
      {mayHoldSaves && !isEntangled && (
        <p class="label warn">
          If you saved this file while a command or the loop was editing, that save is part of this change. Discard
          undoes it too, and keeps a copy in .pdl/undone.
        </p>
      )}
      {effect && <GapLines verb="Closed" lines={effect.closed} />}
      {effect && <GapLines verb="Opened" lines={effect.opened} />}
      {unshown && <p class="muted">{unshown}</p>}
      {hunks.map((lines) => (
        <Hunk key={lines[0]?.number} name={name} lines={lines} />
      ))}
    </article>
  );
}

function GapLines({ verb, lines }: { verb: 'Closed' | 'Opened'; lines: string[] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <details open={lines.length <= 3}>
      <summary
        class={`label ${verb === 'Closed' ? 'good' : 'bad'}`}
      >{`${verb} ${counted(lines.length, 'gap')}`}</summary>
      <pre class="muted">{lines.join('\n')}</pre>
    </details>
  );
}

function Hunk({ name, lines }: { name: string; lines: DiffLine[] }): JSX.Element {
  const parts = highlight(name, lines.map(({ text }) => text).join('\n'));
  return (
    <div class="listing hunk code">
      {lines.map(({ kind, number }, index) => (
        <div key={`${kind} ${number}`} class={`line ${kind}`}>
          <span class="number">{`${number} ${SIGNS[kind]}`}</span>
          <span class="text">{parts[index]}</span>
        </div>
      ))}
    </div>
  );
}
