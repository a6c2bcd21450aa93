import { InputError } from '../../model/errors.js';
import type { Changes } from '../changes/changes.js';
import type { EditSpan } from '../changes/edit-span.js';
import type { ClaudeProcess } from './claude-process.js';
import type { Permission, ToolInput } from './messages.js';
import { reachOf } from './reach.js';
import type { Transcript } from './transcript.js';

interface Question {
  agent: ClaudeProcess;
  request: string;
  permission: Permission;
}

/** Follows each tool from its permission to its result, so that only what happens while it runs counts as its work. */
export class ToolCalls {
  /** By entry. */
  private readonly questions = new Map<number, Question>();
  private readonly spans = new Map<string, EditSpan>();

  constructor(
    private readonly transcript: Transcript,
    private readonly changes: Changes,
  ) {}

  willRun(id: string, name: string, input: ToolInput): void {
    const reach = reachOf(name);
    if (reach === 'nothing') return;
    const path = reach === 'file' ? String(input.file_path ?? input.notebook_path) : undefined;
    this.hasRun(id);
    this.tracking(() => this.spans.set(id, this.changes.begin('Claude', path)));
  }

  ask(question: Question): void {
    const { tool_use_id: id, tool_name, input } = question.permission;
    // The user may take minutes to answer, and edit meanwhile.
    this.spans.get(id)?.end([]);
    this.spans.delete(id);
    this.questions.set(this.transcript.call(id, tool_name, input).id, question);
    const always = offered(question.permission).flatMap((one) =>
      one.type === 'setMode'
        ? 'all edits'
        : one.rules.map(({ toolName, ruleContent }) => (ruleContent ? `${toolName}(${ruleContent})` : toolName)),
    );
    this.transcript.update(id, { status: 'asking', always: always.join(', ') || undefined });
  }

  answer(entry: number, answer: 'allow' | 'always' | 'deny'): void {
    const question = this.questions.get(entry);
    if (!question) throw new InputError('The agent is no longer waiting for that answer.');
    const { agent, request, permission } = question;
    const { tool_use_id: id, tool_name, input } = permission;
    this.questions.delete(entry);
    this.transcript.update(id, { status: answer === 'deny' ? 'denied' : 'running' });
    if (answer === 'deny') {
      agent.respond(request, { behavior: 'deny', message: 'The user did not allow this.' });
      return;
    }
    this.willRun(id, tool_name, input);
    // For the session, so that no settings file is written into the folder.
    const rules = answer === 'always' ? offered(permission).map((one) => ({ ...one, destination: 'session' })) : [];
    agent.respond(request, { behavior: 'allow', updatedInput: input, updatedPermissions: rules });
  }

  withdraw(request: string): void {
    for (const [entry, question] of this.questions) {
      if (question.request !== request) continue;
      this.questions.delete(entry);
      this.transcript.update(question.permission.tool_use_id, { status: 'stopped' });
    }
  }

  hasRun(id: string): void {
    const span = this.spans.get(id);
    this.spans.delete(id);
    if (span) this.tracking(() => span.end());
  }

  endTurn(): void {
    this.questions.clear();
    for (const id of [...this.spans.keys()]) this.hasRun(id);
  }

  /** The agent goes on although a file can't be read. */
  private tracking(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      this.transcript.add('error', `What this tool changes is not listed under Changes. ${(error as Error).message}`);
    }
  }
}

function offered(permission: Permission): Permission['permission_suggestions'] {
  return permission.suppress_always_allow_rule ? [] : permission.permission_suggestions;
}
