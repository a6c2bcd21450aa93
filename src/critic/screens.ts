import type { ContentBlockParam } from '@anthropic-ai/sdk/resources/messages/messages';
import { PNG } from 'pngjs';
import { pngBlock } from '../claude/client.js';

/** The API shrinks a larger image until its text can't be read. */
const TILE = { pixels: 1_300_000, side: 1560 };
const MOST_TILES = 3;

/** A screenshot of any height. `hover` and `focus` show the desktop's first screen with its controls in that state. */
export interface Screen {
  view: 'desktop' | 'phone' | 'hover' | 'focus';
  png: Buffer;
}

const CAPTIONS: Record<Screen['view'], string> = {
  desktop: 'Desktop',
  phone: 'Phone',
  hover: 'Desktop, with every control in its hover state at once',
  focus: 'Desktop, with every control in its keyboard focus state at once',
};

/** How much of a page of this width the critic is shown. */
export function tallestShown(width: number): number {
  return tileHeight(width) * MOST_TILES;
}

export function atRest(screens: Screen[]): Screen[] {
  return screens.filter(({ view }) => view === 'desktop' || view === 'phone');
}

/** Captions and images. A long page comes in parts, from the top down. */
export function screenBlocks(screens: Screen[], prefix = ''): ContentBlockParam[] {
  return screens.flatMap(({ view, png }) =>
    tilesOf(png).flatMap((tile, index, { length }): ContentBlockParam[] => [
      { type: 'text', text: `${prefix}${CAPTIONS[view]}${length > 1 ? `, part ${index + 1} of ${length}` : ''}:` },
      pngBlock(tile),
    ]),
  );
}

function tileHeight(width: number): number {
  return Math.min(TILE.side, Math.floor(TILE.pixels / Math.min(width, TILE.side)));
}

function tilesOf(png: Buffer): Buffer[] {
  const whole = PNG.sync.read(png);
  const width = Math.min(whole.width, TILE.side);
  if (whole.width === width && whole.height <= tileHeight(width)) return [png];
  const height = Math.min(whole.height, tallestShown(width));
  // Equal parts, so that the last is no sliver.
  const count = Math.ceil(height / tileHeight(width));
  const step = Math.ceil(height / count);
  return Array.from({ length: count }, (_, index) => {
    const tile = new PNG({ width, height: Math.min(step, height - index * step) });
    PNG.bitblt(whole, tile, 0, index * step, width, tile.height, 0, 0);
    return PNG.sync.write(tile);
  });
}
