import type { Command } from 'commander';
import { counted, paletteFor, plain, plainLines } from '../../report/text.js';
import { EXIT_CODES, printJson } from '../shared/exit.js';
import { addLoopFlags, type Flags, readFlags } from '../shared/flags.js';
import { withStatus } from '../shared/status.js';
import type { Diagnosis, DoctorFlags } from './checks.js';

const INDENT = ' '.repeat(19);

export function addDoctorCommand(program: Command): void {
  const command = program
    .command('doctor')
    .description('check the set-up, and say how to fix what is wrong')
    .argument('[url|file]', 'a page for the smoke check (default: a built-in page)')
    .option(
      '--design <file>',
      "a DESIGN.md or a design system's name (default: the config's, else the nearest DESIGN.md)",
    )
    .option('--config <file>', 'the Playwright config (default: the nearest)')
    .option('--json', 'print the findings as JSON');
  addLoopFlags(command).action(async (page: string | undefined, { config, ...flags }: Flags & { config?: string }) => {
    await examine(
      { page, config, design: flags.design || undefined, loop: readFlags(flags).loop },
      flags.json === true,
    );
  });
}

async function examine(flags: DoctorFlags, json: boolean): Promise<void> {
  const { Doctor } = await import('./checks.js');
  const findings: (Diagnosis & { check: string })[] = [];
  for (const [check, run] of Object.entries(new Doctor(process.cwd(), flags).checks)) {
    const diagnosis = await withStatus(`Checking: ${check}`, run());
    findings.push({ check, ...diagnosis });
    if (!json) console.log(formatDiagnosis(check, diagnosis));
  }
  const failed = findings.filter(({ status }) => status === 'fail').length;
  if (json) printJson({ schema: 1, ok: failed === 0, findings });
  else console.log(failed > 0 ? `\n${counted(failed, 'check')} failed.` : '\nReady.');
  process.exitCode = failed > 0 ? EXIT_CODES.BLOCKED : 0;
}

function formatDiagnosis(check: string, { status, message, mend }: Diagnosis): string {
  const colors = paletteFor(process.stdout);
  const tint = { ok: colors.green, warn: colors.yellow, fail: colors.red, skip: colors.dim }[status];
  return [
    `${tint(status.padEnd(4))}  ${colors.bold(check.padEnd(11))}  ${plainLines(message).replaceAll('\n', `\n${INDENT}`)}`,
    ...(mend ? [`${INDENT}${colors.cyan('→')} ${plain(mend, 400)}`] : []),
  ].join('\n');
}
