import type { PageElement } from '../../model/capture.js';
import { groupBy, sumBy } from '../../model/collections.js';
import type { Longhand } from '../../model/style.js';
import type { Appearance } from './appearances.js';
import { closest, hasWords, headingLevelOf, isFormControl } from './elements.js';

/** Where nearly all the text sets its own style, what is left to inherit is not what the page reads as. */
const LEAST_SHARE = 0.1;

/**
 * Body text is the text that takes `property` from the page as a whole: from the body, or from a wrapper
 * round nearly all the text. One of each style stands for the rest.
 */
export function bodyText(appearances: Appearance[], property: Longhand, wholePage: boolean): Appearance[] {
  const running = appearances.filter(({ element }) => isRunningText(element));
  const inheriting = running.filter(({ element }) => inherits(element, property, wholePage));
  const amountOf = (texts: Appearance[]): number => sumBy(texts, ({ element, widths }) => element.text * widths.length);
  if (amountOf(inheriting) < amountOf(running) * LEAST_SHARE) return [];
  const styles = groupBy(
    inheriting,
    ({ element, widths }) => `${element.style[property]} ${element.style['font-size']} ${widths}`,
  );
  return [...styles.values()].map((texts) => texts.find(({ element }) => element.tag === 'p') ?? texts[0]);
}

function isRunningText(element: PageElement): boolean {
  return (
    hasWords(element) &&
    !element.pseudo &&
    !element.svg &&
    !closest(element, (above) => isFormControl(above) || headingLevelOf(above) !== undefined)
  );
}

function inherits(element: PageElement, property: Longhand, wholePage: boolean): boolean {
  const body = closest(element, ({ tag }) => tag === 'body');
  const isBase = (above: PageElement): boolean =>
    above === body ||
    (wholePage &&
      above !== element &&
      above.textWithin >= (body?.textWithin ?? 0) * 0.95 &&
      above.textWithin > element.textWithin);
  const differs = ({ style }: PageElement): boolean =>
    style[property] !== element.style[property] ||
    (property === 'line-height' && style['font-size'] !== element.style['font-size']);
  const end = closest(element, (above) => differs(above) || isBase(above));
  return end !== undefined && !differs(end);
}
