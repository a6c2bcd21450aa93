import type { Page } from '@playwright/test';
import { InputError } from '../model/errors.js';
import { type LoopOptions, splitOptions } from '../refine/options.js';
import type { Project } from '../refine/workspace/project.js';
import type { CheckerMode } from '../run/checker.js';
import { Watch, type WatchEvent } from '../watch/watch.js';
import type { Survey } from '../watch/watched.js';
import type { WatchedPage } from '../watch/watched-page.js';
import type { Action } from './actions.js';
import { Changes } from './changes/changes.js';
import type { EditSpan } from './changes/edit-span.js';
import { Chat, type ChatSetup } from './chat/chat.js';
import { describeGap, describePage } from './chat/context.js';
import { Console } from './console.js';
import { recall, remember } from './memory.js';
import { Notes } from './notes.js';
import { Scoreboard } from './scoreboard.js';
import type { Preview } from './server/preview.js';
import type { ShownPage } from './shown-page.js';
import type { Publish } from './state.js';

export interface WorkbenchParts {
  project: Project;
  shown: ShownPage;
  preview: Preview;
  watched: WatchedPage;
  /** By the name that a tab shows. */
  implementers: Map<string, LoopOptions['implementer']>;
  agent: Pick<ChatSetup, 'program' | 'allow' | 'settings'>;
  publish: Publish;
  /** Lets a check's page into the preview. */
  admit(page: Page): Promise<void>;
}

/** Does what the tabs ask for, and tells them what comes of it. It goes on without any tab. */
export class Workbench {
  private readonly watch: Watch;
  private readonly board: Scoreboard;
  private readonly changes: Changes;
  private readonly chat: Chat;
  private readonly console: Console;
  private readonly notes: Notes;
  private readonly page = { visits: 0, revision: 0 };
  private loopSpan?: EditSpan;
  private hasFailed = false;

  constructor(private readonly parts: WorkbenchParts) {
    const { project, watched, agent, publish } = parts;
    const { root } = project;
    const memory = recall(root);
    this.notes = new Notes(memory?.notes);
    this.board = new Scoreboard(publish);
    this.console = new Console(root, publish);
    this.changes = new Changes(project, () => this.filesChanged());
    const onTurnEnd = (): void => this.turnEnded();
    this.chat = new Chat({ ...agent, root, publish, saved: memory?.chat, changes: this.changes, onTurnEnd });
    watched.modeOfCheck = (): CheckerMode => this.modeOfCheck();
    watched.loop.onAgentEdit = (gaps): void => this.notes.handOver(gaps);
    const survey = watched.survey.bind(watched);
    watched.survey = (options): Promise<Survey> => this.loopSpan?.pauseFor(() => survey(options)) ?? survey(options);
    this.watch = new Watch(watched, (event) => this.hear(event));
    this.showPage();
    this.showChanges();
    this.showDesign();
  }

  start(): Promise<void> {
    return this.watch.start();
  }

  async act(action: Action): Promise<void> {
    const { chat, changes, notes, watch } = this;
    switch (action.type) {
      case 'visit':
        return this.visit(action.address, true);
      case 'follow':
        // During a loop the page that it refines stays.
        return watch.isRefining ? undefined : this.visit(action.path, false);
      case 'add-note':
        this.refuseDuringLoop();
        notes.add({ address: this.parts.shown.address, selector: action.selector, comment: action.comment });
        return this.notesChanged();
      case 'remove-note':
        this.refuseDuringLoop();
        notes.remove(action.gap);
        return this.notesChanged();
      case 'send-gap': {
        const gap = this.board.gap(action.gap);
        await this.say(describeGap(gap));
        return notes.handOver([gap]);
      }
      case 'say':
        return this.say(action.text);
      case 'answer':
        return chat.tools.answer(action.entry, action.answer);
      case 'configure':
        return chat.configure(action.settings);
      case 'stop-agent':
        return chat.stop();
      case 'new-chat':
        return chat.clear();
      case 'refine':
        return this.refine(action.implementer, action.editable);
      case 'stop-loop':
        return watch.stopRefining();
      case 'keep':
        changes.keep(action.files);
        if (changes.isEmpty) notes.settle();
        return this.showChanges();
      case 'discard':
        this.refuseDuringEdits();
        this.board.forgetLoop();
        try {
          return changes.discard(action.files);
        } finally {
          this.filesChanged();
        }
      case 'run':
        return this.console.run(action.command);
      case 'stop-run':
        return this.console.stop(action.run);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.chat.close(), this.console.close(), this.watch.close()]);
    if (this.notes.hasAddressed) this.remember();
  }

  private visit(address: string, isTyped: boolean): void {
    const { shown } = this.parts;
    this.refuseDuringLoop();
    const before = shown.url;
    shown.go(address);
    if (shown.url !== before) this.board.turnTo(shown.url);
    else if (!isTyped) return;
    if (isTyped) this.page.visits++;
    this.showPage();
    void this.watch.check();
  }

  private say(text: string): Promise<void> {
    const { shown, watched, project } = this.parts;
    this.refuseDuringEdits();
    const designFiles = watched.design.files.map((file) => project.name(file));
    const isCommand = text.startsWith('/');
    return this.chat.say(text, isCommand ? [] : [describePage(shown.address, designFiles, this.board.check.result)]);
  }

  private refine(name: string, editable: string[]): void {
    const { implementers, watched } = this.parts;
    this.refuseDuringEdits();
    if (editable.length === 0) throw new InputError('Name the files that the loop may change.');
    const implementer = implementers.get(name) ?? name;
    watched.setLoopOptions(splitOptions({ implementer, editable }).loop);
    this.loopSpan = this.changes.begin(`the loop (${name})`);
    this.board.beginLoop();
    void this.watch.refine();
  }

  private hear(event: WatchEvent): void {
    const { shown, preview } = this.parts;
    this.board.hear(event, shown.url);
    if (event.type === 'refined') {
      const { loopSpan } = this;
      this.loopSpan = undefined;
      loopSpan?.end(event.outcome?.edited ?? []);
    }
    const isSave = event.type === 'round' || (event.type === 'checking' && event.changed.length > 0);
    // A server that has come back needs a reload too.
    const isBack = event.type === 'verdict' && this.hasFailed;
    if ((isSave || isBack) && !preview.updatesItself) this.page.revision++;
    if (event.type === 'error' || event.type === 'verdict') {
      this.hasFailed = event.type === 'error';
      const { result } = this.board.check;
      if (result) this.changes.seen(shown.address, result);
      this.showChanges();
      this.showDesign();
    }
    this.showPage();
  }

  private modeOfCheck(): CheckerMode {
    const { shown, admit } = this.parts;
    const isEditing = this.chat.isWorking || this.watch.isRefining;
    return {
      url: shown.url,
      onPage: shown.server ? undefined : admit,
      ...this.notes.modeFor(shown.address, isEditing),
    };
  }

  private refuseDuringLoop(): void {
    if (this.watch.isRefining) throw new InputError('The loop is running. Wait for it, or stop it.');
  }

  /** One editor at a time, so that each change has one author. */
  private refuseDuringEdits(): void {
    this.refuseDuringLoop();
    if (this.chat.isWorking) throw new InputError('The agent is working. Wait for it, or stop it.');
  }

  private filesChanged(): void {
    this.showChanges();
    void this.watch.check();
  }

  private turnEnded(): void {
    this.remember();
    if (this.notes.awaitsCheck) void this.watch.check();
  }

  private notesChanged(): void {
    this.remember();
    void this.watch.check();
  }

  private remember(): void {
    try {
      remember(this.parts.project.root, { chat: this.chat.saved, notes: this.notes.open });
    } catch (error) {
      console.error(`The chat and the notes could not be saved: ${(error as Error).message}`);
    }
  }

  private showPage(): void {
    const { address, path } = this.parts.shown;
    this.parts.publish('page', { address, path, ...this.page });
  }

  private showChanges(): void {
    this.parts.publish('changes', this.changes.list());
  }

  private showDesign(): void {
    const { name, tokens, textStyles } = this.parts.watched.design;
    this.parts.publish('design', { name, tokens, textStyles });
  }
}
