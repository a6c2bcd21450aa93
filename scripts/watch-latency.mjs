// Times `design-gate watch` on a scratch copy of examples/landing, from a save to the verdict's arrival through a pipe.
// Usage, after a build: node scripts/watch-latency.mjs [saves]. Exits 1 if the median is over the limit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const LIMIT_MS = 1500;
const PAUSE_BETWEEN_SAVES_MS = 1500;
const saves = Number(process.argv[2] ?? 10);

const repository = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'design-gate-latency-'));
cpSync(join(repository, 'examples/landing'), scratch, { recursive: true });

const command = [join(repository, 'dist/cli/main.js'), 'watch', 'index.html', '--json'];
const watch = spawn(process.execPath, command, { cwd: scratch, stdio: ['ignore', 'pipe', 'inherit'] });
const exited = once(watch, 'exit');
const lines = createInterface(watch.stdout)[Symbol.asyncIterator]();

async function nextVerdict() {
  for (let line = await lines.next(); !line.done; line = await lines.next()) {
    const event = JSON.parse(line.value);
    if (event.type === 'error') throw new Error(event.message);
    if (event.type === 'verdict') return event;
  }
  throw new Error('Watch mode ended.');
}

/** Each save differs from the last, in a way that the verdict has to show. */
async function measure(file, edit) {
  const original = readFileSync(join(scratch, file), 'utf8');
  const times = [];
  for (let save = 0; save < saves; save++) {
    await sleep(PAUSE_BETWEEN_SAVES_MS);
    const savedAt = performance.now();
    writeFileSync(join(scratch, file), save % 2 ? original : edit(original));
    const { opened, closed, milliseconds } = await nextVerdict();
    if (opened.length + closed.length === 0) throw new Error(`The verdict did not show the edit to ${file}.`);
    times.push({ total: performance.now() - savedAt, check: milliseconds });
  }
  const sorted = (key) => times.map((time) => Math.round(time[key])).sort((a, b) => a - b);
  const median = (key) => sorted(key)[times.length >> 1];
  const spread = `${sorted('total')[0]} to ${sorted('total').at(-1)}`;
  console.log(
    `${file.padEnd(10)}  median ${median('total')} ms (${spread}), of which loading and checking ${median('check')} ms`,
  );
  return median('total');
}

try {
  console.log(`${saves} saves each; ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0].toFixed(1)}`);
  await nextVerdict();
  const medians = [
    await measure('styles.css', (css) => `${css}\nh1 { color: #ff00ff !important; }\n`),
    await measure('DESIGN.md', (design) => design.replace(/(canvas: ["']?)#\w{6}/, '$1#d0e0ff')),
  ];
  process.exitCode = Math.max(...medians) < LIMIT_MS ? 0 : 1;
  console.log(`${process.exitCode ? 'Over' : 'Under'} the limit of ${LIMIT_MS} ms.`);
} finally {
  watch.kill();
  await exited;
  rmSync(scratch, { recursive: true, force: true });
}
