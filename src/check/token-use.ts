import { type Fault, remark } from '../criteria/finding.js';
import { type PaintedValue, paintedValues } from '../criteria/painted-values.js';
import type { Scene } from '../criteria/scene/scene.js';
import type { Located, Suspect } from '../locate/place.js';
import { groupBy } from '../model/collections.js';
import type { Design, Stated } from '../model/design.js';
import type { Settings } from '../model/options.js';
import { type DesignResult, TOKEN_USE_RULE } from '../model/result.js';
import { readable } from '../values/readable.js';
import type { Entry } from './causes.js';
import { gapId } from './judge.js';

/** A painted value, to be located like a fault, since only its source tells whether it is one. */
export interface Inquiry extends Suspect {
  value: PaintedValue;
}

interface Audit {
  entries: Entry[];
  share?: DesignResult['tokenUse'];
}

export function asksForTokens({ tokensOnly }: Design, { rules }: Settings): boolean {
  const level = rules[TOKEN_USE_RULE];
  return level ? level !== 'off' : tokensOnly !== undefined;
}

export function inquiriesOf(scene: Scene): Inquiry[] {
  return paintedValues(scene).map((value) => {
    const { element, widths, property, state, current, longhands, css } = value;
    const blames = longhands.map((longhand) => ({ property: longhand, from: css }));
    // It is the use that has to name a token. A variable's own definition is a literal by nature.
    const fault: Fault = { severity: 'minor', property, state, current, target: 'a token', blames, isWrongToken: true };
    return { element, widths, fault, value, isInquiry: true };
  });
}

/** Charges each value that the project spells out where a token belongs, and counts those that come from one. */
export function auditTokenUse(located: Located<Inquiry>[], scene: Scene, { rules }: Settings, theme?: string): Audit {
  const { design } = scene;
  const names = new Set(
    design.tokens.filter(({ supplied }) => !(supplied && design.library)).map(({ name }) => shadeIn(name)),
  );
  const isToken = ({ place: { writing } }: Located): boolean =>
    writing?.as === 'token' ||
    writing?.as === 'multiple' ||
    (writing?.as === 'shade' && names.has(shadeIn(writing.name)));
  // A library's defaults and the literal colours of an SVG are not counted.
  const written = located.filter(
    ({ place: { writing, action }, suspect: { element } }) =>
      writing && writing.as !== 'default' && !(element.svg && writing.as === 'literal' && !action),
  );
  const literals = written.filter((one) => !isToken(one));
  // A literal is a fault only if the code has a token of its group to use instead.
  const available = new Set([
    ...written.filter(isToken).map(({ suspect }) => suspect.value.group),
    ...design.tokens.filter(({ variable, key }) => variable ?? key).map(({ group }) => group),
  ]);
  const level = rules[TOKEN_USE_RULE];
  const severity = level && level !== 'off' ? level : 'major';

  const entries = literals.flatMap(({ suspect: { value, fault: bare }, blame, place }): Entry[] => {
    const isClass = place.action?.kind === 'change-class';
    const scopes = [value.group, ...(isClass && place.writing?.as === 'literal' ? ['arbitrary'] : [])];
    const demand = design.tokensOnly?.find((one) => scopes.includes(one.value));
    if (!(demand || level) || !(isClass || available.has(value.group))) return [];
    const fault = { ...bare, severity, ...remedy(value, demand) };
    const rule = { id: TOKEN_USE_RULE, criterion: value.criterion, weight: 0 };
    const suspect = {
      element: value.element,
      widths: value.widths,
      fault,
      rule,
      theme,
      finding: remark(value, fault),
      id: gapId(rule.id, fault),
    };
    return [{ suspect, blame: fault.blames.find(({ property }) => property === blame?.property), place }];
  });
  const count = (list: Located<Inquiry>[]): number => groupBy(list, ({ suspect }) => suspect).size;
  const painted = count(written);
  return { entries, share: painted > 0 ? { fromTokens: painted - count(literals), painted } : undefined };
}

function remedy(value: PaintedValue, demand: Stated | undefined): Pick<Fault, 'target' | 'stated' | 'blames'> {
  const { stated, target, isOneOfSeveral } = value.instead() ?? {};
  const source = demand?.source ?? stated?.source;
  const to = isOneOfSeveral ? undefined : target;
  return {
    target: to && readable(to) !== readable(value.current) ? to : 'a token',
    stated: source && { name: to && stated?.name, source, quote: demand?.quote ?? stated?.quote },
    blames: value.longhands.map((property) => ({ property, from: value.css, to })),
  };
}

/** `blue-600` for `bg-blue-600`, `blue.600` and `blue[600]`. */
function shadeIn(name: string): string {
  return (
    name
      .toLowerCase()
      .match(/[a-z]+\W\w?\d+(?=\]?$)|[a-z]+$/)?.[0]
      .replace(/\W/, '-') ?? name
  );
}
