import { subtreeOf } from '../../criteria/scene/elements.js';
import { groupBy } from '../../model/collections.js';
import { assign } from './assign.js';
import { lookApart, placeApart, sizeApart } from './likeness.js';
import type { Pairing } from './pairing.js';
import { type Drawing, type Part, partOf } from './parts.js';

/** Pairs the fills and frames by what is in them. One that has lost its paint is paired with the bare element. */
export function pairPanels(pairing: Pairing): void {
  const signatureOf = ({ element }: Part): number => pairing.contentsOf(element).signature;
  const costOf = (a: Part, b: Part): number => 0.7 * sizeApart(a.box, b.box) + 0.3 * lookApart(a, b);
  const pairTwins = (wanted: Part[], actual: Part[], limit: number): void => {
    const candidates = groupBy(pairing.unpaired(actual), signatureOf);
    for (const [signature, panels] of groupBy(pairing.unpaired(wanted), signatureOf)) {
      if (signature === 0) continue;
      for (const [a, b] of assign(panels, candidates.get(signature) ?? [], costOf, limit))
        pairing.join(a, b, pairing.contentsOf(a.element).isSure);
    }
  };
  const { wanted, actual } = pairing;
  pairTwins(wanted.panels, actual.panels, 1.1);
  pairByPlace(pairing);
  if (pairing.unpaired(wanted.panels).length > 0) pairTwins(wanted.panels, bareBoxes(actual), 0.7);
  if (pairing.unpaired(actual.panels).length > 0) pairTwins(bareBoxes(wanted), actual.panels, 0.7);
}

function bareBoxes({ root, parts, panels }: Drawing): Part[] {
  const drawn = new Set([...panels, ...parts.filter(({ kind }) => kind !== 'text')].map(({ element }) => element));
  return subtreeOf(root)
    .filter(
      (element) => element.painted && !element.pseudo && !drawn.has(element) && !/^(html|body)$/.test(element.tag),
    )
    .map((element) => partOf('panel', element));
}

/** A card that something has moved out of, or a backdrop that is drawn by a sibling of what lies on it. */
function pairByPlace(pairing: Pairing): void {
  const leftIn = ({ parts, panels }: Drawing): Part[] =>
    pairing
      .unpaired([
        ...panels.filter(({ element }) => pairing.contentsOf(element).count > 0),
        ...parts.filter(({ kind }) => kind === 'shape'),
      ])
      .sort((a, b) => a.box.top - b.box.top);
  // Two whose contents are whole on both pages are different things, such as striped sections that have changed places.
  const isWhole = ({ kind, element }: Part): boolean => kind === 'panel' && pairing.hasTwin(element);
  const costOf = (a: Part, b: Part): number =>
    (a.kind === 'shape' && b.kind === 'shape') || (isWhole(a) && isWhole(b))
      ? 1
      : 0.4 * sizeApart(a.box, b.box) + 0.4 * lookApart(a, b) + 0.2 * placeApart(a.box, b.box, 0);
  for (const [a, b] of assign(leftIn(pairing.wanted), leftIn(pairing.actual), costOf, 0.35)) pairing.join(a, b, false);
}
