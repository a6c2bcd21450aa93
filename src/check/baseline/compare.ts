import { presence } from '../../criteria/components/presence.js';
import { ProjectFiles } from '../../locate/project-files.js';
import { groupBy } from '../../model/collections.js';
import type { Design } from '../../model/design.js';
import { type BaselineReport, BLANK_PAGE_RULE, type DesignResult, type Gap } from '../../model/result.js';
import { hasSameValue, renamedFrom, withPlainColors } from '../former-ids.js';
import { beyond, extentOf } from './extent.js';
import type { Baseline, BaselineFile } from './file.js';

const EMPTY: Baseline = { schema: 2, components: [], widths: [], gaps: {} };

type Found = Pick<DesignResult, 'gaps' | 'components' | 'widths'>;

interface Terms {
  file: BaselineFile;
  design: Design;
  root: string;
}

interface Compared {
  gaps: Gap[];
  baseline: BaselineReport;
}

/** Accepts what the page has now. A blank page would make every gap seem closed, so it writes nothing. */
export async function writeBaseline(found: Found, { file, design, root }: Terms): Promise<Compared> {
  if (isBlank(found)) return { gaps: found.gaps, baseline: { file: file.name, closed: [] } };
  const files = new ProjectFiles(root);
  const { components, widths } = found;
  const accepted = found.gaps.filter(canBeAccepted);
  const gaps = sortedRecord(accepted.map((gap) => [gap.id, extentOf(gap, widths, files)]));
  const written = await file.write({ schema: 2, components, widths, gaps, tokens: tokensOf(design) });
  return {
    gaps: found.gaps.map((gap) => (accepted.includes(gap) ? { ...gap, accepted: true } : gap)),
    baseline: { file: file.name, closed: [], written: written || undefined },
  };
}

/** Marks the gaps that `stored` accepts. A page without a baseline is new, and starts from an empty one. */
export function compareWithBaseline(found: Found, stored: Baseline | undefined, terms: Terms): Compared {
  const { file, design, root } = terms;
  const baseline = stored ?? EMPTY;
  const files = new ProjectFiles(root);
  const successors = Object.entries(baseline.gaps).map(([storedId, extent]) => {
    const id = withPlainColors(storedId);
    const renamed = baseline.schema === 1 ? renamedFrom(id, found.gaps) : [];
    return { id, extent, gaps: found.gaps.filter((gap) => gap.id === id || renamed.includes(gap.id)) };
  });
  const gaps = found.gaps.map((gap): Gap => {
    const extent = canBeAccepted(gap) && successors.find((one) => one.gaps.includes(gap))?.extent;
    return extent ? (beyond(gap, extent, baseline.widths, files) ?? { ...gap, accepted: true }) : gap;
  });

  // A value that is still there may now be part of a worse gap, which has another id.
  const isInNewGap = (id: string): boolean => gaps.some((gap) => !gap.accepted && hasSameValue(id, gap));
  const closed = successors.flatMap((one) => (one.gaps.length === 0 && !isInNewGap(one.id) ? one.id : []));
  const isInDesign = (name: string): boolean => design.components.some((component) => component.name === name);
  const gone = baseline.components.filter((name) => isInDesign(name) && !found.components.includes(name));
  const changedTokens = baseline.tokens ? changesBetween(baseline.tokens, tokensOf(design)) : [];
  return {
    gaps,
    baseline: {
      file: file.name,
      closed: isBlank(found) ? [] : closed,
      missing: stored ? undefined : true,
      gone: gone.length > 0 && !isBlank(found) ? gone : undefined,
      changedTokens: changedTokens.length > 0 ? changedTokens : undefined,
    },
  };
}

function isBlank({ gaps }: Found): boolean {
  return gaps.some(({ rule }) => rule === BLANK_PAGE_RULE);
}

/** A blank page and a missing required component are never the accepted state of things. */
function canBeAccepted({ rule }: Gap): boolean {
  return rule !== BLANK_PAGE_RULE && rule !== presence.id;
}

/** Such as `color primary (dark)`. A name that has several values, as at several widths, gets them all. */
function tokensOf({ tokens }: Design): Record<string, string> {
  const named = groupBy(tokens, ({ group, name, theme }) => `${group} ${name}${theme ? ` (${theme})` : ''}`);
  return sortedRecord(
    [...named].map(([name, same]) => [name, [...new Set(same.map(({ value }) => value))].sort().join(' | ')]),
  );
}

/** Changed values come first. */
function changesBetween(
  before: Record<string, string>,
  now: Record<string, string>,
): NonNullable<BaselineReport['changedTokens']> {
  return Object.keys({ ...before, ...now })
    .map((name) => ({ name, from: before[name], to: now[name] }))
    .filter(({ from, to }) => from !== to)
    .sort((a, b) => Number(!a.from || !a.to) - Number(!b.from || !b.to));
}

function sortedRecord<Value>(entries: [string, Value][]): Record<string, Value> {
  return Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}
