import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { toString as textOf } from 'mdast-util-to-string';
import { gfm } from 'micromark-extension-gfm';
import { fromText, openFile } from '../design/file.js';
import { formatOf } from '../design/formats.js';
import { readFrontMatter } from '../design/read/front-matter.js';
import type { Design, TokenGroup } from '../model/design.js';
import { oneLine } from './text.js';

const MOST = { prose: 12_000, rules: 20, colors: 16, fonts: 4 };

/** What a design is for, in its own words. It is all that the critic is told. */
export interface Intent {
  name: string;
  description: string;
  prose: string;
  colors: string[];
  fonts: string[];
  /** Those that no arithmetic checks. */
  rules: string[];
}

/** `source` is needed only for a design that was given as text. */
export async function intentOf(design: Design, source?: string): Promise<Intent> {
  const [path] = design.files;
  const file = path ? await openFile(path, '.') : source ? fromText(source, design.name) : undefined;
  const text = file && formatOf(file) === 'markdown' ? file.text : '';
  const { statements, body } = readFrontMatter(text, design.name);
  const description = statements.find(({ path, label }) => path.length === 0 && /^description$/i.test(label));
  const tree = fromMarkdown(body, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  const valuesOf = (group: TokenGroup): Design['tokens'] =>
    design.tokens.filter((token) => token.group === group && !token.state);
  return {
    name: design.name,
    description: description?.text ?? '',
    prose: [...proseOf(tree).join('\n')].slice(0, MOST.prose).join(''),
    colors: valuesOf('color')
      .slice(0, MOST.colors)
      .map(({ name, value, theme }) => `${name}${theme ? ` (${theme})` : ''}: ${value}`),
    fonts: [...new Set(valuesOf('fontFamily').map(({ value }) => value))].slice(0, MOST.fonts),
    rules: design.unenforced.slice(0, MOST.rules).map(({ text }) => oneLine(text, 300)),
  };
}

/** Code blocks and HTML are left out, and so are tables, which hold the values that the score checks. */
function proseOf(node: Nodes): string[] {
  if (node.type === 'paragraph' || node.type === 'heading') {
    return [textOf(node, { includeHtml: false }).replace(/\s+/g, ' ')];
  }
  return 'children' in node && node.type !== 'table' ? node.children.flatMap(proseOf) : [];
}
