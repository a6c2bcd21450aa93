import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { groupBy } from '../../model/collections.js';
import { counted, formatScore, someOf } from '../../report/text.js';
import { isSamePage } from '../addresses.js';
import type { ChangedFile, DiffLine, Discard, ScoreStep } from '../state.js';
import { ActionButton } from './action-button.js';
import { highlight } from './highlight.js';
import { Change } from './score.js';
import { act, changes, chat, discards, loop, page } from './store.js';

const SIGNS = { same: ' ', added: '+', removed: '−' };
const TINTS = { Closed: 'good', 'Still open:': 'warn', Opened: 'bad' };

const isEditing = computed(() => chat.value.isWorking || loop.value.isRunning);
/** When a card comes or goes, the others move. */
const layout = computed(() => JSON.stringify([changes.value.map(({ name }) => name), discards.value]));

export function ChangesView(): JSX.Element {
  const files = changes.value;
  const [latest, ...older] = discards.value;
  const shared = files.flatMap(
    ({ effect }) => effect?.scores.flatMap((step) => (step.files ? { step, address: effect.address } : [])) ?? [],
  );
  return (
    <section class="view" aria-label="Changes">
      <header class="toolbar">
        <h2 class="grow">{files.length > 0 ? counted(files.length, 'changed file') : 'No changes'}</h2>
        {files.length > 1 && <Choice files={files} suffix=" all" />}
      </header>
      <div class="sheet">
        {latest && <Discarded {...latest} />}
        {files.length === 0 && (
          <p class="muted">
            What the agent or the loop changes waits here, to be kept or discarded. Your own edits don't.
          </p>
        )}
        {[...groupBy(shared, (one) => JSON.stringify(one))].map(([key, [{ step, address }]]) => (
          <p key={key} class="label muted">
            {causeOf(step.files ?? [])}: <Score step={step} address={address} />
          </p>
        ))}
        {files.map((file) => (
          <FileChange key={file.name} file={file} />
        ))}
        {older.map((one) => (
          <Discarded key={one.id} {...one} />
        ))}
      </div>
    </section>
  );
}

function Discarded({ id, names }: Discard): JSX.Element {
  return (
    <div class="row">
      <p class="muted">Discarded {someOf(names)}</p>
      <ActionButton
        context={layout.value}
        disabled={isEditing.value}
        onAct={() => act({ type: 'undo-discard', discard: id })}
      >
        Undo
      </ActionButton>
    </div>
  );
}

function causeOf(files: string[]): string {
  return files.length === 1 ? `The edit of ${someOf(files)} and your own save of it` : `${someOf(files)} together`;
}

function Score({ step: { before, after }, address }: { step: ScoreStep; address: string }): JSX.Element {
  return (
    <>
      {`score ${formatScore(before)} → ${formatScore(after)} `}
      <Change from={before} to={after} />
      {!isSamePage(address, page.value.address) && ` on ${address}`}
    </>
  );
}

function Choice({ files, suffix = '' }: { files: ChangedFile[]; suffix?: string }): JSX.Element {
  const names = files.map(({ name }) => name);
  const isBarred = isEditing.value || files.every(({ isEntangled }) => isEntangled);
  return (
    <div class="row">
      <ActionButton context={layout.value} disabled={isBarred} onAct={() => act({ type: 'discard', files: names })}>
        Discard{suffix}
      </ActionButton>
      <ActionButton context={layout.value} isPrimary onAct={() => act({ type: 'keep', files: names })}>
        Keep{suffix}
      </ActionButton>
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
            {effect?.scores.map((step) => !step.files && [' · ', <Score step={step} address={effect.address} />])}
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
      {effect && <GapLines verb="Still open:" lines={effect.changed} />}
      {effect && <GapLines verb="Opened" lines={effect.opened} />}
      {unshown && <p class="muted">{unshown}</p>}
      {hunks.map((lines) => (
        <Hunk key={lines[0]?.number} name={name} lines={lines} />
      ))}
    </article>
  );
}

function GapLines({ verb, lines }: { verb: keyof typeof TINTS; lines: string[] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <details open={lines.length <= 3}>
      <summary class={`label ${TINTS[verb]}`}>{`${verb} ${counted(lines.length, 'gap')}`}</summary>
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
