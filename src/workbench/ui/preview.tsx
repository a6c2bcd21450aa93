import type { CSSProperties, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Rect } from '../../report/boxes.js';
import { gapSubject } from '../../report/gaps.js';
import { ActionButton } from './action-button.js';
import { attach, chosenWidth, isPicking, measured, picked, previewOrigin, setPicking, width } from './frame.js';
import { kindOf } from './gaps.js';
import { submitting } from './hooks.js';
import { PreviewNotice } from './preview-notice.js';
import { act, page, selectedGap, setup, view } from './store.js';
import { gaps, knownGaps } from './verdict.js';
import { isAstray, keepTogether, loads, shownAddress, visit } from './whereabouts.js';

const PIN = 24;
/** All that a page needs, but for steering the workbench's own tab. */
const SANDBOX = 'allow-scripts allow-same-origin allow-forms allow-modals allow-popups allow-downloads';

/** It stays in the document behind the other views, so that the page keeps its state. */
export function PreviewView(): JSX.Element {
  const [isMarked, setMarked] = useState(true);
  useLayoutEffect(keepTogether, []);
  useEffect(() => {
    const onKeyDown = ({ key }: KeyboardEvent): unknown => key === 'Escape' && setPicking(false);
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <section class="view preview" aria-label="Preview" hidden={view.value !== 'Preview'}>
      <div class="toolbar">
        <Address key={shownAddress.value} />
        <button type="button" class="secondary" aria-pressed={isMarked} onClick={() => setMarked(!isMarked)}>
          Show gaps
        </button>
        <button
          type="button"
          class="secondary"
          aria-pressed={isPicking.value}
          disabled={isAstray.value}
          onClick={() => setPicking(!isPicking.value)}
        >
          Add note
        </button>
      </div>
      <Stage isMarked={isMarked && !isPicking.value} />
      {isPicking.value && <NoteForm selector={picked.value} />}
      <fieldset class="widths" aria-label="Width">
        {setup.value.widths.map((one) => (
          <button
            key={one}
            type="button"
            class="code"
            aria-pressed={width.value === one}
            onClick={() => (chosenWidth.value = one)}
          >
            {one}
          </button>
        ))}
      </fieldset>
    </section>
  );
}

function Address(): JSX.Element {
  const [address, setAddress] = useState(shownAddress.value);
  return (
    <form class="field grow" onSubmit={submitting(() => visit(address.trim() || '/'))}>
      <input
        class="code"
        aria-label="Address"
        spellcheck={false}
        value={address}
        onInput={(event) => setAddress(event.currentTarget.value)}
      />
      <button type="submit" class="secondary">
        {address === shownAddress.value ? 'Reload' : 'Go'}
      </button>
    </form>
  );
}

function Stage({ isMarked }: { isMarked: boolean }): JSX.Element {
  const stage = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 1, height: 1 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry?.contentRect.width && setRoom(entry.contentRect));
    if (stage.current) observer.observe(stage.current);
    return () => observer.disconnect();
  }, []);
  const scale = Math.min(1, room.width / width.value);
  const { hovered } = measured.value;
  return (
    <div ref={stage} class="stage">
      <div class={`screen ${page.value.isDown ? 'outdated' : ''}`} style={{ width: `${width.value * scale}px` }}>
        <Frame
          key={loads.value}
          style={{ width: `${width.value}px`, height: `${room.height / scale}px`, transform: `scale(${scale})` }}
        />
        {isMarked && <Marks scale={scale} room={{ width: width.value * scale, height: room.height }} />}
        {isPicking.value && hovered && <div class="mark note selected" style={placed(hovered, scale)} />}
      </div>
      <PreviewNotice />
    </div>
  );
}

function Frame({ style }: { style: CSSProperties }): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  // From here on the page goes its own way, and the address follows it.
  const [source] = useState(previewOrigin.value + page.value.path);
  useLayoutEffect(() => (frame.current ? attach(frame.current) : undefined), []);
  return <iframe ref={frame} title="The page" src={source} sandbox={SANDBOX} style={style} />;
}

function Marks({ scale, room }: { scale: number; room: Pick<Rect, 'width' | 'height'> }): JSX.Element {
  const taken: { left: number; top: number }[] = [];
  const pinFor = ({ x, y }: Rect): CSSProperties => {
    const within = (at: number, size: number): number => Math.max(0, Math.min(at * scale - PIN * 0.75, size - PIN));
    const pin = { left: within(x, room.width), top: within(y, room.height) };
    while (taken.some(({ left, top }) => Math.abs(left - pin.left) < PIN && Math.abs(top - pin.top) < PIN)) {
      const fits = pin.left + 2 * PIN <= room.width;
      Object.assign(pin, fits ? { left: pin.left + PIN } : { left: within(x, room.width), top: pin.top + PIN });
    }
    taken.push(pin);
    return { left: `${pin.left}px`, top: `${pin.top}px` };
  };
  const marks = [...gaps.value, ...knownGaps.value].map((gap, index) => {
    const boxes = measured.value.boxes[gap.id] ?? [];
    const classes = `${kindOf(gap)} ${selectedGap.value === gap.id ? 'selected' : ''}`;
    return [
      boxes.map((box) => <div class={`mark ${classes}`} style={placed(box, scale)} />),
      boxes[0] && (
        <button
          key={gap.id}
          type="button"
          class={`pin ${classes}`}
          style={pinFor(boxes[0])}
          title={gapSubject(gap)}
          aria-label={`Gap ${index + 1}`}
          onClick={() => (selectedGap.value = gap.id)}
        >
          {index + 1}
        </button>
      ),
    ];
  });
  return <>{marks}</>;
}

function placed({ x, y, width, height }: Rect, scale: number): CSSProperties {
  const px = (length: number): string => `${length * scale}px`;
  return { left: px(x), top: px(y), width: px(width), height: px(height) };
}

function NoteForm({ selector }: { selector?: string }): JSX.Element {
  const [comment, setComment] = useState('');
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (selector) field.current?.focus();
  }, [selector]);
  if (!selector) return <p class="noting muted">Click the element that your note is about, or press Escape.</p>;
  const save = async (): Promise<void> => {
    if (await act({ type: 'add-note', selector, comment })) setPicking(false);
  };
  return (
    <form class="noting field" onSubmit={submitting(save)}>
      <span class="code muted clipped">{selector}</span>
      <input
        ref={field}
        aria-label="Note"
        placeholder="What should change?"
        required
        value={comment}
        onInput={(event) => setComment(event.currentTarget.value)}
      />
      <ActionButton isPrimary>Save note</ActionButton>
    </form>
  );
}
