import type { Fault } from '../../criteria/finding.js';
import { type Movement, movementsOf } from '../../criteria/motion/movements.js';
import { judgeDuration, judgeEasing } from '../../criteria/motion/timing.js';
import { subtreeOf } from '../../criteria/scene/elements.js';
import type { PageElement } from '../../model/capture.js';
import { groupBy } from '../../model/collections.js';
import { formatMilliseconds } from '../../values/time.js';
import type { Bench } from './bench.js';
import { roleOfBox } from './names.js';

const PROMINENCE = 50;

/** Each transition and animation of the reference must be on the page. A still mock-up forbids none. */
export function compareMotion(bench: Bench): void {
  const { wanted, actual, pairing, ledger, width } = bench;
  const signatureOf = (element: PageElement): number => pairing.contentsOf(element).signature;
  const movers = subtreeOf(wanted.root).filter(({ painted, style }) => painted && movementsOf(style).length > 0);
  if (movers.length === 0) return;
  const holders = groupBy(subtreeOf(actual.root), signatureOf);

  for (const mover of movers) {
    if (!pairing.hasTwin(mover)) continue;
    const twins = holders.get(signatureOf(mover)) ?? [];
    const offered = twins.flatMap((element) => movementsOf(element.style).map((movement) => ({ element, movement })));
    for (const due of movementsOf(mover.style)) {
      const ofKind = offered.filter(({ movement }) => movement.kind === due.kind);
      const found = ofKind.find(({ movement }) => movement.name === due.name) ?? ofKind[0];
      const faults = found ? timingFaults(bench, mover, due, found.movement) : [absence(due)];
      const element = found?.element ?? twins.find(({ tag }) => tag === mover.tag) ?? twins.at(-1);
      if (faults.length < 2)
        ledger.weigh('motion', `${due.duration} ${due.easing}`, PROMINENCE, faults.length === 0 || found ? 1 : 0);
      for (const fault of faults) {
        const facts = {
          role: element && roleOfBox(element, actual),
          identity: `${fault.current}~${fault.target}`,
          stated: { source: bench.sourceOf(mover) },
        };
        if (element) ledger.charge('motion', element, width, PROMINENCE, { ...fault, ...facts });
      }
    }
  }
}

function timingFaults(bench: Bench, mover: PageElement, due: Movement, found: Movement): Fault[] {
  const stating = (value: string) => [{ value, certain: true, source: bench.sourceOf(mover) }];
  const verdicts = [
    judgeDuration(found, stating(formatMilliseconds(due.milliseconds))),
    judgeEasing(found, stating(due.easing)),
  ];
  return verdicts.flatMap((verdict) => verdict?.fault ?? []);
}

function absence({ kind, milliseconds, easing }: Movement): Fault {
  const blames = [{ property: `${kind}-duration`, from: '0s' }];
  return {
    severity: 'major',
    property: kind,
    current: 'none',
    target: `${formatMilliseconds(milliseconds)} ${easing}`,
    blames,
  };
}
