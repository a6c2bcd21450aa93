import { type Beginning, beginCapture } from '../capture/capture.js';
import type { ThemeChange } from '../capture/in-page/theming.js';
import type { Session } from '../capture/session.js';
import { elementsById } from '../criteria/scene/elements.js';
import { findCanvas, themeShown, toneOfColor } from '../criteria/scene/theme.js';
import type { View } from '../model/capture.js';
import { sumBy } from '../model/collections.js';
import type { Design } from '../model/design.js';
import type { MatchOptions } from '../model/options.js';
import type { Unchecked } from '../model/result.js';
import { type ThemeSwitch, toneOf, toSwitch } from '../model/themes.js';
import { type Color, parseColor } from '../values/color.js';

const COLORS = ['color', 'background-color', 'background-image', 'border-top-color', 'fill'] as const;
const USUAL_CLASSES: ThemeSwitch = { classes: ['light', 'dark'] };

/** A theme that the page follows, seen at the page's own width. */
interface OtherTheme {
  name: string;
  change: ThemeChange;
  beginning: Beginning;
  /** The design's theme that it is held to. If undefined, the page's background colour decides. */
  heldTo?: string;
}

export interface Themes {
  /**
   * The theme that the page was in when the check began. Undefined where neither the design nor the options name any.
   */
  own?: string;
  others: OtherTheme[];
  unchecked: Unchecked[];
}

/** What puts the page into this theme: what the option `themes` gives for it, or else the colour scheme. */
export async function changeTo(name: string, given: MatchOptions['themes'], session: Session): Promise<ThemeChange> {
  const listed = new Map(Object.entries(given || {}).map(([key, option]) => [key, toSwitch(key, option)]));
  const on = listed.get(name) ?? { colorScheme: toneOf(name), tone: toneOf(name) };
  const rivals = [...listed.values()].filter((other) => other !== on);
  const off = on.classes?.some(toneOf) ? [...rivals, USUAL_CLASSES] : rivals;
  return { on, off, onBody: (await session.sheetFacts()).onBody };
}

/** Tries each theme before any resize, and keeps those that change the page. The page may be left in one of them. */
export async function tryThemes(
  session: Session,
  own: Beginning,
  design: Design,
  given: MatchOptions['themes'],
): Promise<Themes> {
  const { first } = own;
  const listed = Object.keys(given || {});
  if (!first || (design.themes.length === 0 && listed.length === 0)) return { others: [], unchecked: [] };
  const canvas = canvasOf(own);
  const themes: Themes = {
    own: themeShown(design, canvas) ?? (canvas ? toneOfColor(canvas) : 'default'),
    others: [],
    unchecked: [],
  };
  const leave = (name: string, why: string): void => void themes.unchecked.push({ what: `the theme "${name}"`, why });
  const tonesTried = new Set([toneOf(themes.own ?? ''), ...listed.map(toneOf), undefined]);

  for (const name of new Set([...listed, ...design.themes.filter((other) => other !== themes.own)])) {
    const isListed = listed.includes(name);
    if (!isListed && (given === false || tonesTried.has(toneOf(name)))) {
      leave(
        name,
        given === false ? 'the option "themes" is false' : 'the option "themes" does not say how to switch to it',
      );
      continue;
    }
    tonesTried.add(toneOf(name));
    const change = await changeTo(name, given, session);
    await session.emulation.showTheme(change);
    const beginning = await beginCapture(session);
    const share = beginning.first && recoloured(first, beginning.first);
    if (beginning.first && share === undefined) {
      const advice =
        'the page does not follow prefers-color-scheme; give its class or attribute in the option "themes"';
      if (name !== themes.own) leave(name, isListed ? 'switching to it changed no colour of the page' : advice);
      continue;
    }
    if (name === themes.own) themes.own = 'default';
    const isShown = themeShown(design, canvasOf(beginning)) === name;
    const isWhole = isListed || isShown || (share ?? 1) >= 0.5;
    if (!isWhole) leave(name, 'only a part of the page follows prefers-color-scheme, so its colours were not required');
    themes.others.push({ name, change, beginning, heldTo: isWhole ? inDesign(name, design) : undefined });
  }
  return themes;
}

/** The design's name for a theme, such as `dark` for a page's `night`. */
function inDesign(name: string, { themes }: Design): string {
  const ofItsTone = toneOf(name) && themes.find((other) => toneOf(other) === toneOf(name));
  return themes.find((other) => other.toLowerCase() === name.toLowerCase()) ?? ofItsTone ?? name;
}

function canvasOf({ first, environment }: Beginning): Color | undefined {
  return first && findCanvas(first, parseColor(environment.blankColor) as Color)?.ground;
}

/** The share of the text that has another colour now. Undefined if no colour of anything has changed. */
function recoloured(before: View, after: View): number | undefined {
  const earlier = elementsById(before);
  const changed = after.elements.filter(({ id, style }) => {
    const old = earlier.get(id)?.style ?? style;
    return old !== style && COLORS.some((property) => old[property] !== style[property]);
  });
  const text = sumBy(changed, ({ id, style, text }) => (earlier.get(id)?.style.color === style.color ? 0 : text));
  return changed.length > 0 ? text / Math.max(1, after.root.textWithin) : undefined;
}
