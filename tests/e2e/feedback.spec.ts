import { expect } from '@playwright/test';
import { CSS, SITE } from '../support/bakery.js';
import { cli } from '../support/child.js';
import { test } from '../support/folder.js';

const FILE = '.moat/moat-tasks-detail.json';
const PAGE = ['index.html', '--widths', '1280', '--feedback', 'drawbridge'];
const LOOP = ['loop', ...PAGE, '--editable', 'index.html', '--editable', 'app.css', '--command', 'node agent.cjs'];

const task = (id: string, selector: string, comment: string) => ({
  id,
  title: id,
  comment,
  selector,
  status: 'to do',
  timestamp: 1,
});
const TASKS = [
  task('drop', 'main > p.md:flex', 'Take this line out'),
  task('title', 'header > h1', 'Say "Bread at six"'),
  task('other', '#basket', 'On another page'),
];

const agent = (edits: string): string => `const fs = require('fs');
  const edit = (file, from, to) => fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(from, to));
  ${edits}`;

test('annotations come first, and are done only when each is addressed and the page approved @slow', async ({
  folder,
}) => {
  const statuses = (): string[] => JSON.parse(folder.read(FILE)).map(({ status }: { status: string }) => status);
  folder.write({
    ...SITE,
    'index.html': SITE['index.html'].replace('<p>', '<p class="md:flex">').replace(' at seven', '<br>at seven'),
    [FILE]: JSON.stringify(TASKS),
    'agent.cjs': agent(`edit('index.html', /<p .*<\\/p>/, ''); edit('app.css', '#1d4ed8', '#7c2d12');`),
  });

  const partly = await cli(folder, [...LOOP, '--rounds', '1']);
  expect(partly.exitCode, partly.all).toBe(1);
  expect(folder.read('.pdl/round-1/gaps.md')).toMatch(/^.*Take this line out\n.*Bread at six"\n.*#1d4ed8 → #7c2d12/);
  expect(folder.read('.pdl/round-1/prompt.md')).toMatch(
    /→ Say "Bread at six".*\n.*id: annotation\/title\n.*header > h1/,
  );
  expect(folder.read('.pdl/round-1/gaps.md')).toContain('"Bread at seven"');
  expect(partly.stdout).toContain('no checked page: "On another page"');
  expect([folder.read('app.css'), statuses()]).toEqual([CSS, ['doing', 'doing', 'to do']]);

  // Someone annotates while the agent works.
  const added = JSON.stringify(`,${JSON.stringify(task('late', 'button', 'Later'))}]`);
  folder.write({ 'agent.cjs': agent(`edit('index.html', 'seven', 'six'); edit('${FILE}', /\\]$/, ${added});`) });
  const rest = await cli(folder, LOOP);
  expect([rest.exitCode, rest.stdout]).toEqual([0, expect.stringContaining('Moved 2 annotations to done')]);
  expect(statuses()).toEqual(['done', 'done', 'to do', 'to do']);

  const reported = await cli(folder, ['check', ...PAGE, '--fail-on', 'score', '--json']);
  expect(JSON.parse(reported.stdout)).toMatchObject({
    pass: false,
    score: 10,
    gaps: [{ id: 'annotation/late', target: 'Later', occurrences: [{ selector: 'button' }] }],
  });
  expect(statuses()[3]).toBe('to do');
});
