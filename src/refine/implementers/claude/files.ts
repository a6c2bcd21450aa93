import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../../model/errors.js';
import { writeWhole } from '../../../model/write.js';
import { matcherOf } from '../../workspace/globs.js';
import type { Project } from '../../workspace/project.js';
import { isSecret, realPathIn } from '../../workspace/secrets.js';

const MAX_BYTES = 2_000_000;

/** The project as a model may see and change it. Paths are relative to the root, and a refusal is an InputError. */
export class VisibleFiles {
  private visible?: Set<string>;

  constructor(
    private readonly project: Project,
    private readonly beforeWrite?: (file: string) => void,
  ) {}

  /** The glob only filters the project's own list, so it can lead nowhere else. */
  list(glob?: string): string[] {
    const { project } = this;
    const matches = glob ? matcherOf([glob]) : undefined;
    const files = [...this.visibleFiles()].filter((file) => matches?.(project.name(file)) ?? project.isEditable(file));
    return files.map((file) => project.name(file)).sort();
  }

  read(path: string): string {
    const file = this.locate(path);
    if (!this.visibleFiles().has(file)) throw new InputError(`${path} is not a source file of the project.`);
    if (statSync(file).size > MAX_BYTES) throw new InputError(`${path} is over ${MAX_BYTES / 1e6} MB.`);
    const bytes = readFileSync(file);
    // Writing such a file back would change bytes that the edit never touched.
    if (!isUtf8(bytes) || bytes.includes(0)) throw new InputError(`${path} is not UTF-8 text.`);
    return bytes.toString();
  }

  tryRead(path: string): string | undefined {
    try {
      return this.read(path);
    } catch {
      return undefined;
    }
  }

  write(path: string, text: string): void {
    const file = this.locate(path);
    if (!this.project.isEditable(file)) throw new InputError(`${path} is not editable.`);
    if (existsSync(file) && readFileSync(file, 'utf8') === text) return;
    this.beforeWrite?.(file);
    writeWhole(file, text);
    this.visibleFiles().add(file);
  }

  create(path: string, text: string): void {
    const stats = lstatSync(this.locate(path), { throwIfNoEntry: false });
    if (stats && (stats.size > 0 || !stats.isFile())) throw new InputError(`${path} exists, so "old" can't be empty.`);
    this.write(path, text);
  }

  private locate(path: string): string {
    const file = realPathIn(this.project, path);
    if (!file) throw new InputError(`${path} is outside the project.`);
    const names = [file, resolve(this.project.root, path)].map((one) => this.project.name(one));
    if (names.some(isSecret)) throw new InputError(`${path} may hold secrets.`);
    return file;
  }

  /** What git ignores is private or generated, unless `editable` names it. */
  private visibleFiles(): Set<string> {
    if (this.visible) return this.visible;
    const { project } = this;
    const found = project.find(['**']);
    const ignored = new Set(project.git.ignoredAmong(found));
    const files = [...found.filter((file) => !ignored.has(file)), ...project.editableFiles()];
    this.visible = new Set(files.filter((file) => !isSecret(project.name(file))));
    return this.visible;
  }
}
