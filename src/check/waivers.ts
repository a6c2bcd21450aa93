import type { Session } from '../capture/session.js';
import type { Finding } from '../criteria/finding.js';
import { InputError } from '../model/errors.js';
import type { Waiver } from '../model/options.js';
import type { DesignResult } from '../model/result.js';
import type { Cause } from './causes.js';
import { renamedFrom, withPlainColors } from './former-ids.js';

export interface Waiving {
  /** The causes that no waiver covers. */
  causes: Cause[];
  /** The findings that a waiver covers. They cost no score. */
  waived: Set<Finding>;
  report: DesignResult['waivers'];
}

export async function applyWaivers(causes: Cause[], waivers: Waiver[], session?: Session): Promise<Waiving> {
  const waived = new Set<Finding>();
  const report: NonNullable<DesignResult['waivers']> = [];
  for (const waiver of waivers) {
    const named = waiver.gap === undefined ? causes : causesNamed(withPlainColors(waiver.gap), causes);
    const covered = await idsCovered(waiver, named, session);
    const ids = new Set<string>();
    for (const cause of named) {
      for (const { suspect } of cause.filter((entry) => covered.has(entry.suspect.element.id))) {
        waived.add(suspect.finding);
        ids.add(cause[0].suspect.id);
      }
    }
    report.push({ ...waiver, waived: [...ids].sort() });
  }

  const left = causes.flatMap((cause): Cause[] => {
    const [first, ...rest] = cause.filter(({ suspect }) => !waived.has(suspect.finding));
    return first ? [[first, ...rest]] : [];
  });
  return { causes: left, waived, report: waivers.length > 0 ? report : undefined };
}

/** The causes whose id is `name`, starts with it, or was `name` in an earlier release. */
function causesNamed(name: string, causes: Cause[]): Cause[] {
  const gaps = causes.map(([{ suspect }]) => ({ ...suspect.fault, id: suspect.id, rule: suspect.rule.id }));
  const renamed = renamedFrom(name, gaps);
  return causes.filter(([{ suspect }]) => `${suspect.id}/`.startsWith(`${name}/`) || renamed.includes(suspect.id));
}

async function idsCovered({ selector }: Waiver, causes: Cause[], session?: Session): Promise<Set<number>> {
  const ids = [...new Set(causes.flat().map(({ suspect }) => suspect.element.id))];
  if (selector === undefined) return new Set(ids);
  if (!session) throw new InputError(`A waiver with a selector (${selector}) needs the page, and not only a capture.`);
  const within = await session.withMatches(selector, (elements) =>
    session.remote.ask(
      (probe, given: { elements: Element[]; ids: number[] }) => probe.idsWithin(given.elements, given.ids),
      { elements, ids },
    ),
  );
  return new Set(within);
}
