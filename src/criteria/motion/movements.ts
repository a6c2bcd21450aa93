import { memoizeWeakly } from '../../model/collections.js';
import type { ComputedStyle } from '../../model/style.js';
import { splitList } from '../../values/css.js';
import { toMilliseconds } from '../../values/time.js';

/** One item of a `transition` or `animation` list. */
export interface Movement {
  kind: 'transition' | 'animation';
  /** The property of a transition, or the name of an animation's keyframes. */
  name: string;
  duration: string;
  milliseconds: number;
  easing: string;
  delay: number;
  isEndless: boolean;
}

/** Moving one of these makes the browser lay the page out on every frame. */
export const LAYS_OUT = /width|height|margin|padding|^(top|right|bottom|left|inset|gap|font-size)$/;

/** Reduced-motion resets leave 0.01ms, so that events still fire. */
const INSTANT_MS = 10;
export const movementsOf = memoizeWeakly((style: ComputedStyle): Movement[] => [
  ...read(style, 'transition'),
  ...read(style, 'animation'),
]);

function read(style: ComputedStyle, kind: Movement['kind']): Movement[] {
  if (kind === 'transition' ? style['transition-duration'] === '0s' : style['animation-name'] === 'none') return [];
  const names = splitList(style[kind === 'transition' ? 'transition-property' : 'animation-name']);
  return names.flatMap((name, index) => {
    // A shorter list repeats.
    const item = (list: string): string => splitList(list)[index % splitList(list).length] ?? '';
    const duration = item(style[`${kind}-duration`]);
    const milliseconds = toMilliseconds(duration) ?? 0;
    if (name === 'none' || milliseconds <= INSTANT_MS) return [];
    return {
      kind,
      name,
      duration,
      milliseconds,
      easing: item(style[`${kind}-timing-function`]),
      delay: toMilliseconds(item(style[`${kind}-delay`])) ?? 0,
      isEndless: kind === 'animation' && item(style['animation-iteration-count']) === 'infinite',
    };
  });
}

export function propertiesMovedBy({ kind, name }: Movement, keyframes: Map<string, string[]>): string[] {
  return kind === 'transition' ? [name] : (keyframes.get(name) ?? []);
}
