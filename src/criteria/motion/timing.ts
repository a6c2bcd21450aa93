import type { Allowed, Token } from '../../model/design.js';
import { isOfFamily, sameEasing } from '../../values/easing.js';
import { formatMilliseconds, toMilliseconds } from '../../values/time.js';
import { nearestNumber } from '../compare/nearest.js';
import { type Fault, MET, type Verdict } from '../finding.js';
import type { Movement } from './movements.js';

const TOLERANCE = 0.2;

/** Whether `milliseconds` is within a fifth of an allowed time, and the nearest one. */
export function nearestTime(
  milliseconds: number,
  allowed: Allowed,
): { stated: Allowed[number]; isMet: boolean } | undefined {
  const nearest = nearestNumber(milliseconds, allowed, toMilliseconds);
  const isMet = allowed.some((stated) => {
    const distance = nearestNumber(milliseconds, [stated], toMilliseconds)?.distance ?? Number.POSITIVE_INFINITY;
    return distance <= (toMilliseconds(stated.value) ?? 0) * TOLERANCE + 0.5;
  });
  return nearest && { stated: nearest.stated, isMet };
}

export function judgeDuration(movement: Movement, allowed: Allowed): Verdict | undefined {
  const nearest = nearestTime(movement.milliseconds, allowed);
  if (!nearest) return undefined;
  return nearest.isMet
    ? MET
    : off(`${movement.kind}-duration`, movement.duration, formatMilliseconds(movement.milliseconds), nearest.stated);
}

export function judgeEasing(movement: Movement, allowed: Allowed, ofDesign = allowed): Verdict | undefined {
  const first = allowed.find(({ name = '' }) => /default|standard|base|(?<!in-?)out$/.test(name)) ?? allowed[0];
  if (!first) return undefined;
  // A design that writes curves out means its keywords exactly.
  const isLoose = !ofDesign.some((one: Partial<Token>) => !one.supplied && one.value?.startsWith('cubic-bezier'));
  const isMet = allowed.some(
    ({ value }) => sameEasing(value, movement.easing) || (isLoose && isOfFamily(movement.easing, value)),
  );
  return isMet ? MET : off(`${movement.kind}-timing-function`, movement.easing, movement.easing, first);
}

function off(property: string, from: string, current: string, stated: Allowed[number]): Verdict {
  const fault: Fault = {
    severity: 'major',
    property,
    current,
    target: stated.value,
    stated,
    blames: [{ property, from, to: stated.value }],
  };
  return { credit: 0, fault };
}
