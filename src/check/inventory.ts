import { createHash } from 'node:crypto';
import type { Probe } from '../capture/in-page/probe.js';
import { closest, hasWords, isFormControl, isMedia } from '../criteria/scene/elements.js';
import type { Box, PageElement, View } from '../model/capture.js';
import { mapValues } from '../model/collections.js';
import type { Inventory, Piece } from '../model/inventory.js';
import { matchOptionsSchema } from '../model/options.js';
import { isCut } from '../model/style.js';
import { heightOf, widthOf } from '../values/box.js';
import { alphaOf, parseColor } from '../values/color.js';
import type { Evidence } from './inspect.js';
import { legibilityIn } from './legibility.js';
import { findOverrides } from './overrides.js';
import { findSharing } from './sharing.js';

const FAINTEST = 0.1;
const SMALLEST_TEXT = 4;
const SLACK = 2;

/**
 * Lists the content that a check saw, with a few more questions to the page. The elements in `leftOut` may change
 * freely.
 */
export async function takeInventory(evidence: Evidence, leftOut = new Set<number>()): Promise<Inventory> {
  const { session, capture, causes } = evidence;
  const suspects = causes.flat().map(({ suspect }) => suspect);
  const faulty = new Set(suspects.map(({ element }) => element.id));
  const misfits = new Set(
    suspects.filter(({ rule }) => rule.criterion === 'responsive').map(({ element }) => element.id),
  );

  const pieces = new Map<number, Piece>();
  const written = new Set<number>();
  for (const view of capture.views) {
    for (const element of view.elements) {
      const { id, tag, named } = element;
      const kind = kindOf(element);
      const isText = element.writing === 'words' && !isFormField(element);
      const sight = !element.pseudo && (kind || named || isText) ? sightOf(element, view) : undefined;
      if (!sight || leftOut.has(id)) continue;
      const piece = pieces.get(id) ?? { kind, tag, named, widths: [], cut: [] };
      pieces.set(id, piece);
      piece.widths.push(view.width);
      if (!closest(element, isMoving)) piece.boxes = { ...piece.boxes, [view.width]: boxOf(element) };
      if (sight === 'cut') piece.cut.push(view.width);
      if (isText) written.add(id);
      if (faulty.has(id) || closest(element, (box) => misfits.has(box.id))) piece.atFault = true;
    }
  }
  const ids = [...written];
  const texts: string[] = JSON.parse(
    await session.remote.ask((probe, json: string) => probe.textsOf(json), JSON.stringify(ids)),
  );
  for (const [index, id] of ids.entries()) Object.assign(pieces.get(id) ?? {}, { text: texts[index] });
  for (const id of await passingAmong([...pieces.keys()], evidence))
    Object.assign(pieces.get(id) ?? {}, { isPassing: true });
  for (const { scene, judgements, theme } of evidence.passes) {
    for (const [id, legibility] of legibilityIn(scene, judgements, evidence.passes.length > 1 ? theme : undefined)) {
      const piece = pieces.get(id);
      if (piece?.text) piece.legibility = [...(piece.legibility ?? []), legibility];
    }
  }
  const shared = await findSharing(evidence);
  return {
    pieces: [...pieces.values()],
    terms: termsOf(evidence),
    shared,
    overrides: findOverrides(evidence),
    excess: excessIn(evidence),
  };
}

function isMoving({ style }: PageElement): boolean {
  return style['animation-iteration-count'] === 'infinite' || style.transform !== 'none';
}

function boxOf({ box }: PageElement): [number, number, number] {
  return [Math.round(box.left), Math.round(widthOf(box)), Math.round(heightOf(box))];
}

function excessIn({ causes }: Evidence): Inventory['excess'] {
  const excess: NonNullable<Inventory['excess']> = {};
  for (const cause of causes) {
    for (const { fault, widths } of cause.map(({ suspect }) => suspect)) {
      if (!fault.excess) continue;
      const known = excess[cause[0].suspect.id] ?? {};
      for (const width of widths) known[width] = Math.max(known[width] ?? 0, Math.round(fault.excess));
      excess[cause[0].suspect.id] = known;
    }
  }
  return excess;
}

/** The elements that a script changed during the check. A change to `html` or `body` doesn't count for all in them. */
async function passingAmong(ids: number[], { session }: Evidence): Promise<number[]> {
  if (session.isStatic) return [];
  const find = (probe: Probe, json: string): number[] => {
    const parts = probe.activity.changedByThemselves().filter((part) => !part.matches('html, body'));
    return parts.length > 0 ? probe.idsWithin(parts, JSON.parse(json)) : [];
  };
  return session.remote.ask(find, JSON.stringify(ids));
}

function termsOf({ design, settings }: Evidence): Inventory['terms'] {
  // Every other option is a term of the check, which no edit may change.
  const { timeout, critic, reference, scope, headers, withOwnWidth, ...options } = settings;
  const terms = {
    ...mapValues(matchOptionsSchema.shape, () => undefined),
    ...options,
    exclude: settings.exclude.map(String),
    baseline: Boolean(settings.baseline),
    plugins: settings.plugins.map(({ check, ...plugin }) => [plugin, String(check)]),
    design: [design.tokens, design.components],
  };
  const digest = (value: unknown): string =>
    createHash('sha256')
      .update(JSON.stringify([value]))
      .digest('base64url')
      .slice(0, 12);
  return Object.fromEntries(Object.entries(terms).map(([name, value]) => [name, digest(value)]));
}

/** Such as `disabled button`. The states are included because an edit could add one to escape a component's rules. */
function kindOf(element: PageElement): string | undefined {
  const { tag, role, link, disabled, invalid, selectable } = element;
  const isKnown = isFormControl(element) || /^(h[1-6]|nav|header|footer)$/.test(tag);
  const noun = role ?? (link ? 'link' : isMedia(element) ? 'image' : isKnown ? tag : undefined);
  return (
    noun && [disabled && 'disabled', invalid && 'invalid', selectable && 'selectable', noun].filter(Boolean).join(' ')
  );
}

/** The text of a form field is not content of the page, and may be a secret. */
function isFormField(element: PageElement): boolean {
  return isFormControl(element) && element.tag !== 'button';
}

/** Undefined for what is hidden. A slide that waits beside its carousel is only cut off. */
function sightOf(element: PageElement, view: View): 'whole' | 'cut' | undefined {
  const { painted, clipper, box, lines, style } = element;
  if (style.visibility !== 'visible' || isFaint(element)) return undefined;
  if (!painted || (element.writing === 'words' && !hasWords(element))) {
    const hasRoom = [box, clipper?.box ?? box].every((one) => Math.min(widthOf(one), heightOf(one)) > SLACK);
    const isAhead = [box, ...lines].every(({ right, bottom }) => bottom > 0 && (right > 0 || view.rightToLeft));
    return clipper?.painted && hasRoom && isAhead && style['clip-path'] === 'none' ? 'cut' : undefined;
  }
  return [box, ...lines].some((part) => sticksOut(part, element, view)) ? 'cut' : 'whole';
}

function sticksOut(part: Box, element: PageElement, view: View): boolean {
  for (let around: PageElement | undefined = element; around; around = around.clipper) {
    const { box, style } = around;
    const isInBody = around.parent?.parent !== undefined;
    if (isInBody && isCut(style['overflow-y']) && part.bottom > box.bottom + heightOf(part) / 2) return true;
    if (isCut(style['overflow-x']) && (part.right > box.right + SLACK || part.left < box.left - SLACK)) return true;
    if (isInBody && /auto|scroll/.test(style['overflow-x'])) return false;
  }
  return !view.scrollsSideways && part.right > view.layoutWidth + SLACK;
}

function isFaint(element: PageElement): boolean {
  if (closest(element, ({ style, revealed }) => !revealed && Number(style.opacity) < FAINTEST)) return true;
  if (element.writing !== 'words') return false;
  const { style } = element;
  const ink = parseColor(style['-webkit-text-fill-color'] || style.color);
  const isClear = ink !== undefined && alphaOf(ink) < FAINTEST && style['background-image'] === 'none';
  return isClear || Number.parseFloat(style['font-size']) < SMALLEST_TEXT;
}
