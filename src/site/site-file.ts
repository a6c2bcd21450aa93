import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ListItem, Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { toString as textOf } from 'mdast-util-to-string';
import { openFile } from '../design/file.js';
import { isOnServer } from '../model/address.js';
import { InputError } from '../model/errors.js';
import { writeWhole } from '../model/write.js';

export interface SitePage {
  /** As it is written: a file, a path or a URL. */
  address: string;
  line: number;
}

export interface SharedPart {
  name: string;
  selector?: string;
  /** The addresses of the pages on which it may differ or be missing. */
  except: string[];
  line: number;
}

export interface Site {
  path: string;
  /** For messages. */
  name: string;
  baseUrl?: string;
  pages: SitePage[];
  /** Undefined if the file has no such section. */
  shared?: SharedPart[];
}

const MOST_PAGES = 500;
const PAGES = /\b(pages|site ?map|routes|screens)\b/i;
const SHARED = /^\W*(\d\W+)?(shared|common|global)\b(?!.*\bpages$)|\bshared (parts|components|elements)\b/i;
const PATH = /^(\.{0,2}\/.*|.+\/|.+\.html?([?#]\S*)?)$/i;
const SOURCE_FILE = /^[\w@./-]+\.(html?|[jt]sx?|vue|svelte|astro|php|erb|njk|liquid)$/;
const BASE_URL = /^\W*base(?: url)?\W+((?:https?:\/\/|localhost\b|127\.0\.0\.1\b)[^\s<>`*)\]]*)/im;
const BULLET = /^((?:\xef\xbb\xbf)?\s*(?:[-*+]|\d+[.)])[ \t]+)(\[[ xX]?\][ \t]*(?!\())?/;
const EXAMPLE = 'such as "- [ ] about.html" or "- [ ] /about"';

export async function readSite(file: string | true, root: string): Promise<Site> {
  const path = resolve(root, file === true ? 'SITE.md' : file);
  const { name, text } = await openFile(path, root);
  const sections = sectionsOf(fromMarkdown(text).children);
  const itemsUnder = (fits: (titles: string[]) => boolean): ListItem[] =>
    sections.flatMap(({ titles, items }) => (fits(titles) ? items : []));
  const isShared = (titles: string[]): boolean => titles.some((title) => SHARED.test(title));
  const titled = itemsUnder((titles) => !isShared(titles) && titles.some((title) => PAGES.test(title)));
  const listed = (titled.length > 0 ? titled : itemsUnder((titles) => !isShared(titles))).filter(
    (item) => !BASE_URL.test(textOf(item)),
  );

  const pages = listed.flatMap((item) => pagesIn(item, name));
  if (pages.length === 0) throw new InputError(`${name} lists no page. Under "## Pages", add lines ${EXAMPLE}.`);
  if (pages.length > MOST_PAGES) throw new InputError(`${name} lists over ${MOST_PAGES} pages, which is the limit.`);
  const shared = sections.some(({ titles }) => isShared(titles)) ? itemsUnder(isShared).map(partOf) : undefined;
  for (const { except, line } of shared ?? []) {
    const unknown = except.find((address) => !pages.some((page) => page.address === address));
    if (unknown) throw new InputError(`${name}:${line}: "${unknown}" is not among the pages. Write it as it is there.`);
  }
  return { path, name, baseUrl: BASE_URL.exec(text)?.[1], pages, shared };
}

/** Ticks the pages that are approved and unticks those that aren't. Every other byte stays. */
export async function tickPages({ path }: Site, approved: Map<string, boolean>, root: string): Promise<void> {
  // The file may have been edited since the run began.
  const { pages } = await readSite(path, root);
  // Latin-1 gives each byte back as it was.
  const before = readFileSync(path, 'latin1');
  const lines = before.split(/(?<=\n|\r(?!\n))/);
  for (const { address, line } of pages) {
    const isApproved = approved.get(address);
    const tick = (all: string, bullet: string, box?: string): string =>
      isApproved === undefined || isApproved === /x/i.test(box ?? '') ? all : `${bullet}[${isApproved ? 'x' : ' '}] `;
    lines[line - 1] = lines[line - 1]?.replace(BULLET, tick) ?? '';
  }
  if (lines.join('') === before) return;
  writeWhole(path, Buffer.from(lines.join(''), 'latin1'));
}

/** The items of each list, with the headings above it. The document's title is none of them. */
function sectionsOf(blocks: Nodes[]): { titles: string[]; items: ListItem[] }[] {
  const titles: string[] = [];
  const hasSubtitles = blocks.some((block) => block.type === 'heading' && block.depth > 1);
  return blocks.flatMap((block, index) => {
    if (block.type === 'heading' && !(index === 0 && block.depth === 1 && hasSubtitles)) {
      titles.length = block.depth;
      titles[block.depth - 1] = textOf(block);
    } else if (block.type !== 'list') return [];
    return { titles: titles.filter(Boolean), items: block.type === 'list' ? block.children : [] };
  });
}

/** An item with no address is a group of the pages under it, or a remark on the page above it. */
function pagesIn(item: ListItem, file: string, isRemark = false): SitePage[] {
  const inline = inlineOf(item);
  const marked = inline.flatMap((node) => (node.type === 'inlineCode' ? node.value : []));
  const words = wordsOf(inline.map((node) => textOf(node)).join(''));
  const link = inline.find((node) => node.type === 'link')?.url;
  const candidates = isRemark ? [marked[0] ?? '', words[0] ?? ''] : [...marked, ...words];
  const isAddress = (word: string): boolean => PATH.test(word) || (word !== 'localhost' && isOnServer(word));
  const address = (isRemark && /^https?:/.test(link ?? '') ? '' : link) || candidates.find(isAddress);
  const inner = item.children.flatMap((child) => (child.type === 'list' ? child.children : []));
  const line = item.position?.start.line ?? 0;
  if (!address && !isRemark && inner.length === 0)
    throw new InputError(`${file}:${line} gives no address. Write a page's file, path or URL, ${EXAMPLE}.`);
  const under = inner.flatMap((one) => pagesIn(one, file, isRemark || Boolean(address)));
  return address ? [{ address, line }, ...under] : under;
}

function partOf(item: ListItem): SharedPart {
  const inline = inlineOf(item);
  const text = inline.map((node) => (node.type === 'inlineCode' ? `\`${node.value}\`` : textOf(node))).join('');
  const [own = '', exceptions = ''] = text.replace(/^\[[ xX]?\]\s*/, '').split(/\(?\bexcept\b:?(?: on\b)?/i);
  const selector = /`([^`]+)`/.exec(own)?.[1];
  const name = own.split(/[:`(,]| [-–—] /)[0]?.trim() || selector || '';
  return {
    name: name.toLowerCase().replace(/\s+/g, '-'),
    selector: selector && !SOURCE_FILE.test(selector) ? selector : undefined,
    except: wordsOf(exceptions).filter((word) => word !== 'and'),
    line: item.position?.start.line ?? 0,
  };
}

function inlineOf({ children: [first] }: ListItem): Nodes[] {
  const flatten = (node: Nodes): Nodes[] =>
    node.type === 'strong' || node.type === 'emphasis' ? node.children.flatMap(flatten) : [node];
  return first?.type === 'paragraph' ? first.children.flatMap(flatten) : [];
}

/** Without a checkbox, and without the punctuation around each. A slash between words is no address. */
function wordsOf(text: string): string[] {
  return text
    .replace(/^\[[ xX]?\]/, '')
    .replace(/(?<=[\p{L}\d]) \/ (?=\p{L})/gu, ' ')
    .split(/\s+/)
    .map((word) => word.replace(/^[(`"']+|[)`"',:;.]+$/g, ''))
    .filter(Boolean);
}
