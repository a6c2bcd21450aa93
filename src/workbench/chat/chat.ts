import { isDeepStrictEqual } from 'node:util';
import which from 'which';
import { InputError } from '../../model/errors.js';
import type { Changes } from '../changes/changes.js';
import type { Publish } from '../state.js';
import { type AgentSetup, ClaudeProcess } from './claude-process.js';
import type { ChatSettings, Conversation, SavedChat } from './entries.js';
import type { Message } from './messages.js';
import { ToolCalls } from './tool-calls.js';
import { Transcript } from './transcript.js';

const STOP_LIMIT_MS = 5000;
const STOPPED = 'Stopped. Your next message resumes the conversation.';
const AFTER_CRASH =
  'Send a message to start it again and go on. Its edits so far are under Changes. If it keeps failing, run it in a ' +
  'terminal in this folder, and check its login and version there.';
const AFTER_KILL =
  'The workbench ended during this turn. The edits so far are under Changes, and your next message resumes the conversation.';

export interface ChatSetup extends AgentSetup {
  settings: ChatSettings;
  saved?: SavedChat;
  changes: Changes;
  publish: Publish;
  onTurnEnd(): void;
}

/** A conversation with Claude Code. It outlives its process, which starts with a message and resumes the session. */
export class Chat {
  readonly tools: ToolCalls;
  private readonly transcript: Transcript;
  private agent?: ClaudeProcess;
  private session?: string;
  private previous?: Conversation;
  private settings: ChatSettings;
  /** Present while the agent works. */
  private turn?: { stopping?: NodeJS.Timeout };

  constructor(private readonly setup: ChatSetup) {
    this.settings = setup.settings;
    this.session = setup.saved?.session;
    this.transcript = new Transcript(setup.saved?.entries ?? [], setup.root, setup.publish);
    this.previous = setup.saved?.previous;
    if (setup.saved?.isWorking) this.transcript.add('notice', AFTER_KILL);
    this.tools = new ToolCalls(this.transcript, setup.changes);
    this.show();
  }

  get isWorking(): boolean {
    return this.turn !== undefined;
  }

  get saved(): SavedChat {
    const { session, transcript, isWorking, previous } = this;
    return { session, entries: transcript.entries, isWorking, previous };
  }

  /** @param context What the agent is told besides, which the chat doesn't show. */
  async say(text: string, context: string[], isComposed?: boolean): Promise<void> {
    const missing = this.missing();
    if (missing) throw new InputError(missing);
    this.turn = {};
    this.transcript.add('user', text, { isComposed });
    this.show();
    if (!isDeepStrictEqual(this.agent?.settings, this.settings)) await this.retire();
    if (!this.turn) return;
    this.agent ??= this.start();
    this.agent.say([...context, text]);
  }

  /** They hold from the next message on. */
  configure(settings: Partial<ChatSettings>): void {
    this.settings = { ...this.settings, ...settings };
    this.show();
  }

  stop(): void {
    if (!this.turn || this.turn.stopping) return;
    this.turn.stopping = setTimeout(() => void this.close(), this.agent ? STOP_LIMIT_MS : 0);
    this.agent?.interrupt();
    this.show();
  }

  clear(): Promise<void> {
    return this.switchTo({ entries: [] });
  }

  returnToPrevious(): Promise<void> {
    if (!this.previous) throw new InputError('There is no earlier chat.');
    return this.switchTo(this.previous);
  }

  async close(): Promise<void> {
    await this.retire();
    if (this.turn) this.endTurn(STOPPED);
  }

  /** Puts the present conversation aside, unless it is empty. */
  private async switchTo(next: Conversation): Promise<void> {
    await this.close();
    const entries = this.transcript.replace(next.entries);
    if (entries.length > 0) this.previous = { session: this.session, entries };
    else if (next === this.previous) this.previous = undefined;
    this.session = next.session;
    this.show();
  }

  private missing(): string | undefined {
    const { program } = this.setup;
    if (which.sync(program, { nothrow: true })) return undefined;
    return `The program "${program}" was not found. Install it with "npm install --global @anthropic-ai/claude-code", or name it with --claude. The loop works without it.`;
  }

  private start(): ClaudeProcess {
    const agent = new ClaudeProcess(this.setup, this.settings, this.session, (message) => {
      if (this.agent === agent) this.hear(message, agent);
    });
    void agent.ended.then((ending) => {
      if (this.agent !== agent) return;
      this.agent = undefined;
      if (this.turn) this.endTurn(AFTER_CRASH, `Claude Code ${ending}`);
      // What it has started in sessions of their own is still running.
      void agent.stop();
    });
    return agent;
  }

  private async retire(): Promise<void> {
    const { agent } = this;
    this.agent = undefined;
    await agent?.stop();
  }

  private hear(message: Message, agent: ClaudeProcess): void {
    const { transcript, tools } = this;
    switch (message.type) {
      case 'system':
        if (message.subtype === 'init') this.beginTurn(message.session_id);
        else transcript.add('notice', `The request failed (${message.error}). Try ${message.attempt + 1} follows.`);
        break;
      case 'stream_event':
        if (message.parent_tool_use_id) break;
        if (message.event.type === 'content_block_start') transcript.restartDraft();
        else if (message.event.delta.text) transcript.stream('reply', message.event.delta.text);
        else if (message.event.delta.thinking) transcript.stream('thinking', message.event.delta.thinking);
        break;
      case 'assistant':
        for (const block of message.message.content) {
          if (block.type === 'tool_use') transcript.call(block.id, block.name, block.input);
          else if (message.parent_tool_use_id) continue;
          else if (block.type === 'thinking') transcript.complete('thinking', block.thinking);
          else transcript.complete(message.error ? 'error' : 'reply', block.text);
        }
        break;
      case 'user':
        for (const { tool_use_id, content, is_error = false } of message.message.content) {
          tools.hasRun(tool_use_id);
          transcript.finish(tool_use_id, content, is_error);
        }
        break;
      case 'control_request': {
        const { request_id, request } = message;
        if (!request) agent.decline(request_id);
        else if (request.subtype === 'can_use_tool') tools.ask({ agent, request: request_id, permission: request });
        else {
          tools.willRun(request.input.tool_use_id, request.input.tool_name, request.input.tool_input);
          agent.respond(request_id, {});
        }
        break;
      }
      case 'control_cancel_request':
        tools.withdraw(message.request_id);
        break;
      case 'result':
        if (this.turn?.stopping) this.endTurn(STOPPED);
        else this.endTurn(undefined, message.is_error ? (message.result ?? message.errors?.join('\n')) : undefined);
    }
  }

  /** The agent may begin one by itself, as when a background command ends. */
  private beginTurn(session: string): void {
    this.session = session;
    this.turn ??= {};
    this.show();
  }

  private endTurn(notice?: string, error?: string): void {
    const { transcript } = this;
    clearTimeout(this.turn?.stopping);
    this.turn = undefined;
    this.tools.endTurn();
    transcript.endTurn();
    if (error && transcript.entries.at(-1)?.text !== error) transcript.add('error', error);
    if (error?.includes('No conversation found')) {
      this.session = undefined;
      transcript.add('notice', 'Your next message starts a new session.');
    } else if (notice) transcript.add('notice', notice);
    this.show();
    this.setup.onTurnEnd();
  }

  private show(): void {
    const { isWorking, settings, turn, previous } = this;
    const [isStopping, hasPrevious] = [turn?.stopping !== undefined, previous !== undefined];
    this.setup.publish('chat', { isWorking, isStopping, hasPrevious, settings, missing: this.missing() });
  }
}
