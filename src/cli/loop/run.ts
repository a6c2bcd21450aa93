import { InputError } from '../../model/errors.js';
import { resolveOptions } from '../../model/options.js';
import type { Check } from '../../refine/assertion.js';
import { driveLoop } from '../../refine/drive.js';
import { Loop, type LoopSetup } from '../../refine/loop.js';
import { isNested, mayRefine } from '../../refine/options.js';
import type { Outcome } from '../../refine/outcome.js';
import { onInterrupt } from '../../refine/processes/signals.js';
import { readCheckpoint } from '../../refine/records/checkpoint.js';
import { formatOutcome, formatProgress, type Progress } from '../../refine/records/progress.js';
import { formatCritic } from '../../report/critic.js';
import { tellGitHub } from '../../report/github.js';
import { formatSite } from '../../report/site.js';
import { formatResult } from '../../report/summary.js';
import { logSafe, paletteFor } from '../../report/text.js';
import { Pages } from '../../run/pages.js';
import { terminalHost, withCriticOption } from '../shared/critic.js';
import { EXIT_CODES, printJson } from '../shared/exit.js';
import { optionsOf } from '../shared/flags.js';
import { type PageFlags, siteJson, siteOf } from '../shared/page-flags.js';
import { StatusLine } from '../shared/status.js';
import { applyModes, type ModeFlags, polishGate, waitForPerson } from './modes.js';

export async function refinePage(
  target: string | undefined,
  { feedback, site: siteFlag, storybook, ...flags }: PageFlags,
  modes: ModeFlags,
): Promise<void> {
  const root = process.cwd();
  const output = flags.json ? process.stderr : process.stdout;
  const colors = paletteFor(output);
  const status = new StatusLine();
  const print = (text: string): void => status.print(logSafe(text), output);
  const onProgress = (progress: Progress): void => print(formatProgress(progress, colors));
  const atTerminal = Boolean(process.stdin.isTTY && output.isTTY);

  const { design, match, loop, files: guarded } = optionsOf(withCriticOption(flags));
  const site = siteOf(target, { site: siteFlag, storybook }, loop);
  const hasMany = Boolean(site || storybook);
  const options = { ...loop, site };
  const setup = { ...applyModes(modes, { match, loop: options }, atTerminal), root, guarded, onProgress };
  const checkpoint = options.resume ? readCheckpoint(root) : undefined;
  if (options.resume && !checkpoint) {
    throw new InputError('There is no paused loop to resume: .pdl/checkpoint.json is missing. Leave out --resume.');
  }
  const polishes = modes.iterate !== undefined;
  let gate = polishes ? checkpoint?.assertions[0]?.rounds[0]?.result.gate : undefined;
  const stopper = new AbortController();
  const critic = { host: terminalHost(status), isInLoop: mayRefine(options), signal: stopper.signal };
  const checkPages = async (pages: Pages): Promise<Check[]> => {
    const onProgress = (doing: string): void => status.busy(doing);
    if (polishes)
      gate ??= Math.min(
        ...(await pages.check({ screenshots: false, onProgress })).map(({ result }) => polishGate(result)),
      );
    return pages.check({ gate, critic, onProgress });
  };
  // An agent, a rebuild or a hook may take minutes and say nothing.
  const showWork = (): void => status.busy(mayRefine(options) ? 'Refining' : 'Writing the report');

  const stopListening = onInterrupt((exitCode) => stopper.abort(exitCode));
  try {
    const page = {
      open: () => {
        status.busy('Starting the browser');
        return Pages.open({ target, site, storybook, feedback, design, match });
      },
      check: (pages: Pages) => checkPages(pages).finally(showWork),
      print,
    };
    const run = (resume = setup.options.resume): Promise<Outcome | undefined> => {
      showWork();
      return runLoop({ ...setup, options: { ...setup.options, resume } }, page, stopper.signal).finally(() =>
        status.clear(),
      );
    };
    const describe = (outcome: Outcome): void => {
      const result = outcome.assertions[0]?.result;
      const hasGivenUp = outcome.forPerson || EXIT_CODES[outcome.state] === 1;
      if (result && hasMany && !flags.json) print(`\n${formatSite(outcome, colors)}`);
      else if (result && hasGivenUp && !flags.json)
        print(`\n${formatResult(result, resolveOptions(match).failOn, colors)}`);
      else if (result?.critic?.version && !flags.json) print(['', ...formatCritic(result.critic, colors)].join('\n'));
      print(`\n${formatOutcome(outcome, colors)}`);
    };
    let outcome = await run();
    while (outcome) {
      describe(outcome);
      if (!outcome.forPerson || !atTerminal || !(await waitForPerson(print, stopper.signal))) break;
      outcome = await run(true);
    }
    process.exitCode = stopper.signal.reason ?? EXIT_CODES[outcome?.state ?? 'ERROR'];
    if (!outcome) return;
    if (flags.json) printJson(toJson(outcome, hasMany));
    if (!isNested()) for (const line of tellGitHub(outcome, root)) output.write(`${line}\n`);
  } finally {
    stopListening();
  }
}

/** The loop starts before the design is read, because it puts back what a killed run left half edited. */
async function runLoop(
  setup: LoopSetup,
  page: { open(): Promise<Pages>; check(pages: Pages): Promise<Check[]>; print(text: string): void },
  signal: AbortSignal,
): Promise<Outcome | undefined> {
  let opening: Promise<Pages> | undefined;
  let pages: Pages | undefined;
  const loop = new Loop({ ...setup, onAgentEdit: (gaps, checks) => pages?.agentHasEdited(gaps, checks) });
  const close = (): Promise<void> | undefined => opening?.then((opened) => opened.close()).catch(() => {});
  const stop = (): void => void Promise.allSettled([loop.interrupt(), close()]);
  signal.addEventListener('abort', stop);
  try {
    const outcome = await driveLoop(loop, async () => {
      opening ??= page.open();
      pages = await opening;
      const checks = await page.check(pages);
      if (!loop.halted) await pages.begin();
      return { checks };
    });
    for (const note of (outcome && (await pages?.conclude(outcome))) ?? []) page.print(`\n${note}`);
    return outcome;
  } finally {
    signal.removeEventListener('abort', stop);
    await close();
  }
}

function toJson(outcome: Outcome, isSite: boolean): object {
  const { state, reason, next, forced, edited, notes, disputed = [], left = [], setAside = [], assertions } = outcome;
  const loop = { state, reason, next, forced, edited, notes, disputed, left, setAside };
  if (isSite) return { ...siteJson(outcome), loop };
  return { schema: 1, ...assertions[0]?.result, loop: { ...loop, rounds: assertions[0]?.scores } };
}
