import type { Gap } from '../../../model/result.js';
import { splitLayers } from '../../../values/css.js';
import type { Aim, WidthRange } from './site.js';

/** Declarations that let content fit. */
const REMEDIES: Record<string, string> = { 'overflow-wrap': 'anywhere', 'flex-wrap': 'wrap', 'max-width': '100%' };
const FIXED = /^[\d.]+(px|r?em|ch)$/;

/** For an overflow that has a plain remedy although no value of the design's applies. */
export function remediesFor({ criterion, property, current, target }: Gap): Aim[] {
  if (criterion !== 'responsive') return [];
  if (REMEDIES[property] === target) return [{ property, from: current, to: target, mayAdd: true }];
  return property === 'grid-template-columns' && target === 'columns that fit'
    ? [{ property, from: current, to: 'fit' }]
    : [];
}

/** These may also change the page where it had room. A width in percent does so in a box that fits its content. */
const FAR_REACHING = /^(flex-wrap|white-space|overflow-wrap|grid-template-columns|width|flex-basis)$/;

/** The aim with the widths that it would have to be kept to, if it may change those that are sound. */
export function confine(aim: Aim, { criterion, widths }: Gap, checked: number[]): Aim {
  if (criterion !== 'responsive' || !FAR_REACHING.test(aim.property)) return aim;
  const [below, above] = [
    checked.findLast((one) => one < Math.min(...widths)),
    checked.find((one) => one > Math.max(...widths)),
  ];
  const within: WidthRange = { min: below && below + 1, max: above && above - 1 };
  return below || above ? { ...aim, within } : aim;
}

/** A width that gives way, in the author's own terms. Undefined unless the aim is such a one. */
export function yielding(written: string | undefined, { to }: Aim): string | undefined {
  if (!written || !/^min\([\d.]+px, 100%\)$/.test(to)) return undefined;
  if (written === '100vw') return '100%';
  return FIXED.test(written) || /^(var\(|[\w.-]*\$[\w-]+$)/.test(written) ? `min(${written}, 100%)` : undefined;
}

/** The same columns wherever they fit, and narrower ones where they don't. */
export function fittingTracks(tracks: string): string {
  const [words = []] = splitLayers(tracks);
  const fitting = words.map((track) => {
    const [, count, repeated] = track.match(/^repeat\(\s*([\w-]+)\s*,\s*(.*)\)$/s) ?? [];
    if (count && repeated) {
      const isFitted = count.startsWith('auto') && FIXED.test(repeated);
      return `repeat(${count}, ${isFitted ? `min(${repeated}, 100%)` : fittingTracks(repeated)})`;
    }
    if (FIXED.test(track) || /^[\d.]+fr$/.test(track)) return `minmax(0, ${track})`;
    return track.replace(/^minmax\(\s*([\d.]+(?:px|r?em|ch))\s*,/, 'minmax(min($1, 100%),');
  });
  return fitting.join() === words.join() ? tracks : fitting.join(' ');
}
