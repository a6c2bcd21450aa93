import { groupBy } from '../../../model/collections.js';
import type { Location } from '../../../model/location.js';
import type { Gap } from '../../../model/result.js';
import { someOf } from '../../../report/text.js';
import type { Implementer, Task } from '../implementer.js';
import { mayHaveBackfired } from './backfire.js';
import { remediesFor } from './overflow.js';
import { isPlainValue } from './rewrite.js';
import { disagree, hasOtherUsers } from './shared.js';
import type { Aim, Site } from './site.js';
import { Sources } from './sources.js';

/** What one occurrence of a gap needs. */
interface Fault {
  source: Location;
  uses: Location[];
  aims: Aim[];
}

type Placed = Fault & { site: Site };

/** Rewrites the values at fault to the design's. It needs no model and no network. */
export const tokensImplementer: Implementer = { name: 'tokens', confined: true, prepare() {}, edit };

async function edit({ project, gaps, setback, backfired = [] }: Task): Promise<string | undefined> {
  const faults = (setback && backfired.length === 0 ? saferPart(gaps) : gaps).flatMap(faultsOf);
  if (faults.length === 0) return 'No open gap can be closed by changing a value.';

  const sources = new Sources(project);
  const place = (fault: Fault): Placed[] => {
    const site = fault.aims[0] && sources.siteAt(fault.source, fault.aims[0]);
    return site ? [{ ...fault, site }] : [];
  };
  const atUses = ({ uses, aims }: Fault): Placed[] => uses.flatMap((source) => place({ source, aims, uses: [] }));
  const isSuspect = ({ site, source }: Placed, aim: Aim): boolean =>
    mayHaveBackfired({ line: source.line, isShared: site.variable !== undefined }, aim, backfired);

  const placed = faults.flatMap((fault) => (sources.canEdit(fault.source.file) ? place(fault) : atUses(fault)));
  const planned = bySite(placed).flatMap((users) => {
    const [{ site, aims: leading }] = users;
    if (!site.variable) return users;
    const [agreeing, others] = [false, true].map((is) => users.filter(({ aims }) => disagree(leading, aims) === is));
    const aims = agreeing?.flatMap((user) => user.aims) ?? [];
    if (aims.some((aim) => isSuspect(users[0], aim)) || hasOtherUsers(site.variable, aims, sources.library.all())) {
      return users.flatMap(atUses);
    }
    sources.changing.add(site.variable);
    return [...(agreeing ?? []), ...(others ?? []).flatMap(atUses)];
  });

  const edits = bySite(planned).map((users) => {
    const aims = users.flatMap((user) => user.aims.filter((aim) => !isSuspect(user, aim)));
    return { file: users[0].site.file, splices: aims.length > 0 ? users[0].site.mend(aims) : [] };
  });
  for (const [file, inFile] of groupBy(edits, (one) => one.file)) {
    sources.open(file).save(inFile.flatMap(({ splices }) => splices));
  }

  const skipped = [...new Set(faults.map(({ source }) => source.file))].filter((file) => !sources.canEdit(file));
  return skipped.length > 0 ? `Skipped ${someOf(skipped)}: not editable, or not well formed.` : undefined;
}

function bySite(placed: Placed[]): [Placed, ...Placed[]][] {
  return [...groupBy(placed, ({ site }) => `${site.file} ${site.offset}`).values()];
}

/** The same gaps would give the same edit again, so after an undo with no clue to its cause only the gravest are tried. */
function saferPart(gaps: Gap[]): Gap[] {
  const fixable = gaps.filter((gap) => faultsOf(gap).length > 0);
  const gravest = fixable.filter(({ severity }) => severity === fixable[0]?.severity);
  return gravest.length < fixable.length ? gravest : gravest.slice(0, Math.ceil(gravest.length / 2));
}

function faultsOf(gap: Gap): Fault[] {
  return gap.occurrences.flatMap(({ source, changes, uses = [] }) => {
    const wanted: Aim[] = changes?.map((change) => ({ ...change, token: gap.token })) ?? remediesFor(gap);
    const aims = wanted.filter(({ to }) => isPlainValue(to));
    return source && aims.length > 0 && !/^[a-z][a-z\d+.-]+:/i.test(source.file) ? { source, uses, aims } : [];
  });
}
