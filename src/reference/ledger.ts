import { type Fault, type Finding, withoutChanges } from '../criteria/finding.js';
import type { Judgement } from '../criteria/score.js';
import type { PageElement } from '../model/capture.js';
import { groupBy, sumBy } from '../model/collections.js';
import { REFERENCE_RULES as RULES } from '../model/reference-rules.js';

export type RuleName = keyof typeof RULES;

/** The least that one cause weighs, beside all else in its criterion. A long page must not dilute it. */
const LEAST_SHARE = { blocker: 0.12, major: 0.06, minor: 0.01 };
/** More values than this across the widths come from one fluid value, which no single number mends. */
const MOST_STEPS = 3;

interface Charge {
  rule: RuleName;
  element: PageElement;
  widths: number[];
  prominence: number;
  fault: Fault;
}

/** Gathers what is met and what is at fault at each width, widest first, and turns it into findings. */
export class Ledger {
  #weighed = new Map<RuleName, Map<string, { total: number; earned: number }>>();
  #charges = new Map<string, Charge>();

  constructor(
    private readonly root: PageElement,
    private readonly widest: number,
  ) {}

  /** Counts something that is no gap of its own. Things with the same `value` are repeats. */
  weigh(rule: RuleName, value: string, prominence: number, credit: number): void {
    const values = this.#weighed.get(rule) ?? new Map();
    const { total, earned } = values.get(value) ?? { total: 0, earned: 0 };
    this.#weighed.set(rule, values.set(value, { total: total + prominence, earned: earned + prominence * credit }));
  }

  charge(rule: RuleName, element: PageElement, width: number, prominence: number, fault: Fault): void {
    const key = `${element.id} ${causeOf(rule, fault)}`;
    const charge = this.#charges.get(key) ?? { rule, element, widths: [], prominence, fault };
    if (charge.widths[0] !== width) charge.widths.unshift(width);
    this.#charges.set(key, charge);
  }

  /** Geometry that is right on the widest screen and wrong on a narrower one is a matter of responsiveness. */
  geometryAt(width: number): RuleName {
    return width === this.widest ? 'layout' : 'responsive';
  }

  judgements(): Judgement[] {
    const charges = groupBy(this.#withoutFluidSteps(), ({ rule, widths }) =>
      rule === 'layout' ? this.geometryAt(widths.at(-1) as number) : rule,
    );
    return (Object.keys(RULES) as RuleName[]).map((name) => {
      const counted = [...(this.#weighed.get(name) ?? [])].map(
        ([value, { total, earned }]): Finding => ({
          element: this.root,
          widths: [this.widest],
          value,
          prominence: total,
          credit: total > 0 ? earned / total : 1,
        }),
      );
      const whole = sumBy(counted, ({ prominence }) => Math.sqrt(prominence));
      const { criterion, weight } = RULES[name];
      const peers = [...this.#weighed.keys()]
        .map((other) => RULES[other])
        .filter((rule) => rule.criterion === criterion);
      const reach = (whole * sumBy(peers, (rule) => rule.weight)) / weight;
      const causes = groupBy(charges.get(name) ?? [], ({ fault }) => causeOf(name, fault));
      const faults = [...causes].flatMap(([value, group]) => findingsOf(group, value, reach));
      return { rule: { id: `reference-${name}`, ...RULES[name] }, findings: [...counted, ...faults] };
    });
  }

  #withoutFluidSteps(): Charge[] {
    const byDeclaration = groupBy(this.#charges, ([key, { rule, element, fault }]) =>
      fault.blames.length > 0 ? `${rule} ${element.id} ${fault.property} ${fault.state}` : key,
    );
    return [...byDeclaration.values()].flatMap((entries) => {
      const steps = entries.map(([, charge]) => charge);
      if (steps.length <= MOST_STEPS) return steps;
      const [[, widest]] = entries;
      const widths = [...new Set(steps.flatMap((step) => step.widths))].sort((a, b) => a - b);
      return { ...widest, widths, fault: { ...widest.fault, blames: withoutChanges(widest.fault.blames) } };
    });
  }
}

function causeOf(rule: RuleName, { role, property, state, identity }: Fault): string {
  return `${rule} ${role} ${property} ${state} ${identity}`;
}

function findingsOf(cause: [Charge, ...Charge[]], value: string, whole: number): Finding[] {
  const { severity } = cause[0].fault;
  const least = (LEAST_SHARE[severity] * whole) ** 2 / sumBy(cause, ({ widths }) => widths.length);
  const credit = severity === 'minor' ? 0.6 : 0;
  return cause.map(({ element, widths, prominence, fault }) => ({
    element,
    widths,
    value,
    prominence: prominence + least,
    credit,
    fault,
  }));
}
