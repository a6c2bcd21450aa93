import { filesInDoubt } from '../../design/stale.js';
import type { Capture } from '../../model/capture.js';
import type { Design, TokenGroup } from '../../model/design.js';
import { displayColor } from './palette.js';
import { keeping } from './theme.js';

/** With this many of a file's variables, or of its colours, a page is built on that file. */
const IN_USE = 3;
const LEAST_STEPS = 3;

/** The token stylesheets that disagree with their document, and that the page doesn't use either. */
export function staleFiles(design: Design, { variables, views }: Capture): string[] {
  return filesInDoubt(design).filter((file) => {
    const tokens = design.tokens.filter(({ source }) => source.file === file);
    const held = tokens.filter(
      ({ variable = '', value }) => displayColor(variables[variable] ?? '') === displayColor(value),
    );
    const styles = new Set(views.at(-1)?.elements.map(({ style }) => style));
    const painted = new Set([...styles].flatMap((style) => [style.color, style['background-color']].map(displayColor)));
    const colors = new Set(tokens.map(({ value }) => displayColor(value)).filter((value) => painted.has(value)));
    return held.length < IN_USE && colors.size < IN_USE;
  });
}

/** The design as its other files state it. A group that they give few steps of is then no whole scale. */
export function withoutFiles(design: Design, files: string[]): Design {
  if (files.length === 0) return design;
  const isTheirs = (file = ''): boolean => files.includes(file);
  const rest = keeping(design, ({ source }) => !isTheirs(source?.file));
  const restsOnThem = (group: TokenGroup): boolean =>
    design.tokens.some((token) => token.group === group && isTheirs(token.source.file)) &&
    rest.tokens.filter((token) => token.group === group && !token.subject).length <
      (group === 'fontFamily' ? 1 : LEAST_STEPS);
  const partial = (Object.keys(design.scales) as TokenGroup[]).filter(restsOnThem).map((group) => [group, 'partial']);
  const { baseUnit, ...layout } = rest.layout;
  return {
    ...rest,
    layout: isTheirs(baseUnit?.source.file) ? layout : rest.layout,
    scales: { ...design.scales, ...Object.fromEntries(partial) },
  };
}
