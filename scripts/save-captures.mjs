// Opens each case of tests/browser/verdicts in the browser, and saves its capture for the tests to judge without one.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, constants } from 'node:zlib';

const FILE = 'tests/fixtures/captures.br';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const folder = mkdtempSync(join(tmpdir(), 'design-gate-captures-'));
try {
  const command = [
    'node_modules/@playwright/test/cli.js',
    'test',
    'verdicts',
    '--grep',
    '@save',
    ...process.argv.slice(2),
  ];
  execFileSync(process.execPath, command, { stdio: 'inherit', env: { ...process.env, SAVE_CAPTURES_TO: folder } });
  const names = readdirSync(folder).sort();
  const text = names.map((name) => readFileSync(join(folder, name), 'utf8')).join('\n');
  // The captures are nearly alike, so a window that spans them all makes each cost little more than its difference.
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 9 };
  const bytes = brotliCompressSync(text, { params });
  writeFileSync(FILE, bytes);
  console.log(`Saved ${names.length} captures in ${FILE} (${Math.ceil(bytes.length / 1000)} kB).`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
