import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@playwright/test';
import Slugger from 'github-slugger';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { toString as textOf } from 'mdast-util-to-string';
import { gfm } from 'micromark-extension-gfm';
import { globSync } from 'tinyglobby';
import { visit } from 'unist-util-visit';
import { REPOSITORY } from '../support/child.js';

const PAGES = globSync(['README.md', 'docs/**/*.md', 'examples/*/README.md'], { cwd: REPOSITORY, absolute: true });

function read(page: string): { anchors: string[]; links: { file: string; anchor: string; url: string }[] } {
  const tree = fromMarkdown(readFileSync(page), { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  const slugger = new Slugger();
  const anchors: string[] = [];
  const urls: string[] = [];
  visit(tree, (node) => {
    if (node.type === 'heading') anchors.push(slugger.slug(textOf(node)));
    if ('url' in node && !URL.canParse(node.url)) urls.push(node.url);
  });
  const links = urls.map((url) => {
    const [path, anchor = ''] = url.split('#');
    return { file: path ? join(dirname(page), path) : join(page), anchor, url };
  });
  return { anchors, links };
}

const MANUAL = new Map(PAGES.map((page) => [join(page), read(page)]));

test('each link in the manual leads to a file, and to a heading in it', () => {
  const broken = [...MANUAL].flatMap(([page, { links }]) =>
    links
      .filter(({ file, anchor }) => !existsSync(file) || (anchor && !MANUAL.get(file)?.anchors.includes(anchor)))
      .map(({ url }) => `${page}: ${url}`),
  );
  expect(broken).toEqual([]);
});

test('each page under docs can be reached from the README', () => {
  const reached = new Set([join(REPOSITORY, 'README.md')]);
  for (const page of reached) for (const { file } of MANUAL.get(page)?.links ?? []) reached.add(file);
  const docs = [...MANUAL.keys()].filter((page) => page.startsWith(join(REPOSITORY, 'docs')));
  expect(docs.length).toBeGreaterThan(10);
  expect(docs.filter((page) => !reached.has(page))).toEqual([]);
});
