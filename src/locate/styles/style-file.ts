import postcss, { type AtRule, CssSyntaxError, type Declaration, type Document, type Node, type Root } from 'postcss';
import html from 'postcss-html';
import scss from 'postcss-scss';

export const STYLE_EXTENSIONS = 'css,pcss,scss,less,html,vue,svelte,astro';
export const STYLESHEET = /\.(p?css|scss|less)$/i;
export const WITH_STYLE_BLOCKS = /\.(html?|vue|svelte|astro)$/i;

/** A stylesheet of the project, or a page or component with its styles. */
export interface StyleFile {
  file: string;
  text: string;
  tree: Root | Document;
}

/** A value as it is written: that of a declaration, or an argument of `@include`. */
export interface Slot {
  source: StyleFile;
  node: Declaration | AtRule;
  /** The property, the variable or the parameter. */
  name: string;
  value: string;
  /** Where a gap points. */
  offset: number;
  valueOffset: number;
}

/** Undefined for a file that is not well formed. */
export function parseStyleFile(file: string, text: string): StyleFile | undefined {
  const parser = WITH_STYLE_BLOCKS.test(file) ? html : /\.css$/i.test(file) ? postcss : scss;
  try {
    // Without `map: false`, postcss would open whatever file a sourceMappingURL comment names.
    return { file, text, tree: parser.parse(text, { from: file, map: false }) };
  } catch (error) {
    if (error instanceof CssSyntaxError) return undefined;
    throw error;
  }
}

export function offsetOf(node: Node): number {
  return node.source?.start?.offset ?? 0;
}

export function slotOf(source: StyleFile, node: Declaration): Slot {
  const offset = offsetOf(node);
  const valueOffset = offset + node.prop.length + (node.raws.between?.length ?? 0);
  return { source, node, name: node.prop, value: node.raws.value?.raw ?? node.value, offset, valueOffset };
}

export function paramsOffset(rule: AtRule): number {
  return offsetOf(rule) + 1 + rule.name.length + (rule.raws.afterName?.length ?? 0);
}

export function ancestorsOf(node: Node): Node[] {
  return node.parent ? [node.parent, ...ancestorsOf(node.parent)] : [];
}

export function isAtRule(node: Node | undefined, name: RegExp): node is AtRule {
  return node?.type === 'atrule' && name.test((node as AtRule).name);
}
