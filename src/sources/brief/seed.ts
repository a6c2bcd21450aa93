import { existsSync, readFileSync } from 'node:fs';
import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';

const FRAME = /^(html|head|body|meta|title|link|main)$/;

/** Whether a page is missing, or has nothing in it to show or run. */
export function isEmptyPage(file: string): boolean {
  const isEmpty = (node: Tree.Node): boolean => {
    if ('value' in node) return node.value.trim() === '';
    if ('tagName' in node && !FRAME.test(node.tagName)) return false;
    return node.nodeName === 'title' || !('childNodes' in node) || node.childNodes.every(isEmpty);
  };
  return !existsSync(file) || isEmpty(parse(readFileSync(file, 'utf8')));
}

/** `styles.css`, unless that holds someone's work. */
export function freeStylesheet(pathOf: (name: string) => string): string {
  for (let count = 1; ; count++) {
    const name = count === 1 ? 'styles.css' : `styles-${count}.css`;
    if (!existsSync(pathOf(name)) || readFileSync(pathOf(name), 'utf8').trim() === '') return name;
  }
}
