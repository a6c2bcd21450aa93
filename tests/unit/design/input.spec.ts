import { expect } from '@playwright/test';
import fc from 'fast-check';
import { loadDesign, loadDesignFrom } from '../../../src/design/load.js';
import { InputError } from '../../../src/model/errors.js';
import { test } from '../../support/folder.js';
import { COMPLETE, frontMatter, read } from './read.js';

const withoutPlaces = (design: object): unknown =>
  JSON.parse(JSON.stringify(design, (key, value) => (/^(source|quote|mentions)$/.test(key) ? undefined : value)));

const SPELLINGS: Record<string, string> = {
  'CRLF and a BOM': `\ufeff${COMPLETE.replaceAll('\n', '\r\n')}`,
  'a title above the front matter': `\n# Our design\n\n${COMPLETE}`,
  'blank lines': COMPLETE.replaceAll('\n', '\n\n'),
  'letter case': COMPLETE.replace(/#[0-9a-f]{6}|^## .*|^[a-z]+:$|px\b/gm, (text) => text.toUpperCase()),
  'no-break spaces': COMPLETE.replaceAll(': ', ':\u00a0'),
  'a code fence around it': `\`\`\`markdown\n${COMPLETE}\`\`\``,
  tabs: COMPLETE.replace(/^( {2})+/gm, (indent) => '\t'.repeat(indent.length / 2)),
  'unquoted values': COMPLETE.replace(/"(#\w+|\{[\w.-]+\})"/g, '$1'),
};
for (const [spelling, text] of Object.entries(SPELLINGS)) {
  test(`no change from ${spelling}`, async () => {
    expect(withoutPlaces(await read(text))).toEqual(withoutPlaces(await read(COMPLETE)));
  });
}

test('a file that is no design is refused with its name and the cause', async ({ folder }) => {
  folder.write({
    'empty.md': ' \n',
    'docs/notes.md': '# Notes\n\nShip on Friday.\n',
    'large.md': 'a'.repeat(2 * 1024 * 1024 + 1),
    'wide.md': Buffer.from(`\ufeff${COMPLETE}`, 'utf16le'),
    'broken.css': ':root {\n  --ink: #111;\n',
  });
  const causes = {
    'gone.md': 'gone.md does not exist',
    'empty.md': 'empty.md is empty',
    docs: 'docs is a folder',
    'docs/notes.md': 'docs/notes.md has nothing to check',
    'large.md': 'large.md is over 2 MB',
    'wide.md': 'wide.md is not UTF-8',
    'broken.css': 'broken.css:1: invalid CSS',
  };
  for (const [source, cause] of Object.entries(causes)) {
    const error = await loadDesignFrom(source, folder.root).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect((error as Error).message).toContain(cause);
  }
});

test('a value that cannot be read is a warning with its line', async () => {
  const { warnings } = await frontMatter(
    'colors:\n  ink: "#111111"\n  a: "#12345"\n  b: blurple\n  c:\nspacing:\n  sm: roomy',
    '## Colors\n- Sea: rgb(1, 2)',
  );
  expect(warnings.map(({ source }) => source?.line)).toEqual([4, 5, 6, 8, 11]);
});

test('front matter that has lost its indentation says so', async () => {
  const { warnings } = await frontMatter('colors:\nink: "#111111"');
  expect(warnings).toMatchObject([{ message: expect.stringContaining('Indent'), source: { line: 2 } }]);
});

test('decomposed accents are composed', async () => {
  const { tokens } = await frontMatter('typography:\n  body: { fontFamily: So\u0308hne }');
  expect(tokens).toMatchObject([{ value: 'S\u00f6hne' }]);
});

test('a reference cycle is named', async () => {
  const { warnings } = await frontMatter('colors:\n  ink: "#111111"\n  a: "{colors.b}"\n  b: "{colors.a}"');
  expect(warnings.map(({ message }) => message)).toEqual(['References form a cycle: a → b → a.']);
});

test('an alias bomb is refused, and an ordinary alias is read', async () => {
  const levels = Array.from(
    { length: 12 },
    (_, level) => `l${level + 1}: &l${level + 1} [${Array(9).fill(`*l${level}`)}]`,
  );
  await expect(frontMatter(`l0: &l0 [a, b]\n${levels.join('\n')}`)).rejects.toThrow('aliases');
  const { tokens } = await frontMatter('colors:\n  ink: &ink "#111111"\n  link: *ink');
  expect(tokens.map(({ name }) => name)).toEqual(['ink', 'link']);
});

test('a changed file is read again, and a caller cannot spoil the next reading', async ({ folder }) => {
  folder.write({ 'DESIGN.md': '- Ink: #111111' });
  (await loadDesignFrom('DESIGN.md', folder.root)).tokens.length = 0;
  expect((await loadDesignFrom('DESIGN.md', folder.root)).tokens).toHaveLength(1);
  folder.write({ 'DESIGN.md': '- Ink: #222222' });
  expect((await loadDesignFrom('DESIGN.md', folder.root)).tokens).toMatchObject([
    { value: '#222222', source: { file: 'DESIGN.md' } },
  ]);
});

const GROWING: Record<string, (count: number) => string> = {
  'a list': (count) => Array.from({ length: count }, (_, index) => `- Tone ${index}: #${100000 + index}`).join('\n'),
  'one line': (count) => 'never #123456, 4px (a '.repeat(count),
  'open marks': (count) => '[*`{(<!- '.repeat(count * 2),
};
for (const [shape, make] of Object.entries(GROWING)) {
  test(`time is linear in the size of ${shape}`, async () => {
    const cost = async (count: number): Promise<number> => {
      const before = process.cpuUsage();
      await read(`## Colors\n- Ink: #111111\n\n${make(count)}`).catch(() => undefined);
      return process.cpuUsage(before).user;
    };
    const small = await cost(125);
    expect(await cost(1000)).toBeLessThan(Math.max(small, 10_000) * 24);
  });
}

test('any text ends in a design or in our own error', async () => {
  const pieces = [
    ...COMPLETE.split(/(?<=[\s:])/),
    '```css\n',
    '```',
    '|',
    '\t',
    '&a ',
    '*a',
    '<<: ',
    '__proto__',
    'constructor',
    'var(--a)',
    'color-mix(',
    '$value: ',
    '{"',
    '? ',
    '- ',
  ];
  const shuffled = fc
    .array(
      fc.oneof(
        { weight: 9, arbitrary: fc.constantFrom(...pieces) },
        { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
      ),
      { maxLength: 60, size: 'max' },
    )
    .map((list) => list.join(''));
  const damaged = fc
    .tuple(fc.nat(COMPLETE.length), fc.nat(40), shuffled)
    .map(([at, cut, text]) => COMPLETE.slice(0, at) + text.slice(0, 30) + COMPLETE.slice(at + cut));
  const texts = fc.oneof(
    shuffled,
    damaged,
    shuffled.map((text) => `---\ncolors:\n  ${text}\n---`),
  );
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const outcome = await loadDesign(`${text}\n`).catch((error: unknown) => error);
      if (outcome instanceof Error) expect(outcome, outcome.stack).toBeInstanceOf(InputError);
      else expect(JSON.stringify(outcome)).not.toMatch(/"value":"(|[^"]*(NaN|undefined)[^"]*)"|"line":(null|0)/);
    }),
    { seed: 7, numRuns: 100 },
  );
});
