import { kindOf } from '../../criteria/identity/kinds.js';
import { ancestorsOf, headingLevelOf } from '../../criteria/scene/elements.js';
import type { PageElement } from '../../model/capture.js';
import { truncate } from '../../model/text.js';
import { heightOf, widthOf } from '../../values/box.js';
import type { Drawing, Part } from './parts.js';

const LABELLED = ['button', 'link', 'badge'];
const LARGEST_ICON = 48;

type Surroundings = Pick<Drawing, 'view' | 'blank'>;

/** What a person would call it: `h1`, `button`, `card`, `picture`. */
export function roleOf({ kind, element, box }: Part, drawing: Surroundings): string {
  if (kind === 'picture') return Math.max(widthOf(box), heightOf(box)) <= LARGEST_ICON ? 'icon' : 'picture';
  if (kind === 'ornament') return kind;
  if (kind === 'shape') return Math.min(widthOf(box), heightOf(box)) <= 4 ? 'line' : 'shape';
  if (kind !== 'text') return roleOfBox(element, drawing);
  for (const holder of [element, ...ancestorsOf(element)].slice(0, 3)) {
    const role = headingLevelOf(holder) ? holder.tag : kindOf(holder, drawing.view.layoutWidth, drawing.blank);
    if (role && (role === holder.tag || LABELLED.includes(role)) && !/^(nav|footer)$/.test(role)) return role;
  }
  return 'text';
}

export function roleOfBox(element: PageElement, { view, blank }: Surroundings): string {
  if (headingLevelOf(element) || /^(body|table|form|header)$/.test(element.tag)) return element.tag;
  const isBand = widthOf(element.box) >= view.layoutWidth * 0.9 && heightOf(element.box) >= 120;
  const kind = kindOf(element, view.layoutWidth, blank);
  return kind ?? (element.text > 0 ? 'text' : element.tag === 'section' || isBand ? 'section' : 'block');
}

export function quoted(copy: string, limit = 32): string {
  return `“${truncate(copy, limit).replace(/\s+…$/, '…')}”`;
}

export function captionOf(part: Part, drawing: Surroundings, limit?: number): string {
  const { copy, box } = part;
  return `${roleOf(part, drawing)} ${copy ? quoted(copy, limit) : `${Math.round(widthOf(box))}×${Math.round(heightOf(box))}`}`;
}
