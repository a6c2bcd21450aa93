import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { InputError } from '../../model/errors.js';
import { validate } from '../../model/validate.js';
import { exitOnInterrupt } from '../../refine/processes/signals.js';
import { paletteFor } from '../../report/text.js';
import { formatReview } from '../../review/format.js';
import { artifactOptionsSchema, type CallerFindings, callerFindingsSchema } from '../../review/options.js';
import { review } from '../../review/review.js';
import type { Status } from '../../review/rounds.js';
import { projectDesign } from '../../run/config.js';
import { launchSealed } from '../../run/launch.js';
import { WarmBrowser } from '../../run/warm-browser.js';
import { terminalHost, withCriticOption } from '../shared/critic.js';
import { EXIT_CODES, printJson } from '../shared/exit.js';
import { StatusLine } from '../shared/status.js';

export interface ReviewFlags {
  design?: string;
  critic?: unknown;
  findings?: string;
  reviewToken?: string;
  fontHosts?: string;
  disclose?: boolean;
  restart?: boolean;
  timeout?: number;
  json?: boolean;
}

const EXIT_CODE: Record<Status, number> = {
  shipped: EXIT_CODES.APPROVED,
  'shipped-with-disclosures': EXIT_CODES.APPROVED,
  continue: EXIT_CODES.FAILED,
  blocked: EXIT_CODES.BLOCKED,
};

export async function runReview(file: string, given: ReviewFlags): Promise<void> {
  const { json, critic, timeout, fontHosts, ...flags } = withCriticOption(given);
  const root = process.cwd();
  const hosts = fontHosts === 'none' ? [] : fontHosts?.split(',');
  const request = {
    ...flags,
    ...validate(artifactOptionsSchema, { critic, timeout, fontHosts: hosts }),
    file,
    design: flags.design ?? projectDesign(root),
    findings: flags.findings === undefined ? undefined : await readFindings(flags.findings),
  };
  exitOnInterrupt();
  const sealed = new WarmBrowser(launchSealed);
  const status = new StatusLine();
  status.busy(`Reviewing ${file}`);
  const bench = { root, host: terminalHost(status), browser: () => sealed.get() };
  const { result } = await review(request, bench).finally(() => {
    status.clear();
    return sealed.close();
  });

  if (json) printJson(result);
  else console.log(formatReview(result, paletteFor(process.stdout)));
  process.exitCode = EXIT_CODE[result.status];
}

async function readFindings(file: string): Promise<CallerFindings> {
  try {
    const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file));
    return callerFindingsSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new InputError(`--findings: ${file} must be UTF-8 JSON, a list of { "severity", "message" }.\n${cause}`);
  }
}
