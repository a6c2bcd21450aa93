import { stripVTControlCharacters } from 'node:util';
import { InputError } from '../model/errors.js';
import { type Child, startChild } from './child.js';
import type { Publish, Run } from './state.js';

const KEPT_CHARACTERS = 100_000;
const KEPT_RUNS = 20;

/** Shell commands in the folder. Several may run at once, such as a dev server and a build. */
export class Console {
  private readonly runs = new Map<number, { run: Run; child: Child }>();
  private count = 0;

  constructor(
    private readonly root: string,
    private readonly publish: Publish,
  ) {}

  run(command: string): void {
    this.makeRoom();
    const child = startChild(command, [], { cwd: this.root, shell: true });
    const run: Run = { id: ++this.count, command, output: '', isCut: false };
    const update = (fields: Partial<Run>): void => this.publish(`run/${run.id}`, Object.assign(run, fields));
    this.runs.set(run.id, { run, child });
    child.stdin.end();
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        const output = run.output + stripVTControlCharacters(text);
        update({ output: output.slice(-KEPT_CHARACTERS), isCut: run.isCut || output.length > KEPT_CHARACTERS });
      });
    }
    void child.ended.then((ending) => update({ ending }));
    update({});
  }

  async stop(id: number): Promise<void> {
    await this.runs.get(id)?.child.stop();
  }

  async close(): Promise<void> {
    await Promise.all([...this.runs.keys()].map((id) => this.stop(id)));
  }

  private makeRoom(): void {
    if (this.runs.size < KEPT_RUNS) return;
    const oldest = [...this.runs.values()].find(({ run }) => run.ending);
    if (!oldest) throw new InputError(`${KEPT_RUNS} commands are running. Stop one first.`);
    this.runs.delete(oldest.run.id);
    this.publish(`run/${oldest.run.id}`, null);
  }
}
