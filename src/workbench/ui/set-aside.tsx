import type { ComponentChildren, JSX } from 'preact';
import type { DesignResult } from '../../model/result.js';
import { counted } from '../../report/text.js';

/** One of the lists below the open gaps. It is left out if it is empty. */
export function Folded({ title, items }: { title: string; items: ComponentChildren[] }): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <details class="folded">
      <summary class="label muted">{`${title} (${items.length})`}</summary>
      <ul>{items}</ul>
    </details>
  );
}

export function Waivers({ waivers = [] }: Pick<DesignResult, 'waivers'>): JSX.Element {
  const items = waivers.map(({ gap, selector, reason, waived }) => (
    <li class="remark">
      <p>{reason}</p>
      <p class="label muted">
        {waived.length > 0 ? `Waives ${counted(waived.length, 'gap')}` : `Unused on this page: ${gap ?? 'any gap'}`}
        {selector && ` in ${selector}`}
      </p>
      {waived.map((id) => (
        <p class="code muted">{id}</p>
      ))}
    </li>
  ));
  return <Folded title="Waivers" items={items} />;
}

export function Unchecked({ unchecked }: Pick<DesignResult, 'unchecked'>): JSX.Element {
  const items = unchecked.map(({ what, why }) => (
    <li class="remark">
      <p>{what}</p>
      <p class="label muted">{why}</p>
    </li>
  ));
  return <Folded title="Not checked" items={items} />;
}
