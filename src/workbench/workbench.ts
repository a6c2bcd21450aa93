import type { Page } from '@playwright/test';
import { InputError } from '../model/errors.js';
import { type LoopOptions, splitOptions } from '../refine/options.js';
import type { Project } from '../refine/workspace/project.js';
import type { CheckerMode } from '../run/checker.js';
import { Watch, type WatchEvent } from '../watch/watch.js';
import type { Look, Survey } from '../watch/watched.js';
import type { WatchedPage } from '../watch/watched-page.js';
import type { Action } from './actions.js';
import { isSamePage } from './addresses.js';
import { Changes } from './changes/changes.js';
import type { EditSpan } from './changes/edit-span.js';
import { Chat, type ChatSetup } from './chat/chat.js';
import { describeGap, describePage } from './chat/context.js';
import { Console } from './console.js';
import { recall, Saver } from './memory.js';
import { Notes } from './notes/notes.js';
import { Scoreboard } from './scoreboard.js';
import type { Preview } from './server/preview.js';
import { watchServer } from './server-pulse.js';
import type { ShownPage } from './shown-page.js';
import type { PageState, Publish } from './state.js';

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
  private readonly saver: Saver;
  private readonly page: Pick<PageState, 'visits' | 'revision' | 'mover'> = { visits: 0, revision: 0 };
  private readonly stopPulse: () => void;
  private stoppedServer?: string;
  private loopSpan?: EditSpan;
  private hasFailed = false;

  constructor(private readonly parts: WorkbenchParts) {
    const { project, shown, watched, agent, publish } = parts;
    const { root } = project;
    const memory = recall(root);
    this.notes = new Notes(memory?.notes);
    this.board = new Scoreboard(publish);
    this.console = new Console(root, publish);
    this.changes = new Changes(project, () => this.filesChanged());
    const onTurnEnd = (): void => this.turnEnded();
    this.saver = new Saver(root, () => ({ chat: this.chat.saved, notes: this.notes.open }));
    const publishAndSave: Publish = (key, value) => {
      publish(key, value);
      this.saver.soon();
    };
    const { changes } = this;
    this.chat = new Chat({ ...agent, root, publish: publishAndSave, saved: memory?.chat, changes, onTurnEnd });
    watched.modeOfCheck = (): CheckerMode => this.modeOfCheck();
    watched.loop.onAgentEdit = (gaps): void => this.notes.handOver(gaps);
    const survey = watched.survey.bind(watched);
    watched.survey = (look): Promise<Survey> => this.survey(look, survey);
    this.watch = new Watch(watched, (event) => this.hear(event));
    this.stopPulse = watchServer(
      () => shown.server,
      (stopped) => this.serverChanged(stopped),
    );
    this.showPage();
    this.showNotes();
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
        return this.visit(action.address, { tab: action.tab, isThere: false });
      case 'follow':
        // During a loop the page that it refines stays.
        return watch.isRefining ? undefined : this.visit(action.path, { tab: action.tab, isThere: true });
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
        await this.say(describeGap(gap), true);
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
      case 'previous-chat':
        return chat.returnToPrevious();
      case 'refine':
        return this.refine(action.implementer, action.editable);
      case 'stop-loop':
        return watch.stopRefining();
      case 'keep':
        changes.keep(action.files);
        if (changes.isEmpty) notes.settle();
        return this.showChanges();
      case 'discard':
        return this.rewrite(() => changes.discard(action.files));
      case 'undo-discard':
        return this.rewrite(() => changes.restore(action.discard));
      case 'run':
        return this.console.run(action.command);
      case 'stop-run':
        return this.console.stop(action.run);
    }
  }

  async close(): Promise<void> {
    this.stopPulse();
    await Promise.all([this.chat.close(), this.console.close(), this.watch.close()]);
    this.saver.now();
  }

  private visit(address: string, mover: NonNullable<PageState['mover']>): void {
    const { shown } = this.parts;
    this.refuseDuringLoop();
    const before = shown.address;
    shown.go(address);
    if (mover.isThere && shown.address === before) return;
    if (!isSamePage(shown.address, before)) this.board.turnTo(shown.address);
    this.page.visits++;
    this.page.mover = mover;
    this.showPage();
    void this.watch.check();
  }

  private rewrite(change: () => void): void {
    this.refuseDuringEdits();
    this.board.forgetLoop();
    try {
      change();
    } finally {
      this.filesChanged();
    }
  }

  private async say(text: string, isComposed?: boolean): Promise<void> {
    const { shown, watched, project } = this.parts;
    this.refuseDuringEdits();
    const designFiles = watched.design.files.map((file) => project.name(file));
    const isCommand = text.startsWith('/');
    const context = isCommand ? [] : [describePage(shown.address, designFiles, this.board.check.result)];
    await this.chat.say(text, context, isComposed);
    this.saver.now();
  }

  private refine(name: string, editable: string[]): void {
    const { implementers, watched, shown } = this.parts;
    this.refuseDuringEdits();
    if (editable.length === 0) throw new InputError('Name the files that the loop may change.');
    const implementer = implementers.get(name) ?? name;
    watched.setLoopOptions(splitOptions({ implementer, editable }).loop);
    this.loopSpan = this.changes.begin(`the loop (${name})`);
    this.board.beginLoop(shown.address);
    void this.watch.refine();
  }

  private async survey(look: Look, survey: WatchedPage['survey']): Promise<Survey> {
    if (!look.inLoop || !this.loopSpan) return survey(look);
    const found = await this.loopSpan.pauseFor(() => survey(look));
    for (const check of found.checks) this.board.showRound(check);
    return found;
  }

  private hear(event: WatchEvent): void {
    const { shown, preview } = this.parts;
    this.board.hear(event, shown.address);
    if (event.type === 'checking') this.changes.noticeSaves(event.changed);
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
      this.showNotes();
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
    this.saver.now();
    if (this.notes.awaitsCheck) void this.watch.check();
  }

  private notesChanged(): void {
    this.showNotes();
    void this.watch.check();
  }

  private serverChanged(stopped?: string): void {
    this.stoppedServer = stopped;
    this.showPage();
    // The watch itself checks again once a server that failed a check is back.
    if (stopped && !this.board.check.error) void this.watch.check();
  }

  private showPage(): void {
    const { address, path, server, formerServer } = this.parts.shown;
    const isDown = server !== undefined && server === this.stoppedServer;
    this.parts.publish('page', { address, path, server, formerServer, isDown, ...this.page });
  }

  private showNotes(): void {
    this.parts.publish('notes', this.notes.open);
    this.saver.now();
  }

  private showChanges(): void {
    this.parts.publish('changes', this.changes.list());
    this.parts.publish('discards', this.changes.discards);
  }

  private showDesign(): void {
    const { name, tokens, textStyles } = this.parts.watched.design;
    this.parts.publish('design', { name, tokens, textStyles });
  }
}
