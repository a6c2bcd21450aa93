import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { EFFORTS } from '../chat/efforts.js';
import type { ChatSettings, Entry } from '../chat/entries.js';
import { ActionButton } from './action-button.js';
import { AgentStatus } from './agent-status.js';
import { submitting, useFollowing } from './hooks.js';
import { Markdown } from './markdown.js';
import { act, chat, entries, loop } from './store.js';

const MODELS = ['opus', 'sonnet', 'haiku'];
const TINTS: Record<string, string> = { done: 'good', failed: 'bad', denied: 'bad', asking: 'warn' };

export function ChatPanel(): JSX.Element {
  const { isWorking, hasPrevious, missing } = chat.value;
  const log = useFollowing<HTMLDivElement>();
  return (
    <aside class="chat" aria-label="Chat">
      <header class="toolbar spread">
        <h2>Claude Code</h2>
        <ActionButton disabled={entries.value.length === 0} onAct={() => act({ type: 'new-chat' })}>
          New chat
        </ActionButton>
      </header>
      <div ref={log} class="log" role="log">
        {hasPrevious && (
          <p>
            <ActionButton disabled={isWorking} onAct={() => act({ type: 'previous-chat' })}>
              Back to the previous chat
            </ActionButton>
          </p>
        )}
        {entries.value.map((entry) => (
          <EntryItem key={entry.id} entry={entry} />
        ))}
        {missing && <p class="warn">{missing}</p>}
        {!missing && entries.value.length === 0 && (
          <p class="muted">
            Ask for a change, or select a gap and send it here. Each edit is scored, and waits under Changes.
          </p>
        )}
        {isWorking && <AgentStatus />}
      </div>
      <Composer />
    </aside>
  );
}

function EntryItem({ entry: { id, kind, text, isComposed, tool } }: { entry: Entry }): JSX.Element {
  if (tool) return <ToolCall id={id} subject={text} tool={tool} />;
  if (kind === 'notice' || kind === 'error')
    return <p class={`problem ${kind === 'error' ? 'bad' : 'label muted'}`}>{text}</p>;
  if (kind === 'user' && !isComposed) return <p class="user problem">{text}</p>;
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
  // The log scrolls as it grows, and one question takes the place of another.
  const context = entries.value.map((one) => one.tool?.status ?? one.id).join();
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
      {status === 'asking' && chat.value.isWorking && (
        <div class="row">
          <ActionButton isPrimary context={context} onAct={answer('allow')}>
            Allow
          </ActionButton>
          <ActionButton context={context} onAct={answer('deny')}>
            Deny
          </ActionButton>
          {always && (
            <ActionButton context={context} onAct={answer('always')}>
              Allow {always}
            </ActionButton>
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
          <ActionButton key="stop" onAct={() => act({ type: 'stop-agent' })}>
            Stop
          </ActionButton>
        ) : (
          <ActionButton key="send" isPrimary disabled={loop.value.isRunning}>
            Send
          </ActionButton>
        )}
      </div>
    </form>
  );
}
