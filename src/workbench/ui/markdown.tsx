import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { type ComponentChildren, h, type JSX } from 'preact';
import { useMemo } from 'preact/hooks';

const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  heading: 'h3',
  blockquote: 'blockquote',
  listItem: 'li',
  strong: 'strong',
  emphasis: 'em',
  delete: 'del',
  table: 'table',
  tableRow: 'tr',
  tableCell: 'td',
  break: 'br',
};

/** HTML in it stays text, and no image is fetched. */
export function Markdown({ text }: { text: string }): JSX.Element {
  const drawn = useMemo(
    () => draw(fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] })),
    [text],
  );
  return <div class="markdown">{drawn}</div>;
}

function draw(node: Nodes): ComponentChildren {
  const children = 'children' in node ? node.children.map(draw) : [];
  if (node.type === 'code') return <pre>{node.value}</pre>;
  if (node.type === 'inlineCode') return <code>{node.value}</code>;
  if (node.type === 'list') return node.ordered ? <ol start={node.start ?? 1}>{children}</ol> : <ul>{children}</ul>;
  if (node.type === 'image') return node.alt;
  if (node.type === 'link' && /^https?:/.test(node.url)) {
    return (
      <a href={node.url} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  }
  const tag = TAGS[node.type];
  return 'value' in node ? node.value : tag ? h(tag, null, ...children) : children;
}
