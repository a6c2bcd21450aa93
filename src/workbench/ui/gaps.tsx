import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { ANNOTATION_RULE, type Gap } from '../../model/result.js';
import { countGaps, formatWidths, gapSubject } from '../../report/gaps.js';
import { counted, formatLocation } from '../../report/text.js';
import { isSamePage } from '../addresses.js';
import { ActionButton } from './action-button.js';
import { reveal } from './frame.js';
import { Folded, Unchecked, Waivers } from './set-aside.js';
import { act, chat, loop, notes, page, selectedGap, showSource, showView } from './store.js';
import { gaps, knownGaps, result } from './verdict.js';

const isStacked = matchMedia('(width < 840px)');

export function GapList(): JSX.Element {
  const open = gaps.value;
  const shown = result.value;
  const known = knownGaps.value.map((gap, index) => (
    <GapItem key={gap.id} gap={gap} number={open.length + index + 1} />
  ));
  const hasOthers = known.length > 0 || shown?.waivers?.some(({ waived }) => waived.length > 0);
  const elsewhere = notes.value.filter(({ address }) => !isSamePage(address, page.value.address));
  return (
    <section class="gaps" aria-label="Gaps">
      <header class="row spread">
        <h2>Gaps</h2>
        {shown && <span class="label muted">{hasOthers && open.length === 0 ? 'none open' : countGaps(open)}</span>}
      </header>
      <div class="lists">
        {shown?.pass && open.length === 0 && !hasOthers && <p class="empty muted">The page matches its design.</p>}
        <ol>
          {open.map((gap, index) => (
            <GapItem key={gap.id} gap={gap} number={index + 1} />
          ))}
        </ol>
        <Folded title="Known to the baseline" items={known} />
        <Waivers waivers={shown?.waivers} />
        <Unchecked unchecked={shown?.unchecked ?? []} />
        {elsewhere.length > 0 && (
          <button type="button" class="link label remark" onClick={() => showView('Notes')}>
            {counted(elsewhere.length, 'note')} on other pages
          </button>
        )}
      </div>
    </section>
  );
}

export function kindOf(gap: Gap): string {
  return gap.rule === ANNOTATION_RULE ? 'note' : gap.severity;
}

function GapItem({ gap, number }: { gap: Gap; number: number }): JSX.Element {
  const item = useRef<HTMLLIElement>(null);
  const isSelected = selectedGap.value === gap.id;
  const dispute = loop.value.disputed?.find((one) => one.gap === gap.id);
  const isNote = kindOf(gap) === 'note';
  useEffect(() => {
    // In a narrow window that would scroll away from the preview, where the gap has just been shown.
    if (isSelected && !isStacked.matches) item.current?.scrollIntoView({ block: 'nearest' });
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
        {gap.theme && (
          <span class="values label muted">
            Only in the {gap.theme} theme{gap.theme.includes(',') && 's'}
          </span>
        )}
        {dispute && <span class="values label warn">The agent objects: {dispute.reason}</span>}
      </button>
      {isSelected && <GapDetails gap={gap} />}
    </li>
  );
}

function GapDetails({ gap }: { gap: Gap }): JSX.Element {
  const sources = new Map(gap.occurrences.flatMap(({ source }) => (source ? [[formatLocation(source), source]] : [])));
  const { design, quote } = gap;
  const remarks = [
    gap.rule !== ANNOTATION_RULE && `Rule ${gap.rule}`,
    gap.token && `Token ${gap.token}`,
    formatWidths(gap, result.value?.widths ?? []),
    gap.theme && 'The preview may show another theme',
    gap.occurrences.find(({ note }) => note)?.note,
  ].filter(Boolean);
  return (
    <div class="details">
      {remarks.length > 0 && <p class="label muted">{remarks.join(' · ')}</p>}
      {design && (
        <p class="label muted">
          {quote && <q>{quote}</q>}{' '}
          <button type="button" class="link code" onClick={() => showSource(design.file, design.line)}>
            {formatLocation(design)}
          </button>
        </p>
      )}
      <div class="row">
        <ActionButton
          disabled={chat.value.isWorking || loop.value.isRunning}
          onAct={() => act({ type: 'send-gap', gap: gap.id })}
        >
          Send to agent
        </ActionButton>
        {kindOf(gap) === 'note' && (
          <ActionButton onAct={() => act({ type: 'remove-note', gap: gap.id })}>Remove note</ActionButton>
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

/** An image, so that a check of the workbench's own design doesn't count the user's colour. */
export function Swatch({ color, size }: { color: string; size: number }): JSX.Element {
  const fill = color.replace(/[<&"]/g, '');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="100%" fill="${fill}"/></svg>`;
  return <img class="swatch" alt="" width={size} height={size} src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />;
}
