import type { JSX } from 'preact';
import { groupBy } from '../../model/collections.js';
import { ANNOTATION_RULE } from '../../model/result.js';
import { counted } from '../../report/text.js';
import { pageOf } from '../addresses.js';
import { ActionButton } from './action-button.js';
import { act, notes, showView } from './store.js';
import { visit } from './whereabouts.js';

export function NotesView(): JSX.Element {
  const all = notes.value;
  const context = all.map(({ id }) => id).join();
  const open = async (address: string): Promise<void> => {
    // A bare path would be looked for on the dev server.
    if (await visit(address.startsWith('/') ? `.${address}` : address)) showView('Preview');
  };
  return (
    <section class="view" aria-label="Notes">
      <header class="toolbar">
        <h2>{all.length > 0 ? counted(all.length, 'open note') : 'No notes'}</h2>
      </header>
      <div class="sheet">
        {all.length === 0 && <p class="muted">Use Add note in the preview. The notes of all pages are listed here.</p>}
        {[...groupBy(all, ({ address }) => pageOf(address))].map(([key, onPage]) => (
          <article key={key} class="card" aria-label={onPage[0].address}>
            <header class="row">
              <h2 class="grow">{onPage[0].address}</h2>
              <ActionButton onAct={() => open(onPage[0].address)}>Open page</ActionButton>
            </header>
            {onPage.map(({ id, comment, selector }) => (
              <div key={id} class="row">
                <div class="grow">
                  <p>{comment}</p>
                  <p class="code muted">{selector}</p>
                </div>
                <ActionButton
                  context={context}
                  onAct={() => act({ type: 'remove-note', gap: `${ANNOTATION_RULE}/${id}` })}
                >
                  Remove
                </ActionButton>
              </div>
            ))}
          </article>
        ))}
      </div>
    </section>
  );
}
