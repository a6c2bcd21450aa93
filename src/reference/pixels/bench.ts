import type { Fault } from '../../criteria/finding.js';
import { isMedia } from '../../criteria/scene/elements.js';
import type { Scene } from '../../criteria/scene/scene.js';
import type { Box, PageElement, View } from '../../model/capture.js';
import { minBy } from '../../model/collections.js';
import { heightOf, intersection, overlaps, widthOf } from '../../values/box.js';
import { roleOfBox } from '../elements/names.js';
import type { Ledger, RuleName } from '../ledger.js';
import type { Image } from './image.js';

/** An image of the design beside a screenshot of the page. Boxes are in the screenshot's pixels. */
export class PixelBench {
  readonly elements: PageElement[];
  /** Boxes whose pixels are not compared: they are excluded, or have a gap already. */
  readonly settled: Box[] = [];

  constructor(
    readonly expected: Image,
    readonly actual: Image,
    readonly view: View,
    readonly scene: Scene,
    readonly ledger: Ledger,
    /** Of the image's file. */
    readonly name: string,
  ) {
    this.elements = view.elements.filter(({ painted, pseudo, parent }) => painted && !pseudo && !parent?.svg);
  }

  inImage({ left, top, right, bottom }: Box): Box {
    const { left: x, top: y } = this.view.root.parent ? this.view.root.box : { left: 0, top: 0 };
    return { left: left - x, top: top - y, right: right - x, bottom: bottom - y };
  }

  /** The smallest element that covers most of a region. */
  elementOver(region: Box): PageElement {
    const areaOf = (box: Box): number => widthOf(box) * heightOf(box);
    const covering = this.elements.filter((element) => {
      const box = this.inImage(element.box);
      return overlaps(box, region) && areaOf(intersection(box, region)) >= areaOf(region) * 0.6;
    });
    return minBy(covering.toReversed(), ({ box }) => areaOf(box)) ?? this.view.root;
  }

  /** The outermost element that starts first at or below a row. */
  elementFrom(top: number): PageElement {
    const below = this.elements.filter(({ box, tag }) => this.inImage(box).top >= top && !/^(html|body)$/.test(tag));
    return minBy(below, ({ box }) => box.top) ?? this.view.root;
  }

  charge(
    rule: RuleName,
    element: PageElement,
    prominence: number,
    fault: Pick<Fault, 'current' | 'target' | 'identity'> & Partial<Fault>,
  ): void {
    const role = isMedia(element) ? 'picture' : roleOfBox(element, { view: this.view, blank: this.scene.blank });
    const defaults = { severity: 'major', role, property: '', blames: [] } as const;
    this.ledger.charge(rule, element, this.view.width, prominence, { ...defaults, ...fault });
  }
}
