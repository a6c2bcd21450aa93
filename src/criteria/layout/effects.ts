import type { PageElement } from '../../model/capture.js';
import type { Effect, EffectBan } from '../../model/design.js';
import { RADII } from '../../model/style.js';
import { alphaOf, formatColor, parseColor } from '../../values/color.js';
import { toPixels } from '../../values/length.js';
import { formatShadow } from '../../values/shadow.js';
import { type Blame, citing, found, MET, remark } from '../finding.js';
import type { Rule } from '../rule.js';
import { closest, isDisabled } from '../scene/elements.js';
import type { Scene } from '../scene/scene.js';
import { gradientStops, isRing, paintOf, visibleColor } from '../scene/surfaces.js';
import { isDot, showsCorners } from './radius.js';

interface Sign {
  property: string;
  current: string;
  blames: Blame[];
  /** It may be something that the ban doesn't mean, such as a scrim over a picture. */
  isDoubtful?: boolean;
}

const FLOATS = /^(dialog|menu|listbox|tooltip)$/;

const SIGNS: Record<Effect, (element: PageElement) => Sign | undefined> = {
  shadow: ({ style }) => {
    // Without blur, an inset shadow is a line.
    const cast = paintOf(style).shadows.filter(
      (layer) => !isRing(layer) && (layer.lengths[2] || (!layer.inset && Math.max(...layer.lengths.map(Math.abs)) > 1)),
    );
    const blames = [
      {
        property: 'box-shadow',
        from: style['box-shadow'],
        to: cast.length === paintOf(style).shadows.length ? 'none' : undefined,
      },
    ];
    const isGlow = cast.every(({ inset, lengths: [x, y] }) => inset || (!x && !y));
    return cast.length > 0
      ? { property: 'box-shadow', current: formatShadow(cast), blames, isDoubtful: isGlow }
      : undefined;
  },
  gradient: ({ style }) => {
    const image = style['background-image'];
    // Hard stops in pixels draw a grid, stripes or an underline.
    if (!image.includes('gradient(') || /repeating-|\) [\d.]+px/.test(image)) return undefined;
    const stops = gradientStops(image).flatMap((css) => parseColor(css) ?? []);
    const hues = new Set(stops.map((color) => formatColor({ ...color, alpha: 1 })));
    if (stops.length === 1 && !image.includes('rgba(0, 0, 0, 0)')) return undefined;
    const isDoubtful = hues.size < 2 || stops.every((color) => alphaOf(color) < 1);
    return {
      property: 'background-image',
      current: 'a gradient',
      blames: [{ property: 'background-image', from: image }],
      isDoubtful,
    };
  },
  blur: ({ style }) => {
    const from = style['backdrop-filter'];
    const blames = [{ property: 'backdrop-filter', from, to: 'none' }];
    return from.includes('blur(') ? { property: 'backdrop-filter', current: from, blames } : undefined;
  },
  radius: (element) => {
    const corners = RADII.filter((corner) => (toPixels(element.style[corner]) ?? 0) > 1);
    const current = corners[0] && element.style[corners[0]];
    if (!current || !showsCorners(element) || isDot(element, toPixels(current) ?? 0)) return undefined;
    return {
      property: 'border-radius',
      current,
      blames: corners.map((property) => ({ property, from: element.style[property], to: '0' })),
    };
  },
};

const TARGETS: Record<Effect, string> = { shadow: 'none', gradient: 'a flat color', blur: 'none', radius: '0' };

/** Does the page keep to "no shadows", "no gradients", "no blur" and "square corners"? */
export const bannedEffects: Rule = {
  id: 'banned-effect',
  criterion: 'layout',
  weight: 1,
  *judge(scene) {
    for (const ban of scene.design.effectBans) {
      const applies = scopeOf(ban, scene);
      yield found({ element: scene.widest.root, widths: [scene.widest.width] }, ban.value, 1, MET);
      for (const appearance of scene.appearances) {
        const { element } = appearance;
        const sign = SIGNS[ban.value](element);
        if (!sign || !applies(element) || isDisabled(element) || element.focused) continue;
        const { isDoubtful, ...rest } = sign;
        const fault = { ...rest, role: 'forbidden', target: TARGETS[ban.value], stated: citing(ban) };
        const isFloating = closest(element, ({ tag, role = '' }) => tag === 'dialog' || FLOATS.test(role));
        if (ban.hasExceptions || isDoubtful) yield remark(appearance, { ...fault, severity: 'minor' });
        else
          yield found(appearance, ban.value, 1, {
            credit: 0,
            fault: { ...fault, severity: isFloating || element.pseudo ? 'major' : 'blocker' },
          });
      }
    }
  },
};

function scopeOf({ only }: EffectBan, { instances }: Scene): (element: PageElement) => boolean {
  if (only === 'text')
    return ({ style, textWithin }) => textWithin > 0 && !visibleColor(style['-webkit-text-fill-color']);
  const ids = new Set(instances.filter(({ kind }) => kind === only).map(({ appearance }) => appearance.element.id));
  return ({ id }) => !only || ids.has(id);
}
