import type { PageElement } from '../../model/capture.js';
import { groupBy, memoizeWeakly, sumBy } from '../../model/collections.js';
import type { Longhand } from '../../model/style.js';
import type { Appearance } from './appearances.js';
import { closest, hasWords, headingLevelOf, isFormControl } from './elements.js';
import { isFilled } from './surfaces.js';

/** Where nearly all the text sets its own style, what is left to inherit is not what the page reads as. */
const LEAST_SHARE = 0.1;
const LONGEST_LABEL = 40;
const MOST = 2 / 3;

/**
 * Body text is the text that takes `property` from the page as a whole: from the body, or from a wrapper
 * round nearly all the text. This gives the element that it takes it from.
 */
export function bodyText(appearances: Appearance[], property: Longhand, wholePage: boolean): Appearance[] {
  const running = runningTextIn(appearances);
  const inheriting = running.flatMap((text) => {
    const base = baseOf(text.element, property, wholePage);
    return base ? [{ text, base }] : [];
  });
  const amountOf = ({ element, widths }: Appearance): number => element.text * widths.length;
  if (sumBy(inheriting, ({ text }) => amountOf(text)) < sumBy(running, amountOf) * LEAST_SHARE) return [];
  const alike = groupBy(inheriting, ({ base, text }) => `${base.id} ${base.style[property]} ${text.widths}`);
  return [...alike.values()].map(([{ text, base }]) => ({ ...text, element: base }));
}

const runningTextIn = memoizeWeakly((all: Appearance[]) => all.filter(({ element }) => isRunningText(element)));

export function isRunningText(element: PageElement): boolean {
  return (
    hasWords(element) &&
    !element.pseudo &&
    !element.svg &&
    !closest(element, (above) => isFormControl(above) || isButtonLink(above) || headingLevelOf(above) !== undefined)
  );
}

function isButtonLink(element: PageElement): boolean {
  return element.link === true && element.textWithin <= LONGEST_LABEL && isFilled(element);
}

function baseOf(element: PageElement, property: Longhand, wholePage: boolean): PageElement | undefined {
  const body = closest(element, ({ tag }) => tag === 'body');
  // A `main` with a value of its own hands that to all but the bars round it.
  const isOwnMain = ({ tag, style, parent, textWithin }: PageElement): boolean =>
    tag === 'main' && style[property] !== parent?.style[property] && textWithin >= (body?.textWithin ?? 0) * MOST;
  const isBase = (above: PageElement): boolean =>
    above === body ||
    (wholePage &&
      above !== element &&
      (above.textWithin >= (body?.textWithin ?? 0) * 0.95 || isOwnMain(above)) &&
      above.textWithin > element.textWithin);
  const differs = ({ style }: PageElement): boolean =>
    style[property] !== element.style[property] ||
    (property === 'line-height' && style['font-size'] !== element.style['font-size']);
  const end = closest(element, (above) => differs(above) || isBase(above));
  return end && !differs(end) ? end : undefined;
}
