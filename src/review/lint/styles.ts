import { ident } from 'css-tree/dist/csstree.esm';
import type { Container, Document, Node, Rule } from 'postcss';
import safeParse from 'postcss-safe-parser';
import { memoize } from '../../model/collections.js';
import { attributeOf, type Tag } from './markup.js';

const SVG_PROPERTY = /^(fill|stroke|(stop-|flood-|lighting-)?color|font-family|filter|mask|clip-path|cursor|marker.*)$/;
const LEGACY_PROPERTIES = new Map([
  ...['text', 'link', 'vlink', 'alink'].map((name) => [`body ${name}`, 'color'] as const),
  ['font color', 'color'],
  ['hr color', 'color'],
  ['font face', 'font-family'],
]);
/** The last is how `design-gate tokens --format css` writes a theme. */
const ROOT = /^(:root|html)(?![\w-])[^\s>+~]*$|^\[data-theme\]$/i;

/** A property and its value, wherever the artifact writes them. `@import` counts as one. */
export interface Written {
  property: string;
  value: string;
  line: number;
  /** A custom property of the root element. */
  isToken: boolean;
  isInFontFace: boolean;
}

export function readStyles(tags: Tag[]): Written[] {
  return tags.flatMap((tag) => [
    ...(tag.sheet ? readSheet(tag.sheet.text, tag.sheet.line) : []),
    ...tag.attributes.flatMap(({ name, value, line }) => {
      if (name === 'style') return readSheet(`${tag.name === 'html' ? ':root' : '*'}{${value}}`, line);
      const property = propertySetBy(tag, name);
      return property ? [{ property, value, line, isToken: false, isInFontFace: false }] : [];
    }),
  ]);
}

function propertySetBy(tag: Tag, attribute: string): string | undefined {
  if (attribute === 'bgcolor') return 'background-color';
  if (!tag.isSvg) return LEGACY_PROPERTIES.get(`${tag.name} ${attribute}`);
  const property = /^(from|to|values)$/.test(attribute) ? attributeOf(tag, 'attributeName') : attribute;
  return SVG_PROPERTY.test(property) ? property : undefined;
}

/** Like a browser, it reads on after an error. */
function readSheet(css: string, firstLine: number): Written[] {
  const written: Written[] = [];
  const lineOf = ({ source }: Node): number => firstLine + (source?.start?.line ?? 1) - 1;
  const isOnRoot = memoize((block: Container | Document | undefined): boolean => {
    if (block?.type === 'atrule') return isOnRoot(block.parent);
    if (block?.type !== 'rule') return false;
    const outer = isOnRoot(block.parent) ? ':root' : '*';
    return (block as Rule).selectors.some((selector) => ROOT.test(outlineOf(selector.replace(/^&/, outer))));
  });
  // Without `map`, PostCSS would open a file that a comment names.
  safeParse(css, { map: { prev: false } }).walk((node) => {
    if (node.type === 'atrule' && ident.decode(node.name).toLowerCase() === 'import') {
      written.push({
        property: '@import',
        value: node.params,
        line: lineOf(node),
        isToken: false,
        isInFontFace: false,
      });
    }
    if (node.type !== 'decl') return;
    const name = ident.decode(node.prop);
    const atRule = node.parent?.type === 'atrule' ? node.parent.name.toLowerCase() : '';
    written.push({
      property: name.startsWith('--') ? name : name.toLowerCase(),
      value: node.value,
      line: lineOf(node),
      isToken: name.startsWith('--') ? isOnRoot(node.parent) : atRule === 'property',
      isInFontFace: atRule === 'font-face',
    });
  });
  return written;
}

/** Without what is in brackets, so that any space that is left is a combinator. */
function outlineOf(selector: string): string {
  return selector
    .replace(/\[\s*([\w-]*)[^[\]]*\]/g, '[$1]')
    .replace(/^:(?:where|is)\((:root|html)\)/i, '$1')
    .replace(/\((?:[^()]|\([^()]*\))*\)/g, '');
}
