import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { EFFORTS } from '../chat/efforts.js';
import type { ChatSettings, Entry } from '../chat/entries.js';
import { reachOf } from '../chat/reach.js';
import { submitting, useFollowing } from './hooks.js';
import { Markdown } from './markdown.js';
import { act, chat, entries, loop } from './store.js';

const MODELS = ['opus', 'sonnet', 'haiku'];
const TINTS: Record<string, string> = { done: 'good', failed: 'bad', denied: 'bad', asking: 'warn' };

export function ChatPanel(): JSX.Element {
  const { isWorking, missing } = chat.value;
  const log = useFollowing<HTMLDivElement>();
  const isAsking = entries.value.some(({ tool }) => tool?.status === 'asking');
  const isInShell = entries.value.some(({ tool }) => tool?.status === 'running' && reachOf(tool.name) === 'folder');
  return (
    <aside class="chat" aria-label="Chat">
      <header class="toolbar spread">
        <h2>Claude Code</h2>
        <button
          type="button"
          class="secondary"
          disabled={entries.value.length === 0}
          onClick={() => act({ type: 'new-chat' })}
        >
          New chat
        </button>
      </header>
      <div ref={log} class="log" role="log">
        {entries.value.map((entry) => (
          <EntryItem key={entry.id} entry={entry} />
        ))}
        {missing && <p class="warn">{missing}</p>}
        {!missing && entries.value.length === 0 && (
          <p class="muted">
            Ask for a change, or select a gap and send it here. Each edit is scored, and waits under Changes.
          </p>
        )}
        {isWorking && <p class="label muted">{isAsking ? 'Waiting for your answer' : 'Working…'}</p>}
        {isInShell && <p class="label warn">Don't save yet: while this tool runs, your edits count as the agent's.</p>}
      </div>
      <Composer />
    </aside>
  );
}

function EntryItem({ entry: { id, kind, text, tool } }: { entry: Entry }): JSX.Element {
  if (tool) return <ToolCall id={id} subject={text} tool={tool} />;
  if (kind === 'notice' || kind === 'error')
    return <p class={`problem ${kind === 'error' ? 'bad' : 'label muted'}`}>{text}</p>;
  if (kind === 'thinking') {
    return (
      <details class="muted">
        <summary class="label">Thinking</summary>
        <Markdown text={text} />
      </details>
    );
  }
  return (
    <div class={kind}>
      <Markdown text={text} />
    </div>
  );
}

function ToolCall({
  id,
  subject,
  tool,
}: {
  id: number;
  subject: string;
  tool: NonNullable<Entry['tool']>;
}): JSX.Element {
  const { name, input, output, status, always } = tool;
  const answer = (given: 'allow' | 'always' | 'deny') => () => act({ type: 'answer', entry: id, answer: given });
  return (
    <details class={`tool ${status}`} open={status === 'asking'}>
      <summary>
        <strong>{name}</strong>
        <span class="code muted clipped grow">{subject}</span>
        <span class={`label ${TINTS[status] ?? 'muted'}`}>{status}</span>
      </summary>
      <pre>
        {input.split('\n').map((line) => (
          <span class={{ '- ': 'bad', '+ ': 'good' }[line.slice(0, 2)]}>{`${line}\n`}</span>
        ))}
      </pre>
      {output && <pre class="muted">{output}</pre>}
      {status === 'asking' && (
        <div class="row">
          <button type="button" class="primary" onClick={answer('allow')}>
            Allow
          </button>
          <button type="button" class="secondary" onClick={answer('deny')}>
            Deny
          </button>
          {always && (
            <button type="button" class="secondary" onClick={answer('always')}>
              Allow {always}
            </button>
          )}
        </div>
      )}
    </details>
  );
}

function Composer(): JSX.Element {
  const { isWorking, settings } = chat.value;
  const [text, setText] = useState('');
  const configure = (fields: Partial<ChatSettings>): Promise<boolean> => act({ type: 'configure', settings: fields });
  const send = async (): Promise<void> => {
    if (text.trim() && (await act({ type: 'say', text }))) setText((now) => (now === text ? '' : now));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) submitting(send)(event);
  };
  return (
    <form class="composer" onSubmit={submitting(send)}>
      <textarea
        aria-label="Message"
        placeholder="Ask for a change"
        rows={3}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div class="field">
        <select
          aria-label="Model"
          value={settings.model ?? ''}
          onChange={(event) => configure({ model: event.currentTarget.value || null })}
        >
          <option value="">default model</option>
          {[...new Set([...MODELS, settings.model ?? []].flat())].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <select
          aria-label="Effort"
          value={settings.effort ?? ''}
          onChange={(event) => configure({ effort: EFFORTS.find((one) => one === event.currentTarget.value) ?? null })}
        >
          <option value="">default effort</option>
          {EFFORTS.map((name) => (
            <option key={name} value={name}>
              {name} effort
            </option>
          ))}
        </select>
      </div>
      <div class="row spread">
        <button
          type="button"
          class="secondary"
          aria-pressed={settings.thinking}
          onClick={() => configure({ thinking: !settings.thinking })}
        >
          Thinking
        </button>
        {isWorking ? (
          <button key="stop" type="button" class="secondary" onClick={() => act({ type: 'stop-agent' })}>
            Stop
          </button>
        ) : (
          <button key="send" type="submit" class="primary" disabled={loop.value.isRunning}>
            Send
          </button>
        )}
      </div>
    </form>
  );
}
