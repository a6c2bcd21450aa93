// Kills loops with SIGKILL at random moments, lets the next loop recover, and compares every byte of the project.
// The loop, its journal and the agent's process are real. The "page" is a file that holds its own score, so that the
// kills land in edits and undos and not in a browser's start.
// Usage: npm run build && node scripts/kill-trial.mjs [runs] [seed]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';

const SELF = fileURLToPath(import.meta.url);
const MOVES = ['gain', 'lose', 'gain', 'cheat', 'gain'];
const GAINS = 3;
const MINE = { name: 'src/3.css', text: 'saved after the kill' };

/** The project after so many good rounds. Each rewrites every sheet, adds a file and deletes one. */
function filesAt(step, score = 3 + 2 * step) {
  const sheets = Array.from({ length: 8 }, (_, index) => [`src/${index}.css`, `${index} ${step}\n`.repeat(20_000)]);
  const own = {
    'src/score': String(score),
    [`src/only-${step}.css`]: 'new',
    'DESIGN.md': 'design',
    'notes.txt': 'mine',
  };
  return { ...own, ...Object.fromEntries(sheets) };
}

async function agent() {
  fs.appendFileSync('agents.log', `${process.pid}\n`);
  const move = MOVES[agentsOf('.').length - 1];
  const step = (Number(fs.readFileSync('src/score')) - 3) / 2;
  const files = move === 'gain' ? filesAt(step + 1) : filesAt(99, move === 'lose' ? 1 : 10);
  fs.rmSync(`src/only-${step}.css`);
  for (const [name, text] of Object.entries(files)) {
    if (!name.startsWith('src/') && move !== 'cheat') continue;
    fs.writeFileSync(name, text.slice(0, text.length / 2));
    await sleep(10);
    if (name.startsWith('src/')) fs.appendFileSync(name, text.slice(text.length / 2));
  }
}

async function openLoop(root) {
  const { Loop } = await import('../dist/refine/loop.js');
  const implementer = { command: [process.execPath, SELF, 'agent'] };
  return new Loop({ root, options: { implementer, editable: ['src'], ci: true }, onProgress() {} });
}

async function loop() {
  const [{ driveLoop }] = await Promise.all([import('../dist/refine/drive.js'), import('../dist/refine/loop.js')]);
  console.log('ready');
  await driveLoop(await openLoop(process.cwd()), async () => {
    await sleep(40);
    const score = Number(fs.readFileSync('src/score'));
    const result = { schema: 1, pass: score >= 9, score, gate: 9, tier: 'ITERATE', criteria: {}, widths: [] };
    Object.assign(result, { gaps: [], unchecked: [], components: [] });
    for (const name of ['colors', 'typography', 'layout', 'components', 'motion', 'responsive'])
      result.criteria[name] = { score, weight: 1 / 6 };
    return { key: 'page', title: 'page', url: '', result, failOn: 'blocker', design: { files: [], tokens: [] } };
  });
}

function agentsOf(root) {
  const log = join(root, 'agents.log');
  return fs.existsSync(log) ? fs.readFileSync(log, 'utf8').split('\n').filter(Boolean).map(Number) : [];
}

function filesIn(root) {
  const names = fs.readdirSync(root, { recursive: true }).filter((name) => !/^(\.pdl|agents\.log|src$)/.test(name));
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(join(root, name), 'utf8')]));
}

/** Without `killAfter`, the loop runs to its end. */
async function runOnce(killAfter, editsAfterwards) {
  const { isRunning } = await import('../dist/refine/processes/watchdog.js');
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'design-gate-kill-')));
  for (const [name, text] of Object.entries(filesAt(0))) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.writeFileSync(join(root, name), text);
  }
  const child = spawn(process.execPath, [SELF, 'loop'], { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] });
  const exit = once(child, 'exit');
  await Promise.race([once(child.stdout, 'data'), exit]);
  const startedAt = Date.now();
  const timer = killAfter === undefined ? undefined : setTimeout(() => child.kill('SIGKILL'), killAfter);
  const [, signal] = await exit;
  const lasted = Date.now() - startedAt;
  clearTimeout(timer);

  await sleep(editsAfterwards ? 1000 : 0);
  const stepOf = (files, mine) =>
    Array.from({ length: GAINS + 1 }, (_, step) => ({ ...filesAt(step), ...mine })).findIndex((whole) =>
      isDeepStrictEqual(files, whole),
    );
  const wasWhole = !editsAfterwards ? undefined : stepOf(filesIn(root)) >= 0;
  if (editsAfterwards) fs.writeFileSync(join(root, MINE.name), MINE.text);
  let next = await openLoop(root);
  // A kill in the instant of taking the lock leaves one that has to lapse.
  for (let tries = 0; next.refusal && tries < 15; tries++) next = await sleep(1000).then(() => openLoop(root));
  await next.finish();

  const step = stepOf(filesIn(root), editsAfterwards && { [MINE.name]: MINE.text });
  const agents = agentsOf(root);
  // Once an agent starts, the good rounds before it have been checked and must stand.
  const earned = MOVES.slice(0, Math.max(0, agents.length - 1)).filter((move) => move === 'gain').length;
  const fault =
    next.refusal?.reason ??
    (step < 0 ? 'a file is lost or half written' : step < earned ? 'a checked round is lost' : undefined) ??
    (agents.some(isRunning) ? 'the agent is still running' : undefined);
  if (fault) console.log(`Killed after ${killAfter} ms: ${fault}. See ${root}`);
  else fs.rmSync(root, { recursive: true });
  return { killed: signal === 'SIGKILL', lasted, fault, step, wasWhole };
}

async function trial(runs, seed) {
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const whole = await runOnce();
  if (whole.step !== GAINS) throw new Error('A loop that was not killed did not reach its gate.');
  let span = whole.lasted;
  const results = [];
  while (results.length < runs) {
    const result = await runOnce(Math.floor(random() * span), results.length % 2 === 1);
    if (result.killed || result.fault) results.push(result);
    else span = result.lasted;
  }
  const count = (test) => results.filter(test).length;
  const kept = Array.from({ length: GAINS + 1 }, (_, step) => `${step}: ${count((one) => one.step === step)}`);
  const edited = count(({ wasWhole }) => wasWhole !== undefined);
  console.log(`${runs} runs killed. Runs by good rounds kept: ${kept.join(', ')}.`);
  console.log(
    `${edited} had a file saved after the kill; ${count(({ wasWhole }) => wasWhole === false)} of those were in mid-edit.`,
  );
  console.log(`${count(({ fault }) => fault)} with a file lost or half written, or an agent left running.`);
  process.exitCode = count(({ fault }) => fault) > 0 ? 1 : 0;
}

const [first = '50', seed = '123456789'] = process.argv.slice(2);
await (first === 'agent' ? agent() : first === 'loop' ? loop() : trial(Number(first), Number(seed)));
