import { type DefaultTreeAdapterTypes, parse } from 'parse5';

/** The line on which each piece of text first stands in an HTML file. */
export function linesOfCopy(html: string): Map<string, number> {
  const lines = new Map<string, number>();
  const pending: DefaultTreeAdapterTypes.Node[] = [parse(html, { sourceCodeLocationInfo: true })];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if ('childNodes' in node && node.nodeName !== 'head')
      for (const child of node.childNodes.toReversed()) pending.push(child);
    if (!('value' in node) || !node.sourceCodeLocation) continue;
    const copy = node.value.replace(/\s+/g, ' ').trim();
    const blankLines = (/^\s*/.exec(node.value)?.[0] ?? '').split('\n').length - 1;
    if (copy && !lines.has(copy)) lines.set(copy, node.sourceCodeLocation.startLine + blankLines);
  }
  return lines;
}
