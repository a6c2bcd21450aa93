import type { GetFileResponse, Node, Paint, RGB, TextNode } from '@figma/rest-api-spec';
import { slug } from '../../design/words/pattern.js';
import { formatColor } from '../../values/color.js';
import { formatPixels } from '../../values/length.js';
import { formatShadow } from '../../values/shadow.js';
import type { TypeStyle } from '../draft/draft.js';
import { lineHeightOf, quoteFamily } from '../draft/type.js';

/** A file, or the part of it that a link names. */
export interface FigmaFile extends Pick<GetFileResponse, 'name' | 'styles' | 'components' | 'componentSets'> {
  document: Node;
}

export function childrenOf(node: Node): Node[] {
  return 'children' in node ? node.children.filter(({ visible }) => visible !== false) : [];
}

/** The node and all that shows in it. */
export function* layersIn(node: Node): Generator<Node> {
  yield node;
  for (const child of childrenOf(node)) yield* layersIn(child);
}

/** The frames that lie on a page or in a section, which are the screens of the design. */
export function screensIn(node: Node): Node[] {
  if (['DOCUMENT', 'CANVAS', 'SECTION'].includes(node.type)) return childrenOf(node).flatMap(screensIn);
  return node.type === 'FRAME' ? [node] : [];
}

export function textsIn(node: Node): TextNode[] {
  return [...layersIn(node)].filter((layer) => layer.type === 'TEXT');
}

export function sizeOf(node: Node): { width: number; height: number } {
  return ('absoluteBoundingBox' in node && node.absoluteBoundingBox) || { width: 0, height: 0 };
}

/** `Color/Brand/Primary` gives `brand-primary`. */
export function tokenName(name: string): string {
  return (
    slug(name.slice(0, 80)).replace(/^(colou?rs?|spacing|space|radius|radii|typography|shadows?)-/, '') || 'unnamed'
  );
}

export function cssColor({ r, g, b, a = 1 }: RGB & { a?: number }, opacity = 1): string {
  return formatColor({ mode: 'rgb', r, g, b, alpha: a * opacity });
}

export function paintsOf(node: Node, kind: 'fills' | 'strokes'): Paint[] {
  // The dashed line round a set of variants is the editor's.
  if (node.type === 'COMPONENT_SET' || node.type === 'SECTION' || !('fills' in node)) return [];
  const paints = kind === 'fills' ? node.fills : 'strokes' in node && node.strokeWeight !== 0 ? node.strokes : [];
  return (paints ?? []).filter(({ visible, opacity }) => visible !== false && opacity !== 0);
}

export function colorsOf(paint: Paint): string[] {
  if (paint.type === 'SOLID') return [cssColor(paint.color, paint.opacity)];
  return 'gradientStops' in paint ? paint.gradientStops.map(({ color }) => cssColor(color, paint.opacity)) : [];
}

/** The colour of the topmost paint, unless that is a picture or a gradient. */
export function solidOf(node: Node, kind: 'fills' | 'strokes'): string | undefined {
  const top = paintsOf(node, kind).at(-1);
  return top?.type === 'SOLID' ? colorsOf(top)[0] : undefined;
}

export function shadowOf(node: Node): string | undefined {
  const layers = ('effects' in node ? node.effects : []).flatMap((effect) => {
    if (!('offset' in effect) || !effect.visible) return [];
    const { offset, radius, spread = 0, color } = effect;
    const { r, g, b, a: alpha } = color;
    return {
      inset: effect.type === 'INNER_SHADOW',
      lengths: [offset.x, offset.y, radius, spread],
      color: { mode: 'rgb' as const, r, g, b, alpha },
    };
  });
  return layers.length > 0 ? formatShadow(layers) : undefined;
}

/** Clockwise from the top left, as in CSS. */
export function radiiOf(node: Node): number[] {
  if (node.type === 'COMPONENT_SET') return [];
  if ('rectangleCornerRadii' in node && node.rectangleCornerRadii) return node.rectangleCornerRadii;
  return Array(4).fill(('cornerRadius' in node && node.cornerRadius) || 0);
}

/** Only a frame with auto layout has padding. */
export function paddingsOf(node: Node): number[] {
  if (node.type === 'COMPONENT_SET' || !('layoutMode' in node) || node.layoutMode === 'NONE') return [];
  return [node.paddingTop, node.paddingRight, node.paddingBottom, node.paddingLeft].map((side) => side ?? 0);
}

export function typeStyleOf({ style }: TextNode): TypeStyle {
  const {
    fontFamily = 'sans-serif',
    fontSize = 16,
    fontWeight = 400,
    lineHeightPx,
    lineHeightUnit,
    letterSpacing,
  } = style;
  const isAuto = !lineHeightPx || lineHeightUnit === 'INTRINSIC_%';
  return {
    fontFamily: quoteFamily(fontFamily),
    fontSize: formatPixels(fontSize),
    fontWeight,
    lineHeight: isAuto ? undefined : lineHeightOf(lineHeightPx, fontSize),
    letterSpacing: letterSpacing ? `${Number((letterSpacing / fontSize).toFixed(3))}em` : undefined,
  };
}

/** The name of the shared style that gives a layer its fill, stroke, type or effect. */
export function styleNameOf(
  node: Node,
  kind: 'fill' | 'stroke' | 'text' | 'effect',
  file: FigmaFile,
): string | undefined {
  const ids = 'styles' in node ? node.styles : undefined;
  const name = file.styles[ids?.[kind] ?? ids?.[`${kind}s`] ?? '']?.name;
  return name && tokenName(name);
}
