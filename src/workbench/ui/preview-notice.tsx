import type { ComponentChildren, JSX } from 'preact';
import { ActionButton } from './action-button.js';
import { unrevealed } from './frame.js';
import { loop, page, selectedGap } from './store.js';
import { checkShown, isAstray, isLost, leavingFor, returnToChecked, visit } from './whereabouts.js';

/** What the user should know of the page in the frame, the most pressing first. */
export function PreviewNotice(): JSX.Element | null {
  const { address, server, formerServer, isDown } = page.value;
  const back = (
    <button type="button" class="secondary" onClick={returnToChecked}>
      Back to {address}
    </button>
  );
  if (isDown) return <Notice text={`Nothing answers at ${server}. The preview is out of date until it is back.`} />;
  if (isLost.value) return <Notice text="The preview has left the site's pages.">{back}</Notice>;
  if (isAstray.value && loop.value.isRunning)
    return <Notice text="This page will be checked when the loop has ended.">{back}</Notice>;
  if (isAstray.value) {
    return (
      <Notice text="This page is not the one that is checked.">
        <ActionButton onAct={checkShown}>Check this page</ActionButton>
        {back}
      </Notice>
    );
  }
  if (leavingFor.value) {
    return (
      <Notice text={`That link leads to another site, ${new URL(leavingFor.value).host}.`}>
        <a href={leavingFor.value} target="_blank" rel="noreferrer">
          Open it in a new tab
        </a>
        <button type="button" class="secondary" onClick={() => (leavingFor.value = undefined)}>
          Dismiss
        </button>
      </Notice>
    );
  }
  if (unrevealed.value && unrevealed.value === selectedGap.value)
    return (
      <Notice text="This gap has no element that shows in the preview now. It may be in a closed menu or dialog." />
    );
  if (!formerServer) return null;
  return (
    <Notice text="This is a file of the folder, and not your dev server's page.">
      <ActionButton onAct={() => visit(formerServer)}>Back to {formerServer}</ActionButton>
    </Notice>
  );
}

function Notice({ text, children }: { text: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="notice row" role="status">
      <p class="warn">{text}</p>
      {children}
    </div>
  );
}
