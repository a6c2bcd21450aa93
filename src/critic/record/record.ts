import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { CriticReport, CriticScore, Direction } from '../../model/critic.js';
import { InputError } from '../../model/errors.js';
import { writeWhole } from '../../model/write.js';
import { lock } from '../lock.js';
import { atRest, type Screen } from '../screens.js';
import { fileNameOf, oneLine } from '../text.js';
import { escapeMarkdown, type Row, Tables } from './tables.js';

const RECORD_FOLDER = 'design-record';

const FORMAT = 1;
const MARK = /<!-- design-gate record, format (\d+) -->/;
const NONE = '-';
const VIEWS = ['desktop', 'phone'] as const;
const PNG_END = Buffer.from('IEND\xae\x42\x60\x82', 'latin1');

const BASELINES = {
  title: 'Baselines',
  columns: ['Surface', 'Model', 'Median', 'Spread', 'Version', 'Date'],
} as const;
const ROUNDS = {
  title: 'Rounds',
  columns: ['Surface', 'Round', 'Date', 'Tier', 'Model', 'Median', 'Spread', 'Verdict', 'Accessibility', 'Version'],
} as const;
const REJECTED = {
  title: 'Rejected directions',
  columns: ['Surface', 'Direction', 'Idea', 'Model', 'Median', 'Spread', 'Date'],
} as const;

/** What the record knows of one surface. */
export interface Past {
  /** The screenshots that were last accepted. */
  accepted?: Screen[];
  /** One for each model that has scored it. */
  baselines: CriticScore[];
  rejected: { name: string; idea: string }[];
}

interface RecordEntry {
  report: CriticReport;
  accessibility: string;
  rejected: Direction[];
  /** Present if this version becomes the baseline. */
  accepted?: Screen[];
}

/** One surface's part of a design's record: a Markdown file for git, with the accepted screenshots beside it. */
export class DesignRecord {
  /** From the project's root. */
  readonly name: string;
  private readonly file: string;
  private readonly pictures: string;
  private readonly surface: string;

  constructor(
    root: string,
    private readonly design: string,
    surface: string,
  ) {
    this.name = `${RECORD_FOLDER}/${fileNameOf(design)}.md`;
    this.file = join(root, this.name);
    this.pictures = join(root, RECORD_FOLDER, fileNameOf(design));
    this.surface = oneLine(surface);
  }

  async read(): Promise<Past> {
    const tables = await this.open();
    const baselines = this.own(tables.rows(BASELINES)).filter(({ Median }) => Median !== NONE);
    const accepted = (await Promise.all(VIEWS.map((view) => this.readScreen(view)))).flat();
    return {
      accepted: accepted.length > 0 ? accepted : undefined,
      baselines: baselines.map((row) => this.scoreIn(row)),
      rejected: this.own(tables.rows(REJECTED)).map(({ Direction, Idea }) => ({ name: Direction, idea: Idea })),
    };
  }

  /** Tests in other processes write to the same file. What is already there is not entered again. */
  async enter(entry: RecordEntry): Promise<void> {
    await mkdir(this.pictures, { recursive: true });
    const unlock = await lock(`${this.file}.lock`);
    try {
      const tables = await this.open();
      const before = tables.text;
      this.addRows(tables, entry);
      if (entry.accepted) await this.writeScreens(atRest(entry.accepted));
      if (tables.text !== before) writeWhole(this.file, tables.text);
    } finally {
      await unlock();
    }
  }

  private addRows(tables: Tables, { report, accessibility, rejected, accepted }: RecordEntry): void {
    const { tier, model, score, version = NONE } = report;
    const shared = { Surface: this.surface, Model: oneLine(model), Date: new Date().toISOString().slice(0, 10) };
    const row = { ...shared, ...cellsOf(score), Version: version };
    const isOurs = ({ Surface, Model }: Row<'Surface' | 'Model'>): boolean =>
      Surface === row.Surface && Model === row.Model;

    // A spot check by the model that scored the baseline must not take the score's place.
    const isSameKind = (old: Row<'Surface' | 'Model' | 'Median'>): boolean =>
      isOurs(old) && (old.Median === NONE) === !score;
    if (accepted && tables.rows(BASELINES).find(isSameKind)?.Version !== version) {
      tables.put(BASELINES, row, isSameKind);
    }
    const rounds = this.own(tables.rows(ROUNDS));
    const last = rounds.findLast((old) => isOurs(old) && old.Tier === tier);
    if (last?.Version !== version) {
      const Round = String((Number(rounds.at(-1)?.Round) || rounds.length) + 1);
      tables.put(ROUNDS, { ...row, Round, Tier: tier, Verdict: verdictOf(report), Accessibility: accessibility });
    }
    for (const { name, idea, score } of rejected) {
      tables.put(REJECTED, { ...shared, Direction: name, Idea: idea, ...cellsOf(score) });
    }
  }

  private async open(): Promise<Tables> {
    const text = (await readIfThere(this.file))?.toString();
    if (!text?.trim()) return new Tables(heading(this.design));
    const format = text.match(MARK)?.[1];
    if (!format) throw new InputError(`${this.name} is not a design record in UTF-8. Move it, or restore it from git.`);
    if (Number(format) !== FORMAT) {
      throw new InputError(`${this.name} has format ${format}, and this version reads ${FORMAT}. Update the package.`);
    }
    if (/^<{7} /m.test(text)) throw new InputError(`${this.name} has a merge conflict. Resolve it first.`);
    return new Tables(text);
  }

  private own<Line extends Row<'Surface'>>(rows: Line[]): Line[] {
    return rows.filter(({ Surface }) => Surface === this.surface);
  }

  private scoreIn({ Model, Median, Spread }: Row<'Model' | 'Median' | 'Spread'>): CriticScore {
    if ([Median, Spread].every((cell) => /^\d+(\.\d+)?$/.test(cell))) {
      return { model: Model, median: Number(Median), spread: Number(Spread) };
    }
    throw new InputError(
      `${this.name}: the baseline of "${this.surface}" needs numbers such as 7.5. Mend or delete it.`,
    );
  }

  private screenFile(view: Screen['view']): string {
    return join(this.pictures, `${fileNameOf(this.surface)}-${view}.png`);
  }

  private async readScreen(view: Screen['view']): Promise<Screen[]> {
    const png = await readIfThere(this.screenFile(view));
    if (!png) return [];
    if (png.subarray(-PNG_END.length).equals(PNG_END)) return [{ view, png }];
    throw new InputError(`${this.screenFile(view)} is not a whole PNG. If Git LFS holds it, fetch it; else delete it.`);
  }

  private async writeScreens(screens: Screen[]): Promise<void> {
    for (const view of VIEWS) {
      const [file, png] = [this.screenFile(view), screens.find((screen) => screen.view === view)?.png];
      if (!png) await rm(file, { force: true });
      else if (!(await readIfThere(file))?.equals(png)) writeWhole(file, png);
    }
  }
}

function heading(design: string): string {
  return `<!-- design-gate record, format ${FORMAT} -->

# Design record: ${escapeMarkdown(design)}

The critic's opinions of pages built to this design. Scores run from 1 to 10, and are comparable only within one model.
Notes that you add around the tables are kept.
`;
}

function cellsOf(score?: CriticScore): Row<'Median' | 'Spread'> {
  return { Median: score?.median.toFixed(1) ?? NONE, Spread: score?.spread.toFixed(1) ?? NONE };
}

function verdictOf({ status, comparison, rules }: CriticReport): string {
  const judged = rules ? rules.kept + rules.broken : 0;
  return [status, comparison, judged > 0 && `${rules?.kept} of ${judged} rules kept`].filter(Boolean).join(', ');
}

async function readIfThere(file: string): Promise<Buffer | undefined> {
  return readFile(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return undefined;
    throw new InputError(`${file} can't be read: ${error.message}`);
  });
}
