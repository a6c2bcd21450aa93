import { sep } from 'node:path';
import { plain } from '../../report/text.js';
import type { Publish } from '../state.js';
import type { Entry } from './entries.js';
import type { ToolInput } from './messages.js';

const KEPT_ENTRIES = 500;
const MOST_CHARACTERS = 50_000;
const MOST_OUTPUT = 4000;
const SUBJECTS = ['command', 'file_path', 'notebook_path', 'pattern', 'url', 'query', 'description'];

type Tool = NonNullable<Entry['tool']>;

/** What the chat shows. */
export class Transcript {
  /** By the id of the tool's use. */
  private readonly calls = new Map<string, Entry>();
  /** The text that is streaming in. */
  private draft?: Entry;
  private count: number;

  constructor(
    readonly entries: Entry[],
    private readonly root: string,
    private readonly publish: Publish,
  ) {
    this.count = entries.at(-1)?.id ?? 0;
    for (const entry of entries) this.show(entry);
    this.endTurn();
  }

  add(kind: Entry['kind'], text: string, more?: Pick<Entry, 'tool' | 'isComposed'>): Entry {
    const entry: Entry = { id: ++this.count, kind, text: cut(text), ...more };
    this.entries.push(entry);
    this.drop(this.entries.length - KEPT_ENTRIES);
    return this.show(entry);
  }

  /** A block begins. If one was under way, its request is being made again. */
  restartDraft(): void {
    if (this.draft) this.show(Object.assign(this.draft, { text: '' }));
  }

  stream(kind: 'reply' | 'thinking', more: string): void {
    this.draft ??= this.add(kind, '');
    this.show(Object.assign(this.draft, { kind, text: (this.draft.text + more).slice(0, MOST_CHARACTERS) }));
  }

  complete(kind: Entry['kind'], text: string): void {
    if (this.draft) this.show(Object.assign(this.draft, { kind, text: cut(text) }));
    else if (text.trim()) this.add(kind, text);
    this.draft = undefined;
  }

  /** Adds a tool's call unless it is there, and shows this input. */
  call(id: string, name: string, given: ToolInput): Entry {
    const input = this.withShortPath(given);
    const subject = SUBJECTS.map((key) => input[key]).find((value) => typeof value === 'string') ?? '';
    const entry = this.calls.get(id) ?? this.add('tool', '', { tool: { name, input: '', status: 'running' } });
    this.calls.set(id, entry);
    entry.text = plain(subject);
    this.update(id, { input: cut(formatInput(input)) });
    return entry;
  }

  update(id: string, fields: Partial<Tool>): void {
    const entry = this.calls.get(id);
    if (entry?.tool) this.show(Object.assign(entry, { tool: { ...entry.tool, ...fields } }));
  }

  finish(id: string, output: string, hasFailed: boolean): void {
    if (this.calls.get(id)?.tool?.status === 'denied') return;
    this.update(id, { status: hasFailed ? 'failed' : 'done', output: cut(output, MOST_OUTPUT) });
  }

  endTurn(): void {
    this.draft = undefined;
    for (const entry of this.entries) {
      if (entry.tool?.status !== 'running' && entry.tool?.status !== 'asking') continue;
      entry.tool.status = 'stopped';
      this.show(entry);
    }
  }

  /** Shows these entries instead, and returns those that it showed. */
  replace(entries: Entry[]): Entry[] {
    const former = [...this.entries];
    this.drop(Infinity);
    for (const entry of entries) this.entries.push(this.show({ ...entry, id: ++this.count }));
    return former;
  }

  /** Forgets the oldest entries. */
  private drop(count: number): void {
    for (const entry of this.entries.splice(0, count)) this.publish(`entry/${entry.id}`, null);
    for (const [id, entry] of this.calls) if (entry.id < (this.entries[0]?.id ?? Infinity)) this.calls.delete(id);
  }

  private withShortPath(input: ToolInput): ToolInput {
    const { file_path } = input;
    const isInside = typeof file_path === 'string' && file_path.startsWith(this.root + sep);
    return isInside ? { ...input, file_path: file_path.slice(this.root.length + 1) } : input;
  }

  private show(entry: Entry): Entry {
    this.publish(`entry/${entry.id}`, entry);
    return entry;
  }
}

/** An edit reads as a diff, and any other input as all its fields. */
function formatInput({ old_string, new_string, ...rest }: ToolInput): string {
  const marked = (sign: string, text: unknown): string[] =>
    typeof text === 'string' ? [text.replace(/^/gm, sign)] : [];
  const fields = Object.entries(rest).flatMap(([name, value]) =>
    value === false ? [] : `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return [...fields, ...marked('- ', old_string), ...marked('+ ', new_string)].join('\n');
}

function cut(text: string, most = MOST_CHARACTERS): string {
  return text.length > most ? `${text.slice(0, most)}\n… and ${text.length - most} more characters` : text;
}
