import { groupBy } from '../../../model/collections.js';
import { someOf } from '../../../report/text.js';
import type { Project } from '../../workspace/project.js';
import type { Task } from '../implementer.js';
import { Backfires, type FileEdit } from './backfire.js';
import { type Repair, repairsOf } from './repairs.js';
import { disagree, hasOtherUsers } from './shared.js';
import type { Aim, EditSite } from './site.js';
import { Sources } from './sources.js';

type Placed = Repair & { site: EditSite };
type IsSuspect = (repair: Placed, aim: Aim) => boolean;

/** Each run of the loop has a Project of its own. */
const backfiresIn = new WeakMap<Project, Backfires>();

/** Rewrites the values at fault to the design's. It needs no model and no network. */
export async function repairValues({ project, gaps, setback, backfired = [] }: Task): Promise<string | undefined> {
  const open = gaps.flatMap(repairsOf);
  if (open.length === 0) return 'No open gap can be closed by changing a value.';

  const sources = new Sources(project);
  const backfires = backfiresIn.get(project) ?? new Backfires();
  backfiresIn.set(project, backfires);
  const uncovered = backfires.learn(backfired, (repair) =>
    place(repair, sources).some(({ site, aims }) => site.mend(aims).length > 0),
  );
  const repairs = uncovered ? [...uncovered, ...open] : setback ? saferPart(open) : open;
  const isSuspect: IsSuspect = (repair, aim) =>
    !backfired.includes(repair.gap) && backfires.isSuspect(repair, aim, repair.site.variable !== undefined);

  const edits = new Map<string, FileEdit>();
  for (const users of bySite(plan(repairs, sources, isSuspect))) {
    const [{ site }] = users;
    const aims = users.flatMap((user) => user.aims.filter((aim) => !isSuspect(user, aim)));
    const inFile = edits.get(site.file) ?? { before: sources.open(site.file).text, splices: [] };
    if (aims.length > 0) inFile.splices.push(...site.mend(aims));
    edits.set(site.file, inFile);
  }
  for (const [file, { splices }] of edits) sources.open(file).save(splices);
  backfires.record(edits, repairs);

  const skipped = [...new Set(repairs.map(({ source }) => source.file))].filter((file) => !sources.canEdit(file));
  return skipped.length > 0 ? `Skipped ${someOf(skipped)}: not editable, or not well formed.` : undefined;
}

/** Decides for each variable at fault whether to redefine it or to replace its uses. */
function plan(repairs: Repair[], sources: Sources, isSuspect: IsSuspect): Placed[] {
  const atUses = (repair: Repair): Placed[] => repair.uses.flatMap((source) => place({ ...repair, source }, sources));
  const placed = repairs.flatMap((repair) =>
    sources.canEdit(repair.source.file) ? place(repair, sources) : atUses(repair),
  );
  return bySite(placed).flatMap((users) => {
    const [first] = users;
    const { variable } = first.site;
    if (!variable) return users;
    const agreeing = users.filter(({ aims }) => !disagree(first.aims, aims));
    const aims = agreeing.flatMap((user) => user.aims);
    const seen = users.flatMap(({ uses }) => uses);
    if (
      aims.some((aim) => isSuspect(first, aim)) ||
      hasOtherUsers(variable, aims, sources.mentionsOf(variable), seen)
    ) {
      return users.flatMap(atUses);
    }
    sources.changing.add(variable);
    return users.flatMap((user) => (agreeing.includes(user) ? user : atUses(user)));
  });
}

function place(repair: Repair, sources: Sources): Placed[] {
  const site = repair.aims[0] && sources.siteAt(repair.source, repair.aims[0]);
  return site ? [{ ...repair, site }] : [];
}

function bySite(placed: Placed[]): [Placed, ...Placed[]][] {
  return [...groupBy(placed, ({ site }) => `${site.file} ${site.offset} ${site.state}`).values()];
}

/** The same gaps would give the same edit again, so after an undo with no clue to its cause only the gravest are tried. */
function saferPart(repairs: Repair[]): Repair[] {
  const gravest = repairs.filter(({ gap }) => gap.severity === repairs[0]?.gap.severity);
  return gravest.length < repairs.length ? gravest : gravest.slice(0, Math.ceil(gravest.length / 2));
}
