import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { ANNOTATION_RULE, type Gap } from '../../model/result.js';
import { countGaps, formatWidths, gapSubject } from '../../report/gaps.js';
import { formatLocation } from '../../report/text.js';
import { reveal } from './frame.js';
import { act, chat, check, gaps, selectedGap, showSource } from './store.js';

export function GapList(): JSX.Element {
  const { result } = check.value;
  return (
    <section class="gaps" aria-label="Gaps">
      <header class="row spread">
        <h2>Gaps</h2>
        {result && <span class="label muted">{countGaps(gaps.value)}</span>}
      </header>
      {result && gaps.value.length === 0 && <p class="empty muted">The page matches its design.</p>}
      <ol>
        {gaps.value.map((gap, index) => (
          <GapItem key={gap.id} gap={gap} number={index + 1} />
        ))}
      </ol>
    </section>
  );
}

export function kindOf(gap: Gap): string {
  return gap.rule === ANNOTATION_RULE ? 'note' : gap.severity;
}

function GapItem({ gap, number }: { gap: Gap; number: number }): JSX.Element {
  const item = useRef<HTMLLIElement>(null);
  const isSelected = selectedGap.value === gap.id;
  const isNote = kindOf(gap) === 'note';
  useEffect(() => {
    if (isSelected) item.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected]);
  const toggle = (): void => {
    selectedGap.value = isSelected ? undefined : gap.id;
    if (!isSelected) reveal(gap);
  };
  return (
    <li ref={item} class={isSelected ? 'selected' : ''}>
      <button type="button" class="gap" aria-expanded={isSelected} onClick={toggle}>
        <span class={`pin ${kindOf(gap)}`}>{number}</span>
        <span class="subject">{isNote ? gap.current : gapSubject(gap)}</span>
        <span class="label muted">{kindOf(gap)}</span>
        {isNote ? (
          <span class="values">{gap.target}</span>
        ) : (
          <span class="values code muted">
            <Value text={gap.current} /> → <Value text={gap.target} />
          </span>
        )}
      </button>
      {isSelected && <GapDetails gap={gap} />}
    </li>
  );
}

function GapDetails({ gap }: { gap: Gap }): JSX.Element {
  const sources = new Map(gap.occurrences.flatMap(({ source }) => (source ? [[formatLocation(source), source]] : [])));
  const remarks = [
    gap.token && `Token ${gap.token}`,
    formatWidths(gap, check.value.result?.widths ?? []),
    gap.occurrences.find(({ note }) => note)?.note,
  ].filter(Boolean);
  return (
    <div class="details">
      {remarks.length > 0 && <p class="label muted">{remarks.join(' · ')}</p>}
      <div class="row">
        <button
          type="button"
          class="secondary"
          disabled={chat.value.isWorking}
          onClick={() => act({ type: 'send-gap', gap: gap.id })}
        >
          Send to agent
        </button>
        {kindOf(gap) === 'note' && (
          <button type="button" class="secondary" onClick={() => act({ type: 'remove-note', gap: gap.id })}>
            Remove note
          </button>
        )}
        {[...sources].map(([label, { file, line }]) => (
          <button key={label} type="button" class="link code" onClick={() => showSource(file, line)}>
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}

function Value({ text }: { text: string }): JSX.Element {
  const isColor = /^#|^\w+\(/.test(text) && CSS.supports('color', text);
  return (
    <span>
      {isColor && <Swatch color={text} size={10} />}
      {text}
    </span>
  );
}

/** An image, so that a colour of the user's is no colour of the workbench. */
export function Swatch({ color, size }: { color: string; size: number }): JSX.Element {
  const fill = color.replace(/[<&"]/g, '');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="100%" fill="${fill}"/></svg>`;
  return <img class="swatch" alt="" width={size} height={size} src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />;
}
