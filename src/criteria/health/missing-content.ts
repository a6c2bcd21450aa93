import type { Capture, PageElement, View } from '../../model/capture.js';
import { minBy } from '../../model/collections.js';
import { heightOf, overlaps, widthOf } from '../../values/box.js';
import { showsContent } from '../blank-page.js';
import { broken, type Finding } from '../finding.js';
import type { Rule } from '../rule.js';
import { boxesIn, elementsById, hasWords, isFormControl, isMedia, subtreeOf } from '../scene/elements.js';

/** As much as a framework's message that something went wrong, with a button to try again. */
const NEXT_TO_NOTHING = { characters: 200, texts: 4, picture: 200 };

/** Is the page blank at some width, nearly empty after an error, or mostly transparent? */
export const missingContent: Rule = {
  id: 'missing-content',
  criterion: 'components',
  weight: 2,
  *judge({ capture, widest }) {
    if (!capture.wholePage) return;
    yield* blankWidths(capture.views);
    yield* crashed(capture, widest);
    yield* capture.views.flatMap(leftTransparent);
  },
};

function blankWidths(views: View[]): Finding[] {
  const sound = views.filter((view) => showsContent(view));
  return views
    .filter((view) => !sound.includes(view))
    .map((view) => {
      const nearest = minBy(sound, ({ width }) => Math.abs(width - view.width));
      const element = (nearest && hiddenPart(nearest.root, view)) ?? view.root;
      const here = elementsById(view).get(element.id);
      const [property, from] = here
        ? ['visibility', here.style.visibility]
        : view.transparent.some(({ id }) => id === element.id)
          ? ['opacity', '0']
          : ['display', 'none'];
      return broken(
        { element, widths: [view.width] },
        {
          role: 'page',
          property: '',
          current: 'blank',
          target: 'visible content',
          blames: from === 'visible' ? [] : [{ property, from }],
          note: from === 'visible' ? 'no text, picture or control is visible' : undefined,
        },
      );
    });
}

/** Goes down to where most of the text is, as far as the blank view still has the way. */
function hiddenPart(element: PageElement, blank: View): PageElement | undefined {
  if (elementsById(blank).get(element.id)?.style.visibility !== 'visible') return element;
  const fullest = minBy(boxesIn(element), ({ textWithin }) => -textWithin);
  return fullest && hiddenPart(fullest, blank);
}

function crashed({ errors, speaksOfFailure, views }: Capture, widest: View): Finding[] {
  const [error] = errors;
  const content = widest.elements.find(({ tag, role }) => tag === 'main' || role === 'main') ?? widest.root;
  // An app's bar and footer may outlive what was between them.
  const isEmptied = content !== widest.root && content.textWithin <= NEXT_TO_NOTHING.characters / 4;
  if (error === undefined || !isNextToNothing(isEmptied ? content : widest.root)) return [];
  if (!speaksOfFailure && isShortButWhole(content, widest)) return [];
  return [
    broken(
      { element: content, widths: views.map(({ width }) => width) },
      {
        role: 'page',
        property: '',
        current: `next to nothing, after the uncaught error "${error}"`,
        identity: 'crashed',
        target: 'the content of the page',
        blames: [],
        note: 'a script of the page threw an error that nothing caught',
      },
    ),
  ];
}

/** Such as a holding page, whose error may be that of a blocked analytics script. */
function isShortButWhole(content: PageElement, { elements }: View): boolean {
  const texts = subtreeOf(content).filter((part) => part.painted && hasWords(part));
  return texts.length >= 2 && elements.some(({ tag, painted }) => painted && tag === 'h1');
}

function isNextToNothing(root: PageElement): boolean {
  const parts = subtreeOf(root).filter(({ painted }) => painted);
  const isSubstantial = (part: PageElement): boolean =>
    (isFormControl(part) && part.tag !== 'button') ||
    (isMedia(part) && Math.min(widthOf(part.box), heightOf(part.box)) >= NEXT_TO_NOTHING.picture);
  return (
    root.textWithin <= NEXT_TO_NOTHING.characters &&
    parts.filter(hasWords).length <= NEXT_TO_NOTHING.texts &&
    !parts.some(isSubstantial)
  );
}

/** A block with most of the page's text that nothing fades in. A slide or a tab lies under another, and is no fault. */
function leftTransparent(view: View): Finding[] {
  const { root, elements, width } = view;
  return view.transparent
    .filter(({ text }) => text > root.textWithin && showsContent(view))
    .filter(({ box }) => !elements.some((other) => other.text > 0 && !other.layer && overlaps(other.box, box, 4)))
    .map(({ id, box }) =>
      broken(
        { element: { ...root, id, box, siblingGroup: -1 - id }, widths: [width] },
        { role: 'page', property: 'opacity', current: '0', target: '1', blames: [{ property: 'opacity', from: '0' }] },
      ),
    );
}
