import { basename } from 'node:path';
import type { Facts } from './detect.js';

export interface Choices {
  /** A URL or an HTML file. Absent where the project's own config has the address. */
  page?: string;
  server?: string;
  /** A design system to copy, or a file to use where it is. */
  design: string;
  implementer?: string;
  editable?: string[];
  workflow: boolean;
  install: boolean;
}

const OWN_BROWSER = 'launchOptions: { executablePath: process.env.DESIGN_GATE_BROWSER || undefined },';

export function isUrl(page: string): boolean {
  return /^https?:\/\//i.test(page);
}

/** A new config, or one that builds on the project's own. */
export function configCode({ config, ending }: Facts, choices: Choices, selection: string[]): string {
  const { page, server } = choices;
  const url = page && isUrl(page) ? new URL(page) : undefined;
  const base = config && `./${basename(config.file)}`.replace(/\.ts$/, '');
  const browser = config ? OWN_BROWSER.replace(' },', ', ...base.use?.launchOptions },') : OWN_BROWSER;
  const settings = [
    ...(config
      ? ['...base,', '// One Chromium is enough: each check covers eight widths.', 'projects: undefined,']
      : []),
    ...selection,
    // A check may take 30 s on a busy machine, and a failed one is followed by screenshots.
    `timeout: ${config ? 'base.timeout ?? ' : ''}60_000,`,
    'use: {',
    ...indent([...(config ? ['...base.use,'] : []), ...(url ? [`baseURL: ${quote(url.origin)},`] : []), browser]),
    '},',
    ...(url && server
      ? [
          'webServer: {',
          ...indent([
            `command: ${quote(server)},`,
            `url: ${quote(url.href)},`,
            'reuseExistingServer: !process.env.CI,',
          ]),
          '},',
        ]
      : []),
  ];
  return lines([
    importLine(ending, '{ defineConfig }', '@playwright/test'),
    importLine(ending, '{ withDesignGate }', 'playwright-design-gate'),
    ...(base ? [importLine(ending, 'base', base)] : []),
    '',
    'const config = defineConfig({',
    ...indent(settings),
    '});',
    '',
    `${ending === '.cjs' ? 'module.exports =' : 'export default'} withDesignGate(config);`,
  ]);
}

export function gateConfigCode({ config }: Facts, { implementer, editable = [] }: Choices, design: string): string {
  const loop = implementer
    ? [`implementer: ${quote(implementer)},`, `editable: [${editable.map(quote).join(', ')}],`]
    : ['// To have wrong values rewritten when a test fails:', "// implementer: 'tokens',", "// editable: ['src/**'],"];
  // Design tests that pass today must not start to fail because init ran again.
  const failOn = `${config?.isGated ? '// ' : ''}failOn: 'major',`;
  return lines([
    "import type { Config } from 'playwright-design-gate';",
    '',
    'export default {',
    ...indent([`design: ${quote(design)},`, 'gate: 9,', failOn, ...loop]),
    '} satisfies Config;',
  ]);
}

/** `file` is the HTML file relative to the spec, for a page that no server serves. */
export function specCode(
  ending: string,
  design: string | undefined,
  page: { path: string } | { file: string },
): string {
  const visit =
    'path' in page
      ? `await page.goto(${quote(page.path)}, { waitUntil: 'networkidle' });`
      : `await page.goto(new URL(${quote(page.file)}, pathToFileURL(test.info().file)).href);`;
  return lines([
    ...('file' in page ? [importLine(ending, '{ pathToFileURL }', 'node:url')] : []),
    importLine(ending, '{ expect, test }', 'playwright-design-gate'),
    '',
    "test('the home page matches its design', async ({ page }) => {",
    ...indent([visit, `await expect(page).toMatchDesign(${design ? quote(design) : ''});`]),
    '});',
  ]);
}

export function quote(text: string): string {
  return `'${JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|'/g, (piece) => ({ '\\"': '"', "'": "\\'" })[piece] ?? piece)}'`;
}

function importLine(ending: string, names: string, from: string): string {
  return ending === '.cjs' ? `const ${names} = require(${quote(from)});` : `import ${names} from ${quote(from)};`;
}

function indent(rows: string[]): string[] {
  return rows.map((row) => `  ${row}`);
}

function lines(rows: string[]): string {
  return `${rows.join('\n')}\n`;
}
