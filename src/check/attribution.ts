import type { Session } from '../capture/session.js';
import { asNote, type Fault, type Finding } from '../criteria/finding.js';
import { spacing } from '../criteria/layout/spacing.js';
import { SCALE_RULES } from '../criteria/rules.js';
import { locate } from '../locate/locate.js';
import type { Located } from '../locate/place.js';
import { groupBy } from '../model/collections.js';
import type { Design } from '../model/design.js';
import { type DesignResult, TOKEN_USE_RULE } from '../model/result.js';
import { toPixels } from '../values/length.js';
import type { Entry } from './causes.js';
import type { Inspection } from './inspect.js';
import { type Charge, chargesIn, type Judged } from './judge.js';
import { applyLevels } from './levels.js';
import { isShipped, refinesStatedClass } from './shadcn.js';
import { asksForTokens, auditTokenUse, type Inquiry, inquiriesOf } from './token-use.js';

/** What was found in one theme. */
export interface Pass extends Judged, Pick<DesignResult, 'tokenUse'> {
  theme?: string;
}

export interface Attributed extends Pass {
  entries: Entry[];
}

/** `sound` drops the fault, `minor` makes it a note that costs no score and is never edited, and `major` raises it. */
type Ruling = 'sound' | 'minor' | 'major';

/** The rules that only compare a value with a scale, whatever element has it. */
const OF_SCALES = new Set([
  ...SCALE_RULES.flatMap(({ id }) => (id.startsWith('forbidden') ? [] : id)),
  'type-ratio',
  'breakpoint',
  'component-variant',
]);
/** The rules that choose a style by the element's tag. A library lets any tag take any of its theme's styles. */
const OF_TAGS = new Set(['heading-style', 'part-style']);
/** In pixels. Every library's spacing is a multiple of this, also where the theme states no unit. */
const FINEST_STEP = 2;
/** A spacing of up to this many pixels may be an optical adjustment, and need not be such a multiple. */
const NUDGE = 8;

/** Locates the faults, and then weighs what only the source tells: who wrote each value, and whether as a token. */
export async function attribute(
  pass: Pass,
  session: Session,
  { settings, coverage, root }: Inspection,
): Promise<Attributed> {
  const { scene, isBlank, theme } = pass;
  const judgements = applyLevels(pass.judgements, settings);
  const { design } = scene;
  const isAudited = !isBlank && typeof coverage === 'string' && asksForTokens(design, settings);
  const suspects = [...chargesIn(judgements, theme), ...(isAudited ? inquiriesOf(scene) : [])];
  const located = await locate(suspects, session, root);
  const audit = auditTokenUse(located.filter(isInquiry), scene, settings, theme);
  const all = [...located.filter((one): one is Entry => !isInquiry(one)), ...audit.entries];

  const rulings = new Map(all.map((entry) => [entry, rulingOn(entry, design, !settings.rules[entry.suspect.rule.id])]));
  const isExcused = (entry: Entry): boolean => rulings.get(entry) === 'sound' || rulings.get(entry) === 'minor';
  const byFinding = groupBy(all, ({ suspect }) => suspect.finding);
  const settle = (finding: Finding): Finding =>
    byFinding.get(finding)?.every(isExcused) ? { ...finding, credit: 1, prominence: 0 } : finding;
  const why = session.devtools ? 'no painted value was found in the files of the project' : 'it needs Chromium';
  return {
    ...pass,
    judgements: judgements.map(({ rule, findings }) => ({ rule, findings: findings.map(settle) })),
    entries: all.flatMap((entry) => ruled(entry, rulings.get(entry))),
    tokenUse: audit.share,
    unchecked: [...pass.unchecked, ...(isAudited && !audit.share ? [{ what: 'the use of tokens', why }] : [])],
  };
}

function isInquiry(located: Located<Charge | Inquiry>): located is Located<Inquiry> {
  return 'value' in located.suspect;
}

/** Undefined where the fault keeps its severity. `mayRaise` is false where the option `rules` has set that. */
function rulingOn(entry: Entry, design: Design, mayRaise: boolean): Ruling | undefined {
  const { id } = entry.suspect.rule;
  if (refinesStatedClass(entry)) return 'sound';
  if (isShipped(entry) && (OF_SCALES.has(id) || id === TOKEN_USE_RULE)) return 'minor';
  if (entry.place.writing?.as === 'default') return onDefault(entry, design);
  const ruling = id === spacing.id ? onSpacing(entry, design) : undefined;
  return ruling === 'major' && !mayRaise ? undefined : ruling;
}

/** For a value that a library chose, and the project didn't write. */
function onDefault({ suspect: { rule, element } }: Entry, { library }: Design): Ruling | undefined {
  // A library leaves a variable undefined so that a prop can set it.
  if (rule.id === 'undefined-variable') return 'sound';
  // Where the design is a theme, the values that its library derives from it count as part of the design.
  if (library && (OF_SCALES.has(rule.id) || OF_TAGS.has(rule.id))) return 'sound';
  const isFaintHint = rule.id === 'unreadable-text' && element.pseudo === '::placeholder';
  return OF_SCALES.has(rule.id) || isFaintHint ? 'minor' : undefined;
}

function onSpacing({ suspect: { fault }, place: { writing }, blame }: Entry, design: Design): Ruling | undefined {
  const { baseUnit } = design.layout;
  const unit = toPixels(baseUnit?.value ?? '') ?? Number.NaN;
  if (writing?.as === 'multiple' && writing.units.some((one) => Math.abs(one - unit) < 0.01)) return 'sound';
  if (writing?.as !== 'literal') return undefined;
  if (baseUnit?.certain && blame?.to !== undefined) return 'major';
  const pixels = Math.abs(toPixels(fault.current) ?? 0);
  return design.library && pixels > NUDGE && pixels % FINEST_STEP !== 0 ? 'major' : undefined;
}

function ruled(entry: Entry, ruling: Ruling | undefined): Entry[] {
  if (!ruling) return [entry];
  if (ruling === 'sound') return [];
  const { suspect, blame } = entry;
  const fault: Fault = ruling === 'minor' ? asNote(suspect.fault) : { ...suspect.fault, severity: 'major' };
  return [
    {
      ...entry,
      suspect: { ...suspect, fault },
      blame: fault.blames.find(({ property }) => property === blame?.property),
    },
  ];
}
